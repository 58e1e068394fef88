//! Answers: whether one fits its question, where a series of them leads, and which sets of them a
//! finished step can have.

mod input;
mod leftovers;
mod misfit;
pub(crate) mod reading;
mod schema;
pub(crate) mod value;
pub(crate) mod walker;

use serde_json::{Map, Value};

pub use input::Outputs;
pub(crate) use misfit::Misfit;

use crate::{Error, Step};
use walker::Walker;

/// Checks the outputs of a step that is read alone, and returns its answers by question id.
pub fn read_step(step: &Step, outputs: impl Outputs) -> Result<Map<String, Value>, Error> {
    let outputs = outputs.to_map(input::Token)?;
    let mut walker = Walker::new(std::slice::from_ref(step));
    let given = reading::read(&mut walker, &outputs).map_err(|misfit| {
        let cause = misfit.cause(step, &outputs);
        Error::invalid(format!("these answers do not fit the step `{}`: {cause}", step.id))
    })?;
    let mut answers = Map::new();
    for answer in given {
        answers.insert(step.questions[answer.place.question].id.to_string(), answer.value);
    }
    Ok(answers)
}
