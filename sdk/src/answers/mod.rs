//! Answers: whether one fits its question, where a series of them leads, and which sets of them a
//! finished step can have.

mod input;
mod leftovers;
mod misfit;
pub(crate) mod reading;
pub(crate) mod schema;
pub(crate) mod value;
pub(crate) mod walker;

use std::borrow::Cow;
use std::collections::HashSet;

use cuddler_rules::suggest;
use serde_json::{Map, Value};

pub use input::Outputs;
#[cfg(feature = "run")]
pub(crate) use input::parse;
pub(crate) use misfit::Misfit;

use crate::{Error, Step, Workflow};
use walker::{Given, Walker};

pub(crate) fn object(outputs: &impl Outputs) -> Result<Cow<'_, Map<String, Value>>, Error> {
    outputs.to_map(input::Token)
}

/// Refuses the outputs of a run if one of their keys is no step of the workflow.
pub(crate) fn check_step_ids<'a>(
    workflow: &Workflow,
    keys: impl Iterator<Item = &'a String>,
) -> Result<(), Error> {
    let ids = workflow.steps().iter().map(|step| step.id().as_str());
    let known: HashSet<&str> = ids.clone().collect();
    let Some(id) = keys.filter(|id| !known.contains(id.as_str())).min() else { return Ok(()) };
    let advice = suggest::advice(id, ids);
    Err(Error::invalid(format!("`{}` has no step {id:?}; {advice}", workflow.id())))
}

/// Checks the outputs of a step that is read alone, and returns its answers by question id.
pub fn read_step(step: &Step, outputs: impl Outputs) -> Result<Map<String, Value>, Error> {
    let outputs = object(&outputs)?;
    let given = reading::read(&mut Walker::new(std::slice::from_ref(step)), &outputs);
    Ok(by_id(step, &given.map_err(|misfit| misfit.error(step, &outputs))?))
}

pub(crate) fn by_id(step: &Step, given: &[Given]) -> Map<String, Value> {
    let mut answers = Map::new();
    for Given { place, value, .. } in given {
        answers.insert(step.questions[place.question].id.to_string(), value.clone());
    }
    answers
}
