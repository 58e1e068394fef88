use std::collections::HashMap;

use serde::{Serialize, Serializer};
use serde_json::Value;

use crate::outputs::answer;
use crate::{Error, Id, Next, Question, Step, Workflow};

/// A walk through one workflow, driven one question at a time. Gates answer themselves.
///
/// ```
/// # fn walk(workflow: &cuddler::Workflow) -> Result<(), cuddler::Error> {
/// let mut session = cuddler::run::Session::new(workflow);
/// while let Some((_step, question)) = session.current() {
///     println!("{}", question.title());
///     session.answer("yes")?;
/// }
/// println!("{}", session.to_json());
/// # Ok(())
/// # }
/// ```
#[derive(Debug, Clone)]
pub struct Session<'a> {
    workflow: &'a Workflow,
    /// For each step, the index of each question.
    positions: Vec<HashMap<&'a Id, usize>>,
    /// `None` at the end.
    cursor: Option<Cursor>,
    history: Vec<(Cursor, Value)>,
}

#[derive(Debug, Clone, Copy)]
struct Cursor {
    step: usize,
    question: usize,
    /// Only gates have come before it in its step.
    is_at_start: bool,
}

impl<'a> Session<'a> {
    /// A session at the first question.
    pub fn new(workflow: &'a Workflow) -> Self {
        let positions = workflow
            .steps()
            .iter()
            .map(|step| step.questions().iter().map(Question::id).zip(0..).collect());
        let mut session =
            Self { workflow, positions: positions.collect(), cursor: None, history: Vec::new() };
        session.go_to(session.start_of(0));
        session
    }

    /// The question to answer now, or `None` when the workflow is complete.
    pub fn current(&self) -> Option<(&'a Step, &'a Question)> {
        self.cursor.map(|cursor| self.at(cursor))
    }

    /// Answers the current question, and moves on.
    ///
    /// A select takes an option's value, a select-many a list of them, and a date `YYYY-MM-DD`.
    ///
    /// # Errors
    ///
    /// If the answer does not fit the question's type or options, in which case the question stays
    /// current, or if the workflow is complete.
    pub fn answer(&mut self, value: impl Into<Value>) -> Result<(), Error> {
        let (cursor, value) = (
            self.cursor.ok_or_else(|| Error::invalid("the workflow is already complete"))?,
            value.into(),
        );
        let (step, question) = self.at(cursor);
        answer::check(question, &value).map_err(|cause| {
            Error::invalid(format!("step `{}`: `{}` {cause}", step.id(), question.output_key()))
        })?;
        let next = self.after(cursor, answer::route(question, &value));
        self.history.push((cursor, value));
        self.go_to(next);
        Ok(())
    }

    /// Takes the last answer back, and returns it. Its question is current again.
    pub fn back(&mut self) -> Option<Value> {
        let (cursor, value) = self.history.pop()?;
        self.cursor = Some(cursor);
        Some(value)
    }

    /// The answers so far, as `{step-id: {outputKey: value}}`.
    ///
    /// In a loop the last answer wins. A gate has no output, and a step that it skipped has no entry.
    pub fn outputs(&self) -> Value {
        self.by_step()
            .0
            .into_iter()
            .map(|(step, answers)| {
                (step, Value::from_iter(answers.0.into_iter().map(|(k, v)| (k, v.clone()))))
            })
            .collect()
    }

    /// [`outputs`](Self::outputs) as text, in the order they were asked.
    pub fn to_json(&self) -> String {
        // Values under string keys always serialise.
        let json = serde_json::to_string_pretty(&self.by_step()).unwrap_or_default();
        format!("{}\n", cuddler_rules::printable::json(&json))
    }

    pub(super) fn workflow(&self) -> &'a Workflow {
        self.workflow
    }

    pub(super) fn answers_given(&self) -> usize {
        self.history.len()
    }

    /// `workflow/step/question`.
    pub(super) fn place(&self) -> String {
        self.current()
            .map(|(step, question)| {
                format!("{}/{}/{}", self.workflow.id(), step.id(), question.id())
            })
            .unwrap_or_default()
    }

    fn at(&self, cursor: Cursor) -> (&'a Step, &'a Question) {
        let step = &self.workflow.steps()[cursor.step];
        (step, &step.questions()[cursor.question])
    }

    fn is_gate(&self, cursor: Cursor) -> bool {
        cursor.is_at_start && self.at(cursor).1.gate().is_some()
    }

    fn start_of(&self, step: usize) -> Option<Cursor> {
        let entry = self.workflow.steps().get(step)?.entry();
        Some(Cursor { step, question: self.positions[step][entry], is_at_start: true })
    }

    fn after(&self, cursor: Cursor, next: &Next) -> Option<Cursor> {
        let within = |id| {
            Some(Cursor {
                question: self.positions[cursor.step][id],
                is_at_start: self.is_gate(cursor),
                ..cursor
            })
        };
        next.id().map_or_else(|| self.start_of(cursor.step + 1), within)
    }

    fn go_to(&mut self, mut cursor: Option<Cursor>) {
        let mut passed = 0;
        while let Some(gate) = cursor.filter(|&cursor| self.is_gate(cursor)) {
            let (step, question) = self.at(gate);
            // A broken gate is asked like any question, and so are gates that lead round in a circle.
            let Some(holds) = self.holds(gate).filter(|_| passed < step.questions().len()) else {
                break;
            };
            cursor =
                self.after(gate, answer::route(question, &if holds { "yes" } else { "no" }.into()));
            passed = if holds { passed + 1 } else { 0 };
        }
        self.cursor = cursor;
    }

    fn holds(&self, cursor: Cursor) -> Option<bool> {
        let gate = self.at(cursor).1.gate()?;
        let step = self.workflow.steps()[..cursor.step]
            .iter()
            .position(|step| step.id() == gate.step())?;
        let source =
            &self.workflow.steps()[step].questions()[*self.positions[step].get(gate.question())?];
        // By output key, so that any copy of the question counts.
        let given = self.history.iter().rev().find(|(asked, _)| {
            asked.step == step && self.at(*asked).1.output_key() == source.output_key()
        });
        Some(given.is_some_and(|(_, value)| {
            gate.conditions().iter().any(|condition| answer::meets(source, value, condition))
        }))
    }

    fn by_step(&self) -> InOrder<InOrder<&Value>> {
        let mut steps = Vec::new();
        for run in self.history.chunk_by(|a, b| a.0.step == b.0.step) {
            let (mut answers, mut places) = (Vec::new(), HashMap::new());
            for (cursor, value) in run.iter().filter(|(cursor, _)| !self.is_gate(*cursor)) {
                let key = self.at(*cursor).1.output_key().into_owned();
                match *places.entry(key.clone()).or_insert(answers.len()) {
                    new if new == answers.len() => answers.push((key, value)),
                    again => answers[again].1 = value,
                }
            }
            steps.extend(
                (!answers.is_empty())
                    .then(|| (self.at(run[0].0).0.id().to_string(), InOrder(answers))),
            );
        }
        InOrder(steps)
    }
}

/// An object whose keys keep their order, whatever features serde_json has.
struct InOrder<T>(Vec<(String, T)>);

impl<T: Serialize> Serialize for InOrder<T> {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        output.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}
