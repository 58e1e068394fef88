//! `from_outputs` and `to_outputs`. A step that is read alone is a workflow of one step.

use cuddler_rules::flow::Place;
use serde_json::{Map, Value};

use super::support::{Reader, StepInfo, Writer, optional_ids};
use crate::answers::walker::{By, Given, Walker};
use crate::answers::{self, reading};
use crate::builder::gate;
use crate::{Error, Step, Workflow};

/// One step's outputs, by key.
pub(super) type Object = Map<String, Value>;

/// The steps of a derived type, and how its fields are read and written.
pub(super) struct Typed<'a, T> {
    pub(super) steps: &'a [Step],
    pub(super) infos: &'a [StepInfo],
    pub(super) read: fn(&[Reader<'_>]) -> Result<T, Error>,
    pub(super) write: fn(&T, &mut [Writer]),
}

impl<T> Typed<'_, T> {
    pub(super) fn parse(&self, mut outputs: Vec<Object>) -> Result<T, Error> {
        let mut may_drop = false;
        loop {
            let mut walker = walker(self.steps, self.infos);
            let mut answers = Vec::new();
            for (step, outputs) in self.steps.iter().zip(&mut outputs) {
                let given = reading::read_dropping(&mut walker, outputs, |_| may_drop)
                    .map_err(|misfit| misfit.error(step, outputs))?;
                answers.push((!is_skipped(step, &given)).then(|| answers::by_id(step, &given)));
                given.into_iter().for_each(|given| walker.push(given));
            }
            let mut readers = Vec::new();
            for (step, answers) in self.steps.iter().zip(&answers) {
                readers.push(Reader::new(step.id(), answers.as_ref()));
            }
            let value = (self.read)(&readers)?;
            if walker.trail().all(|given| given.by != By::EarlierRound) {
                return Ok(value);
            }

            // The value has dropped the leftovers of `repeat` and `optional`. Leftovers that only their
            // routes lead to must go too, or it would not read back.
            let written = self.writers(&value);
            let is_output = |given: &&Given| matches!(given.by, By::Person | By::EarlierRound);
            let has_dropped = walker.trail().filter(is_output).any(|given| {
                !written[given.place.step]
                    .outputs
                    .contains_key(&*walker.question(given.place).output_key())
            });
            if !has_dropped {
                return Ok(value);
            }
            outputs = written.into_iter().map(|writer| writer.outputs).collect();
            may_drop = true;
        }
    }

    fn writers(&self, value: &T) -> Vec<Writer> {
        let mut writers = Vec::new();
        writers.resize_with(self.steps.len(), Writer::default);
        (self.write)(value, &mut writers);
        writers
    }

    /// A value that was put together by hand may fit no run. It is written all the same.
    pub(super) fn outputs(&self, value: &T) -> Vec<Object> {
        let mut walker = walker(self.steps, self.infos);
        let mut all = Vec::new();
        for (index, writer) in self.writers(value).into_iter().enumerate() {
            let step = &self.steps[index];
            if walker.cursor().is_some_and(|due| due.step == index) {
                all.push(settle(&mut walker, step, writer));
            } else {
                let mut alone =
                    self::walker(&self.steps[index..=index], &self.infos[index..=index]);
                all.push(settle(&mut alone, step, writer));
            }
        }
        all
    }
}

/// A value drops what is left of an optional answer, so a gate that read that may go either way.
fn walker<'a>(steps: &'a [Step], infos: &[StepInfo]) -> Walker<'a> {
    let mut walker = Walker::new(steps);
    for (index, (step, info)) in steps.iter().zip(infos).enumerate() {
        let optional = optional_ids(info);
        for (question, each) in step.questions.iter().enumerate() {
            if optional.contains(each.id.as_str())
                && step.flow.paths().loop_around(question).len() > 1
            {
                walker.forgettable.insert(Place { step: index, question });
            }
        }
    }
    walker
}

/// Leaves out what a run would not have asked, and moves the walker past the step if it can.
fn settle(walker: &mut Walker<'_>, step: &Step, writer: Writer) -> Object {
    let Writer { mut outputs, implied, needed, may_be_skipped, .. } = writer;
    let is_implied = |key: &str| implied.iter().any(|implied| implied == key);
    let given = match reading::read_dropping(walker, &mut outputs, is_implied) {
        Ok(given) => without_implied_leftovers(walker, &mut outputs, given, |key| {
            is_implied(key) && !needed.iter().any(|needed| needed == key)
        }),
        Err(_) => match reading::read(walker, &Object::new()) {
            Ok(given) if may_be_skipped && is_skipped(step, &given) => {
                outputs.clear();
                given
            }
            _ => Vec::new(),
        },
    };
    given.into_iter().for_each(|given| walker.push(given));
    outputs
}

/// They stay only if other leftovers need them.
fn without_implied_leftovers(
    walker: &mut Walker<'_>,
    outputs: &mut Object,
    given: Vec<Given>,
    is_implied: impl Fn(&str) -> bool,
) -> Vec<Given> {
    let mut fewer = outputs.clone();
    for leftover in given.iter().filter(|given| given.by == By::EarlierRound) {
        let key = walker.question(leftover.place).output_key();
        if is_implied(&key) {
            fewer.retain(|other, _| *other != key);
        }
    }
    if fewer.len() < outputs.len()
        && let Ok(given) = reading::read(walker, &fewer)
    {
        *outputs = fewer;
        return given;
    }
    given
}

fn is_skipped(step: &Step, given: &[Given]) -> bool {
    given.iter().all(|given| gate::is_ahead_of_step(&step.questions[given.place.question]))
}

/// The outputs of each step, from those of a whole run. A step whose entry is missing or null has none.
pub(super) fn by_step(workflow: &Workflow, outputs: &Object) -> Result<Vec<Object>, Error> {
    answers::check_step_ids(workflow, outputs.keys())?;
    let mut all = Vec::new();
    for id in workflow.steps().iter().map(|step| step.id().as_str()) {
        match outputs.get(id) {
            None | Some(Value::Null) => all.push(Object::new()),
            Some(Value::Object(answers)) => all.push(answers.clone()),
            Some(_) => {
                let message = format!("the answers of the step `{id}` must be a JSON object");
                return Err(Error::invalid(message));
            }
        }
    }
    Ok(all)
}
