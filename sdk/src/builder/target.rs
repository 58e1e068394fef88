use super::QuestionBuilder;
use super::sealed::Token;
use super::state::HasOptions;
use crate::{Next, Question};

/// Where `when` and `otherwise` can lead: a [`Next`], or follow-up questions.
///
/// Follow-ups are one question, or a tuple, an array or a `Vec` of them. They are asked in order,
/// and then the step goes on to whatever follows their parent.
///
/// It is sealed: no other crate can implement it.
#[diagnostic::on_unimplemented(
    message = "a route cannot lead to `{Self}`",
    label = "use `Next::Complete`, `Next::goto(id)`, or one or more follow-up questions"
)]
pub trait IntoTarget {
    /// The follow-ups, and what to do if there are none.
    #[doc(hidden)]
    fn into_target(self, _: Token) -> (Vec<Question>, Next);
}

impl IntoTarget for Next {
    fn into_target(self, _: Token) -> (Vec<Question>, Next) {
        (Vec::new(), self)
    }
}

impl IntoTarget for Question {
    fn into_target(self, _: Token) -> (Vec<Question>, Next) {
        (vec![self], Next::Continue)
    }
}

impl<K, O: HasOptions> IntoTarget for QuestionBuilder<K, O> {
    fn into_target(self, _: Token) -> (Vec<Question>, Next) {
        (vec![self.into()], Next::Continue)
    }
}

impl<Q: Into<Question>> IntoTarget for Vec<Q> {
    fn into_target(self, _: Token) -> (Vec<Question>, Next) {
        (self.into_iter().map(Q::into).collect(), Next::Continue)
    }
}

impl<Q: Into<Question>, const N: usize> IntoTarget for [Q; N] {
    fn into_target(self, _: Token) -> (Vec<Question>, Next) {
        Vec::from(self).into_target(Token)
    }
}

macro_rules! tuples {
    ($(($($type:ident $index:tt),*))*) => {$(
        impl<$($type: Into<Question>),*> IntoTarget for ($($type,)*) {
            fn into_target(self, _: Token) -> (Vec<Question>, Next) {
                (vec![$(self.$index.into()),*], Next::Continue)
            }
        }
    )*};
}

tuples! {
    (A 0, B 1)
    (A 0, B 1, C 2)
    (A 0, B 1, C 2, D 3)
    (A 0, B 1, C 2, D 3, E 4)
    (A 0, B 1, C 2, D 3, E 4, F 5)
}
