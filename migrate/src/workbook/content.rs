//! What a cell says, once the look of each run of its text is taken into account.

use crate::document::shift::Shift;
use crate::document::word::fonts::Font;
use crate::document::word::symbols;
use crate::ledger::Doubt;

/// The formatting that bears on meaning.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Look {
    pub(super) is_struck: bool,
    pub(super) is_hidden: bool,
    pub(super) is_bold: bool,
    pub(super) shift: Option<Shift>,
    pub(super) font: Font,
}

/// Runs of text. Neighbours that look alike are one, so that an exponent is spelled whole.
#[derive(Default)]
pub(super) struct Runs(Vec<Run>);

struct Run {
    text: String,
    look: Look,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Content {
    /// What is in force.
    pub(super) text: String,
    pub(super) struck: String,
    pub(super) hidden: String,
    pub(super) is_bold: bool,
    /// Each reason follows the cell's address.
    pub(super) doubts: Vec<Doubt>,
}

impl Runs {
    pub(super) fn push(&mut self, text: &str, look: Look) {
        match self.0.last_mut() {
            _ if text.is_empty() => {}
            Some(last) if last.look == look => last.text.push_str(text),
            _ => self.0.push(Run { text: text.into(), look }),
        }
    }

    pub(super) fn content(&self) -> Content {
        let is_bold = self.0.iter().all(|run| run.look.is_bold);
        let mut content = Content { is_bold, ..Content::default() };
        let (mut has_unknown, mut follows_cut) = (false, false);
        for Run { text, look } in &self.0 {
            let target = if look.is_hidden {
                &mut content.hidden
            } else if look.is_struck {
                &mut content.struck
            } else {
                &mut content.text
            };
            let is_cut = look.is_hidden || look.is_struck;
            let mut shown = String::with_capacity(text.len());
            for c in text.chars() {
                let known = symbols::in_font(c, look.font);
                has_unknown |= known.is_none();
                shown.push(known.unwrap_or(symbols::UNKNOWN));
            }
            if let Some(shift) = look.shift {
                shown = shift.spelled(target, &shown);
            }
            if is_cut && !follows_cut && !target.is_empty() {
                target.push_str(" … ");
            }
            let is_doubled = follows_cut && target.ends_with(' ');
            target.push_str(if is_doubled { shown.trim_start_matches(' ') } else { &shown });
            follows_cut = is_cut;
        }
        if has_unknown {
            content.approximate("has a symbol that we do not know, which is written as \u{fffd}");
        }
        content
    }
}

impl Content {
    pub(super) fn plain(text: String) -> Self {
        Self { text, ..Self::default() }
    }

    pub(super) fn of(text: &str, look: Look) -> Self {
        let mut runs = Runs::default();
        runs.push(text, look);
        runs.content()
    }

    /// A formula stands in for the value that was never saved.
    pub(super) fn unsaved(formula: &str, look: Look) -> Self {
        let formula = if formula.is_empty() { "…" } else { formula };
        let mut content = Self::of(&format!("={formula}"), Look { font: Font::Text, ..look });
        content.leave_open("is a formula with no saved value; recalculate the file and save it");
        content
    }

    pub(super) fn error(text: &str, look: Look) -> Self {
        let mut content = Self::of(text, Look { font: Font::Text, ..look });
        content.leave_open("shows an error in place of its value; say what it should be");
        content
    }

    pub(super) fn approximate(&mut self, reason: &str) {
        self.doubts.push(Doubt::Approximated(reason.into()));
    }

    fn leave_open(&mut self, reason: &str) {
        if !self.text.is_empty() {
            self.doubts.push(Doubt::Unresolved(reason.into()));
        }
    }

    /// All of it as plain text, for a comment or a text box.
    pub(super) fn into_note(self) -> String {
        let mut note = self.text.trim().to_owned();
        for (label, text) in [("struck through", self.struck), ("hidden", self.hidden)] {
            if !text.trim().is_empty() {
                note += &format!(" ({label}: {})", text.trim());
            }
        }
        note.trim_start().into()
    }
}
