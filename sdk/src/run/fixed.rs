//! Answers from a file.

use std::collections::{BTreeMap, HashSet};
use std::fmt::Display;
use std::path::Path;

use cuddler_rules::flow::Place;
use cuddler_rules::{json, suggest};
use serde_json::{Map, Value};

use crate::answers::walker::{Given, Walker};
use crate::answers::{self, Misfit, reading, value};
use crate::{Error, Step, Workflow, files};

pub(super) struct FixedAnswers {
    name: String,
    by_step: BTreeMap<String, Map<String, Value>>,
    /// The questions that the file has answered since anyone else answered one.
    streak: HashSet<Place>,
}

impl FixedAnswers {
    pub(super) fn read(path: &Path, workflow: &Workflow) -> Result<Self, Error> {
        let (name, bytes) = (files::named(path), files::read_stream(path)?);
        let fail = |cause: &dyn Display| Error::invalid(format!("{name}: {cause}"));
        let text = json::decode(&bytes).map_err(|fault| fail(&fault))?;
        json::Document::parse(&text).map_err(|fault| fail(&fault))?;
        let by_step: BTreeMap<String, Option<Map<String, Value>>> = serde_json::from_str(&text)
            .map_err(|cause| {
                fail(&format_args!(
                    "{cause}; write it as {{\"step-id\": {{\"outputKey\": value}}}}"
                ))
            })?;
        let by_step: BTreeMap<_, _> =
            by_step.into_iter().map(|(id, answers)| (id, answers.unwrap_or_default())).collect();

        answers::check_step_ids(workflow, by_step.keys()).map_err(|unknown| fail(&unknown))?;
        for step in workflow.steps() {
            let id = step.id();
            let Some(answers) = by_step.get(id.as_str()) else { continue };
            let keys: Vec<_> =
                step.questions().iter().map(|question| question.output_key()).collect();
            let known: HashSet<&str> = keys.iter().map(|key| &**key).collect();
            if let Some(key) = answers.keys().filter(|key| !known.contains(key.as_str())).min() {
                let advice = suggest::advice(key, keys.iter().map(|key| &**key));
                return Err(fail(&format_args!("the step `{id}` has no output {key:?}; {advice}")));
            }
        }
        Ok(Self { name, by_step, streak: HashSet::new() })
    }

    /// Every answer of the step that is due, if the file has all that a run of it needs.
    ///
    /// Only a whole step shows which of its answers are left from earlier rounds of a loop.
    pub(super) fn whole_step(
        &self,
        walker: &mut Walker<'_>,
        step: &Step,
    ) -> Result<Option<Vec<Given>>, Error> {
        let mut outputs = self.by_step.get(step.id().as_str()).cloned().unwrap_or_default();
        match reading::read_dropping(walker, &mut outputs, |_| true) {
            Ok(answers) => Ok(Some(answers)),
            Err(wrong @ Misfit::WrongGate(_)) => Err(self.fail(step, wrong.cause(step, &outputs))),
            Err(
                Misfit::Missing(_)
                | Misfit::Invalid { .. }
                | Misfit::LeadsBack { .. }
                | Misfit::Unasked(_),
            ) => Ok(None),
        }
    }

    /// The answer to one question, if the file has it.
    pub(super) fn answer(
        &mut self,
        walker: &Walker<'_>,
        place: Place,
    ) -> Result<Option<Value>, Error> {
        let (step, question) = (walker.step(place), walker.question(place));
        let key = question.output_key();
        let answers = self.by_step.get(step.id().as_str());
        let Some(answer) = answers.and_then(|answers| answers.get(&*key)) else {
            // An answer from elsewhere may change the way, so a question may fairly come again.
            self.streak.clear();
            return Ok(None);
        };
        if let Some(answers) = answers.filter(|_| answer.is_null()) {
            return Err(self.fail(step, Misfit::Missing(place.question).cause(step, answers)));
        }
        value::check(question, answer)
            .map_err(|cause| self.fail(step, format!("`{key}` {cause}")))?;
        if let Some(wanted) = value::out_of_bounds(question, answer) {
            return Err(self.fail(step, format!("`{key}` is {answer}, but must be {wanted}")));
        }
        if !self.streak.insert(place) {
            let cause = format!(
                "`{key}` is asked again, in a loop that these fixed answers can never leave; change \
                 the answer that leads back"
            );
            return Err(self.fail(step, cause));
        }
        Ok(Some(answer.clone()))
    }

    fn fail(&self, step: &Step, cause: String) -> Error {
        Error::invalid(format!("{}: in `{}`, {cause}", self.name, step.id()))
    }
}
