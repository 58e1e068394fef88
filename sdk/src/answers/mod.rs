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

use serde_json::{Map, Value};

pub use input::Outputs;
pub(crate) use misfit::Misfit;

use crate::{Error, Step};
use walker::{Given, Walker};

pub(crate) fn object(outputs: &impl Outputs) -> Result<Cow<'_, Map<String, Value>>, Error> {
    outputs.to_map(input::Token)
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
