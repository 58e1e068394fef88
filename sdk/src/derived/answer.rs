//! Users' own answer types.

use super::support::Held;

/// A type of your own that holds an answer, such as an email address or an amount of money.
///
/// It is asked, tested and bounded as its [`Base`](Self::Base) is. Only `from_outputs` applies your
/// own check, since the files cannot state it, so add a `hint` that tells the user what to give.
///
/// ```
/// use cuddler::prelude::*;
///
/// struct Email(String);
///
/// impl cuddler::Answer for Email {
///     type Base = String;
///
///     fn from_answer(text: String) -> Result<Self, Box<dyn std::error::Error + Send + Sync>> {
///         if text.contains('@') { Ok(Self(text)) } else { Err("it has no `@`".into()) }
///     }
///
///     fn to_answer(&self) -> String {
///         self.0.clone()
///     }
/// }
///
/// /// Contact
/// #[derive(Step)]
/// struct Contact {
///     /// What is your email address?
///     email: Email,
/// }
///
/// assert!(Contact::from_outputs(r#"{"email": "desk@example.org"}"#).is_ok());
/// assert!(Contact::from_outputs(r#"{"email": "desk"}"#).is_err());
/// ```
pub trait Answer: Sized {
    /// The type that it is asked as, such as `String`.
    type Base: AnswerValue;

    /// Makes one from a valid answer to its question.
    ///
    /// # Errors
    ///
    /// If the answer is not one of these. `from_outputs` reports the cause, with the answer's key.
    fn from_answer(answer: Self::Base) -> Result<Self, Box<dyn std::error::Error + Send + Sync>>;

    /// The answer that [`from_answer`](Self::from_answer) makes this from.
    fn to_answer(&self) -> Self::Base;
}

/// A type that holds one answer: whatever a step's field can have, without `Option`.
///
/// | Type | Answer |
/// |---|---|
/// | `String`, [`LongText`](crate::LongText) | short or long text |
/// | `f64` or an integer | number |
/// | [`Percentage`](crate::Percentage), [`Date`](crate::Date) | percentage, date |
/// | `bool`, or a [`Choice`](trait@crate::Choice) | select-one |
/// | a `Vec` of a `Choice` | select-many |
/// | an [`Answer`] of your own | as its base |
///
/// Name it as a bound in generic code. To add a type, implement [`Answer`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot hold an answer",
    label = "not an answer type",
    note = "use `String`, `LongText`, `f64`, an integer, `Percentage`, `Date`, `bool`, an enum with \
            `#[derive(Choice)]` or a `Vec` of that enum"
)]
pub trait AnswerValue: Held {}

#[diagnostic::do_not_recommend]
impl<T: Held> AnswerValue for T {}
