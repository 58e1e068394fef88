use crate::Question;
use crate::builder::QuestionBuilder;

/// # Changing a question
impl Question {
    /// Changes the question in place with its builder.
    ///
    /// In a step, follow-ups added here go on to where the question led by default.
    ///
    /// ```
    #[doc = crate::examples::set_up!(step)]
    /// review.question_mut("amount")?.edit(|question| question.title("What did it cost?"));
    /// assert_eq!(review.build()?.questions()[0].title(), "What did it cost?");
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    pub fn edit(&mut self, change: impl FnOnce(QuestionBuilder) -> QuestionBuilder) {
        let mut question = self.clone();
        if question.notes.is_placed && question.notes.continuation.is_none() {
            question.notes.continuation = Some(Box::new(question.default.clone()));
        }
        *self = change(QuestionBuilder::around(question)).into();
    }
}
