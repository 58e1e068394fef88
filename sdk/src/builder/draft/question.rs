use crate::Question;
use crate::builder::QuestionBuilder;

/// # Changing a question
impl Question {
    /// Changes it in place with its builder.
    ///
    /// In a step, follow-ups added here go on to where the question led by default.
    pub fn edit(&mut self, change: impl FnOnce(QuestionBuilder) -> QuestionBuilder) {
        let mut question = self.clone();
        if question.notes.is_placed && question.notes.continuation.is_none() {
            question.notes.continuation = Some(Box::new(question.default.clone()));
        }
        *self = change(QuestionBuilder::around(question)).into();
    }

    /// Changes an option's value. Routes, default texts and the gates that read it follow.
    ///
    /// With no such option, nothing changes. Nor does a gate's own `yes` or `no`.
    pub fn rename_option(&mut self, old: impl AsRef<str>, new: impl AsRef<str>) {
        let (old, new) = (old.as_ref(), new.as_ref());
        if self.gate.is_some() || self.options.iter().all(|option| option.value != old) {
            return;
        }
        for option in self.options.iter_mut().filter(|option| option.value == old) {
            option.value = new.into();
        }
        self.routes.iter_mut().for_each(|route| route.condition.rename_text(old, new));
        self.notes.renamed_options.push(old.into(), new.into());
    }

    /// Removes an option, and the routes that test it. With no such option, nothing changes.
    pub fn remove_option(&mut self, value: impl AsRef<str>) {
        let value = value.as_ref();
        if self.gate.is_none()
            && self.options.extract_if(.., |option| option.value == value).count() > 0
        {
            self.routes.retain(|route| {
                route.condition.comparisons().all(|test| test.1.as_str() != Some(value))
            });
        }
    }
}
