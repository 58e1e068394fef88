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
    /// What it is asked as: any type that a step's field can have, without `Option`.
    type Base: Held;

    /// Makes one from a valid answer to its question.
    ///
    /// # Errors
    ///
    /// If the answer is not one of these. `from_outputs` reports the cause, with the answer's key.
    fn from_answer(answer: Self::Base) -> Result<Self, Box<dyn std::error::Error + Send + Sync>>;

    /// The answer that [`from_answer`](Self::from_answer) makes this from.
    fn to_answer(&self) -> Self::Base;
}
