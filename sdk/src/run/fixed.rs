//! Answers from a file.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use cuddler_rules::{json, suggest};
use serde_json::Value;

use super::Session;
use crate::outputs::answer;
use crate::{Error, Question, Step, Workflow, files};

pub(super) struct FixedAnswers {
    name: String,
    by_step: BTreeMap<String, BTreeMap<String, Value>>,
    /// The questions that the file has answered in a row, and how many answers that brought the session to.
    streak: (HashSet<String>, usize),
}

impl FixedAnswers {
    pub(super) fn read(path: &Path, workflow: &Workflow) -> Result<Self, Error> {
        let (name, bytes) = (path.display().to_string(), files::read_stream(path)?);
        let fail = |cause: &dyn std::fmt::Display| Error::invalid(format!("{name}: {cause}"));
        let text = json::decode(&bytes).map_err(|fault| fail(&fault))?;
        json::Document::parse(&text).map_err(|fault| fail(&fault))?;
        let by_step: BTreeMap<String, BTreeMap<String, Value>> = serde_json::from_str(&text)
            .map_err(|cause| {
                fail(&format_args!(
                    "{cause}; write it as {{\"step-id\": {{\"outputKey\": value}}}}"
                ))
            })?;

        for (id, answers) in &by_step {
            let Some(step) = workflow.step(id) else {
                let advice =
                    suggest::advice(id, workflow.steps().iter().map(|step| step.id().as_str()));
                return Err(fail(&format_args!(
                    "`{}` has no step {id:?}; {advice}",
                    workflow.id()
                )));
            };
            let keys: Vec<_> =
                step.questions().iter().map(|question| question.output_key()).collect();
            let known: HashSet<&str> = keys.iter().map(|key| &**key).collect();
            if let Some(key) = answers.keys().find(|key| !known.contains(key.as_str())) {
                let advice = suggest::advice(key, keys.iter().map(|key| &**key));
                return Err(fail(&format_args!("the step `{id}` has no output {key:?}; {advice}")));
            }
        }
        Ok(Self { name, by_step, streak: Default::default() })
    }

    /// The answer to the current question, if the file has one.
    pub(super) fn next(
        &mut self,
        session: &Session<'_>,
        step: &Step,
        question: &Question,
    ) -> Result<Option<Value>, Error> {
        let key = question.output_key();
        let Some(value) =
            self.by_step.get(step.id().as_str()).and_then(|answers| answers.get(&*key))
        else {
            return Ok(None);
        };
        let fail = |cause: String| {
            Error::invalid(format!("{}: in `{}`, `{key}` {cause}", self.name, step.id()))
        };
        answer::check(question, value).map_err(fail)?;

        // An answer from elsewhere may have changed the way. Without one, the same round comes again.
        let (asked, answers_given) = &mut self.streak;
        if std::mem::replace(answers_given, session.answers_given() + 1) != session.answers_given()
        {
            asked.clear();
        }
        if !asked.insert(session.place()) {
            return Err(fail("is asked again, in a loop that these fixed answers can never leave; change the answer that leads back".into()));
        }
        Ok(Some(value.clone()))
    }
}
