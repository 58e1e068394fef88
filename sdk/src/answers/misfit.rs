//! Why no run of a step ends with a set of outputs.

use cuddler_rules::suggest;
use serde_json::{Map, Value};

use super::value;
use crate::{Error, Step};

/// Questions are named by their index.
#[derive(Debug)]
pub(crate) enum Misfit {
    /// The path asks this question, and the outputs have no answer to it.
    Missing(usize),
    /// The output is no answer to this question.
    Invalid { question: usize, cause: String },
    /// The outputs record an outcome for this gate, and it has the other.
    WrongGate(usize),
    /// The last answer to one question leads back to another, so the step never ends.
    LeadsBack { from: usize, to: usize },
    /// No round asked for these keys. They are sorted, and there is at least one.
    Unasked(Vec<String>),
}

impl Misfit {
    pub(crate) fn error(&self, step: &Step, outputs: &Map<String, Value>) -> Error {
        let cause = self.cause(step, outputs);
        Error::invalid(format!("these answers do not fit the step `{}`: {cause}", step.id))
    }

    pub(crate) fn cause(&self, step: &Step, outputs: &Map<String, Value>) -> String {
        let key = |question: usize| step.questions[question].output_key();
        let stated = |question: usize| match outputs.get(&*key(question)) {
            Some(value) if !value.is_null() => format!("`{}` is {value}", key(question)),
            _ => format!("the gate `{}` has an outcome", step.questions[question].id),
        };
        match *self {
            Self::Missing(question) if outputs.contains_key(&*key(question)) => format!(
                "`{}` is null, but its question is asked; give an answer, as null is only for a \
                 question that is skipped",
                key(question)
            ),
            Self::Missing(question) => format!("`{}` is missing", key(question)),
            Self::Invalid { question, ref cause } => format!("`{}` {cause}", key(question)),
            Self::WrongGate(question) => format!(
                "{}, but the answer that this gate reads says otherwise; leave it out",
                stated(question)
            ),
            Self::LeadsBack { from, to } if from == to => {
                let given = outputs.get(&*key(from));
                match given.and_then(|given| value::out_of_bounds(&step.questions[from], given)) {
                    Some(wanted) => format!("{}, but must be {wanted}", stated(from)),
                    None => format!(
                        "{}, which is asked again; give an answer that goes on",
                        stated(from)
                    ),
                }
            }
            Self::LeadsBack { from, to } => format!(
                "{}, which leads back to `{}`; the last answers must lead to the end of the step",
                stated(from),
                key(to)
            ),
            Self::Unasked(ref keys) => unasked(step, &keys[0], &outputs[&keys[0]]),
        }
    }
}

fn unasked(step: &Step, key: &str, value: &Value) -> String {
    let mut misfit = None;
    for question in step.questions.iter().filter(|question| question.output_key() == key) {
        match value::check(question, value) {
            Ok(()) => return format!("`{key}` is not asked after the other answers; leave it out"),
            Err(cause) => misfit = Some(cause),
        }
    }
    if let Some(cause) = misfit {
        return format!("`{key}` is not asked after the other answers, and {cause}");
    }
    let keys: Vec<_> = step.questions.iter().map(|question| question.output_key()).collect();
    format!("it has no output `{key}`; {}", suggest::advice(key, keys.iter().map(|key| &**key)))
}
