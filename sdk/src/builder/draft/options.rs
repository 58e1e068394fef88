use cuddler_rules::lint::Level;
use cuddler_rules::printable;
use cuddler_rules::suggest::{self, quoted};

use crate::builder::notes::OptionEdits;
use crate::{Error, Origin, Question, SelectOption, Text};

/// # Changing its options
///
/// Each edit has two forms. The plain one does nothing on a question without that option, or on a
/// gate, so that one loop can serve a whole catalog. The `try_` form fails instead, and then changes
/// nothing.
///
/// An edit changes one question, not its copies. `build()` reports a gate that would lose sight of a
/// copy for that reason, or that tests an option which is gone.
impl Question {
    /// Changes an option's value. Routes, default texts and the gates that read it follow.
    #[track_caller]
    pub fn rename_option(&mut self, old: impl AsRef<str>, new: impl AsRef<str>) {
        // Release 0.1.0 built whatever this did to copies.
        if self.has_own_option(old.as_ref()) {
            self.rename(old.as_ref(), new.as_ref(), Level::Warning);
        }
    }

    /// Changes what the user sees for the option with this value. Default prompts and the words of
    /// the gates that read it follow.
    #[track_caller]
    pub fn relabel_option(&mut self, value: impl AsRef<str>, label: impl Into<Text>) {
        let (value, Text(label)) = (value.as_ref(), label.into());
        if !self.has_own_option(value) {
            return;
        }
        self.note_option_edit(Level::Allowable);
        for option in self.options.iter_mut().filter(|option| option.value == value) {
            option.label.clone_from(&label);
        }
    }

    /// Removes an option, and the routes that test it.
    #[track_caller]
    pub fn remove_option(&mut self, value: impl AsRef<str>) {
        // Release 0.1.0 built whatever this did to copies.
        if self.has_own_option(value.as_ref()) {
            self.remove(value.as_ref(), Level::Warning);
        }
    }

    /// Like [`rename_option`](Self::rename_option), for an option that must be there.
    ///
    /// ```
    /// # use cuddler::prelude::*;
    /// let mut approved: Question = Question::yes_no(id!("approved"), "Approved?").into();
    /// approved.try_rename_option("no", "refused")?;
    /// assert!(approved.try_rename_option("yes", "refused").is_err());
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Invalid`](crate::ErrorKind::Invalid) if no option has the value `old`, another one has
    /// `new`, or the question is a gate.
    #[track_caller]
    pub fn try_rename_option(
        &mut self,
        old: impl AsRef<str>,
        new: impl AsRef<str>,
    ) -> Result<(), Error> {
        let (old, new) = (old.as_ref(), new.as_ref());
        self.require_option(old)?;
        if new != old && self.has_own_option(new) {
            return Err(self.refusal(&format!(
                "already has an option {}; rename or remove that one first",
                quoted(new)
            )));
        }
        self.rename(old, new, Level::Allowable);
        Ok(())
    }

    /// Like [`relabel_option`](Self::relabel_option), for an option that must be there.
    ///
    /// ```
    /// # use cuddler::prelude::*;
    /// let mut approved: Question = Question::yes_no(id!("approved"), "Approved?").into();
    /// approved.try_relabel_option("no", "Not yet")?;
    /// assert_eq!(approved.options()[1].label(), "Not yet");
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Invalid`](crate::ErrorKind::Invalid) if no option has this value, another one has this
    /// label (in any letter case), or the question is a gate.
    #[track_caller]
    pub fn try_relabel_option(
        &mut self,
        value: impl AsRef<str>,
        label: impl Into<Text>,
    ) -> Result<(), Error> {
        let (value, label) = (value.as_ref(), label.into());
        self.require_option(value)?;
        if let Some(other) = self.labelled(&label.0).find(|other| other.value != value) {
            return Err(self.refusal(&format!(
                "already has the label {}, on the option {}; choose another, or relabel that one first",
                quoted(&other.label),
                quoted(&other.value)
            )));
        }
        self.relabel_option(value, label);
        Ok(())
    }

    /// Like [`remove_option`](Self::remove_option), for an option that must be there.
    ///
    /// ```
    /// # use cuddler::prelude::*;
    /// let mut approved: Question = Question::yes_no(id!("approved"), "Approved?").into();
    /// let error = approved.try_remove_option("yse").unwrap_err();
    /// assert!(error.message().ends_with("did you mean `yes`?"));
    /// ```
    ///
    /// # Errors
    ///
    /// [`Invalid`](crate::ErrorKind::Invalid) if no option has this value, or the question is a
    /// gate.
    #[track_caller]
    pub fn try_remove_option(&mut self, value: impl AsRef<str>) -> Result<(), Error> {
        self.require_option(value.as_ref())?;
        self.remove(value.as_ref(), Level::Allowable);
        Ok(())
    }

    #[track_caller]
    fn rename(&mut self, old: &str, new: &str, level: Level) {
        self.note_option_edit(level);
        for option in self.options.iter_mut().filter(|option| option.value == old) {
            option.value = new.into();
        }
        for route in &mut self.routes {
            route.condition.rename_text(old, new);
        }
        self.notes.renamed_options.push(old.into(), new.into());
    }

    #[track_caller]
    fn remove(&mut self, value: &str, level: Level) {
        self.note_option_edit(level);
        self.options.retain(|option| option.value != value);
        self.routes.retain(|route| {
            route.condition.comparisons().all(|(_, operand)| operand.as_str() != Some(value))
        });
    }

    /// `level` is what `build()` does if the edit parts the question from a copy that a gate reads.
    #[track_caller]
    fn note_option_edit(&mut self, level: Level) {
        // Outside a step it has no copies.
        if !self.notes.is_placed {
            return;
        }
        let origin = Origin::caller();
        match &mut self.notes.option_edits {
            Some(edits) if level == Level::Allowable => {
                (edits.level, edits.origin) = (level, origin)
            }
            Some(_) => {}
            None => {
                let edits = OptionEdits { before: self.options.clone(), level, origin };
                self.notes.option_edits = Some(Box::new(edits));
            }
        }
    }

    /// A gate's `yes` and `no` are not the author's to change.
    fn has_own_option(&self, value: &str) -> bool {
        self.gate.is_none() && self.options.iter().any(|option| option.value == value)
    }

    /// The options whose labels a person could not tell from this one.
    fn labelled(&self, label: &str) -> impl Iterator<Item = &SelectOption> {
        let label = label.trim().to_lowercase();
        self.options.iter().filter(move |option| option.label.trim().to_lowercase() == label)
    }

    fn require_option(&self, value: &str) -> Result<(), Error> {
        if self.has_own_option(value) {
            return Ok(());
        }
        if let Some(gate) = self.gate() {
            return Err(self.refusal(&format!(
                "is a gate, whose options are fixed; change the question that it reads, `{}`",
                gate.question
            )));
        }
        let missing = format!("has no option {}", quoted(value));
        if self.options.is_empty() {
            let kind = self.answer_type;
            return Err(
                self.refusal(&format!("{missing}; it is a {kind} question, with no options"))
            );
        }
        let values = self.options.iter().map(SelectOption::value);
        let mut cause = format!("{missing}; {}", suggest::expected(values.clone()));
        let by_label = self.labelled(value).next().map(SelectOption::value);
        if let Some(near) = by_label.or_else(|| suggest::closest(value, values)) {
            cause += &format!("; did you mean {}?", quoted(near));
        }
        Err(self.refusal(&cause))
    }

    fn refusal(&self, cause: &str) -> Error {
        Error::invalid(format!("`{}` {}", self.id, printable::line(cause)))
    }
}
