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
}
