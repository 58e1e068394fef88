//! The answers of a finished step: which are possible, as a check and as a JSON Schema.

pub(crate) mod answer;
mod dates;
pub(crate) mod flow;
mod schema;

use std::borrow::Cow;
use std::collections::HashSet;

use cuddler_rules::json::Document;
use cuddler_rules::suggest;
use serde_json::{Map, Value};

use crate::{Error, Step};
use flow::Flow;

/// A step's answers as JSON: a `serde_json::Value` or `Map`, or text.
pub trait Outputs {
    #[doc(hidden)]
    fn to_map(&self, _: Token) -> Result<Cow<'_, Map<String, Value>>, Error>;
}

mod sealed {
    pub struct Token;
}
use sealed::Token;

impl Outputs for Map<String, Value> {
    fn to_map(&self, _: Token) -> Result<Cow<'_, Self>, Error> {
        Ok(Cow::Borrowed(self))
    }
}

impl Outputs for Value {
    fn to_map(&self, _: Token) -> Result<Cow<'_, Map<String, Value>>, Error> {
        self.as_object()
            .map(Cow::Borrowed)
            .ok_or_else(|| Error::invalid("the answers must be a JSON object"))
    }
}

impl Outputs for str {
    fn to_map(&self, _: Token) -> Result<Cow<'_, Map<String, Value>>, Error> {
        let not_json =
            |cause: String| Error::invalid(format!("the answers are not a JSON object: {cause}"));
        // serde_json alone would keep the last of two answers under one key.
        Document::parse(self).map_err(|fault| not_json(fault.to_string()))?;
        serde_json::from_str(self).map(Cow::Owned).map_err(|fault| not_json(fault.to_string()))
    }
}

impl Outputs for String {
    fn to_map(&self, _: Token) -> Result<Cow<'_, Map<String, Value>>, Error> {
        self.as_str().to_map(Token)
    }
}

impl<T: Outputs + ?Sized> Outputs for &T {
    fn to_map(&self, _: Token) -> Result<Cow<'_, Map<String, Value>>, Error> {
        T::to_map(self, Token)
    }
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Asked {
    No,
    /// It follows a question in a loop, whose earlier answers are gone.
    Perhaps,
    Yes,
}

/// Walks the step with these outputs, and returns the answers by question id.
pub(crate) fn check(
    step: &Step,
    outputs: &(impl Outputs + ?Sized),
) -> Result<Map<String, Value>, Error> {
    let outputs = outputs.to_map(Token)?;
    let fail = |cause: String| {
        Error::invalid(format!("these answers do not fit the step `{}`: {cause}", step.id))
    };
    let flow = Flow::of(step);
    let mut asked = vec![Asked::No; step.questions.len() + 1];
    asked[flow.entry] = Asked::Yes;
    let mut answers = Map::new();
    let mut used = HashSet::new();
    for component in &flow.components {
        if component.iter().all(|&index| asked[index] == Asked::No && !flow.is_always_asked(index))
        {
            continue;
        }
        for &index in component {
            let Some(question) = step.questions.get(index) else { continue };
            let key = question.output_key();
            let Some(value) = outputs.get(&*key) else {
                if asked[index] == Asked::Yes || flow.is_always_asked(index) {
                    return Err(fail(format!("`{key}` is missing")));
                }
                continue;
            };
            answer::check(question, value).map_err(|cause| fail(format!("`{key}` {cause}")))?;
            if flow.is_in_loop[index] {
                for (_, next) in flow.edges(index) {
                    asked[next] =
                        if asked[next] == Asked::Yes { Asked::Yes } else { Asked::Perhaps };
                }
            } else {
                asked[flow.position(answer::route(question, value))] = Asked::Yes;
            }
            answers.insert(question.id.to_string(), value.clone());
            used.insert(key);
        }
    }
    // The least, so that the message does not depend on how serde_json orders keys.
    let Some(extra) = outputs.keys().filter(|key| !used.contains(key.as_str())).min() else {
        return Ok(answers);
    };
    let keys: Vec<_> = step.questions.iter().map(|question| question.output_key()).collect();
    Err(fail(if keys.iter().any(|key| key == extra) {
        format!("`{extra}` is not asked after the other answers; leave it out")
    } else {
        format!(
            "it has no output `{extra}`; {}",
            suggest::advice(extra, keys.iter().map(|key| &**key))
        )
    }))
}
