//! What can be wrong with an `only_if`.

pub use crate::routing::Misfit as Fault;
use crate::routing::Value;
use crate::routing::{self, Question, Test};
use crate::{AnswerType, Comparison, suggest};

/// Whether it is a yes/no question whose "no" completes the step, and whose "yes" goes on.
pub fn has_gate_shape(question: &Question<'_>) -> bool {
    let no = vec![(Comparison::Equals, Value::Text("no".into()))];
    question.answer == AnswerType::SelectOne
        && question.options == ["yes", "no"]
        && question.rules == [(no, None)]
        && question.default.is_some()
}

/// The gate names a step that is not among the `earlier` ones, though it may `exist` further on.
pub fn no_such_step<'a>(
    step: &str,
    exists: bool,
    earlier: impl Iterator<Item = &'a str> + Clone,
) -> Fault {
    let (cause, help) = if exists {
        ("which does not come before it", "a step can depend only on an earlier one".into())
    } else {
        ("which is not a step of this workflow", suggest::advice(step, earlier))
    };
    Fault { cause: format!("its `only_if` names `{step}`, {cause}"), help }
}

/// The gate names a question that is not among the `questions` of its source.
pub fn no_such_question<'a>(
    step: &str,
    question: &str,
    questions: impl Iterator<Item = &'a str> + Clone,
) -> Fault {
    Fault {
        cause: format!("its `only_if` names `{question}`, which is not a question of `{step}`"),
        help: suggest::advice(question, questions),
    }
}

/// Why the gate's conditions do not fit the question that it names, if they do not.
pub fn misfit(any_of: &[Vec<Test<'_>>], source: &Question<'_>) -> Option<Fault> {
    let misfit =
        any_of.iter().find_map(|tests| routing::misfit(tests, source.answer, &source.options));
    if let Some(Fault { cause, help }) = misfit {
        return Some(Fault {
            cause: format!("its `only_if` does not fit `{}`: {cause}", source.id),
            help,
        });
    }
    any_of.iter().all(|tests| routing::matches_nothing(tests, source.answer)).then(|| Fault {
        cause: format!("no answer to `{}` meets its `only_if`, so it would never run", source.id),
        help: "correct the condition".into(),
    })
}
