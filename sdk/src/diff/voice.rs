//! One version of a workflow, as a diff speaks of it.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use cuddler_rules::flow::logic::Logic;

use super::sentence::Sentence;
use crate::words::{self, Formula, Piece, StepConditions, Test, Way, quoted};
use crate::{Id, Question, Workflow};

pub(super) struct Voice<'a> {
    pub(super) workflow: &'a Workflow,
    pub(super) steps: Vec<StepConditions<'a>>,
    /// What each step is called in the new version.
    new_ids: HashMap<&'a Id, &'a Id>,
    /// The step and the question that have each title. `None` if several outputs have it.
    askers: HashMap<&'a str, Option<(&'a Id, &'a Question)>>,
}

impl<'a> Voice<'a> {
    pub(super) fn new(
        workflow: &'a Workflow,
        steps: Vec<StepConditions<'a>>,
        new_ids: HashMap<&'a Id, &'a Id>,
    ) -> Self {
        let mut askers = HashMap::new();
        for step in &workflow.steps {
            for question in &step.questions {
                match askers.entry(question.title()) {
                    Entry::Vacant(entry) => {
                        entry.insert(Some((step.id(), question)));
                    }
                    Entry::Occupied(mut entry) => {
                        entry.get_mut().take_if(|(id, first)| {
                            *id != step.id() || first.output_key() != question.output_key()
                        });
                    }
                }
            }
        }
        Self { workflow, steps, new_ids, askers }
    }

    /// The question with this title and its step, if there is just one.
    pub(super) fn only_asker(&self, title: &str) -> Option<(&'a Id, &'a Question)> {
        *self.askers.get(title)?
    }

    /// A title, with the question's id if that alone would not tell which it is.
    fn name(&self, step: &Id, question: &Question) -> String {
        match self.only_asker(question.title()) {
            Some(_) => quoted(question.title()),
            None => format!("{} ({step}/{})", quoted(question.title()), question.id),
        }
    }

    /// With titles and labels, so it outlasts a change of ids and values.
    pub(super) fn words(&self, formula: &Formula<'a>) -> String {
        let word = |piece| match piece {
            Piece::Question { step, question } => self.name(step.id(), question),
            other => other.to_string(),
        };
        words::phrase(self.workflow, formula).into_iter().map(word).collect()
    }

    /// With keys and values, so it outlasts a change of titles and labels.
    pub(super) fn spelling(&self, formula: &Formula<'a>) -> String {
        let word = |piece| match piece {
            Piece::Words(words) => words.to_owned(),
            Piece::Question { step, question } => {
                let id = self.new_ids.get(step.id()).copied().unwrap_or(step.id());
                format!("{id}/{}", question.output_key())
            }
            Piece::Value { recorded, .. } => format!("{recorded:?}"),
        };
        words::phrase(self.workflow, formula).into_iter().map(word).collect()
    }

    /// `None` if there is no condition.
    pub(super) fn only_if(&self, formula: &Formula<'a>) -> Option<String> {
        (!words::is_always(formula)).then(|| format!("Only if {}", self.words(formula)))
    }

    /// `None` if the workflow always goes on.
    pub(super) fn stop(&self, goes_on_if: &Formula<'a>) -> Option<String> {
        let reason = goes_on_if.clone().negated();
        (!reason.never_holds()).then(|| format!("The workflow stops if {}", self.words(&reason)))
    }

    /// A step that was added or removed.
    pub(super) fn outline(&self, index: usize, verb: &str) -> Sentence {
        let step = &self.workflow.steps[index];
        let mut sentence =
            Sentence::from(format!("the step `{}` was {verb}: ", step.id)).quoted(step.title());
        let condition = self.steps[index].only_if.as_ref().and_then(|rule| self.only_if(rule));
        for (name, value) in
            [("owner", step.owner()), ("due", step.due()), ("condition", condition.as_deref())]
        {
            if let Some(value) = value {
                sentence = sentence.and(format!("; {name}: ")).text(value);
            }
        }
        let flow = &step.flow;
        let asked = (0..flow.end()).filter(|&n| flow.gate(n).is_none() && flow.original(n) == n);
        for (count, node) in asked.enumerate() {
            let joint = if count == 0 { "; asks " } else { ", " };
            sentence = sentence.and(joint).quoted(step.questions[node].title());
        }
        sentence
    }

    /// What stands at a node of the step at `index`.
    pub(super) fn node(&self, index: usize, node: usize) -> String {
        let step = &self.workflow.steps[index];
        let Some(question) = step.questions.get(node) else { return "the end of the step".into() };
        match Test::of_gate(step, index, node) {
            Some(test) => format!("the test whether {}", self.words(&Logic::test(test))),
            None => self.name(step.id(), question),
        }
    }

    /// Such as `“No” leads to “Why not?”; “Yes” leads to the end of the step`.
    pub(super) fn routes(&self, index: usize, node: usize) -> String {
        let step = &self.workflow.steps[index];
        let way = |Way { to, label }| {
            let answers = match label.as_str() {
                "" => "any answer",
                "otherwise" => "any other answer",
                label => label,
            };
            format!("{answers} leads to {}", self.node(index, to))
        };
        let ways = words::ways_out(&step.questions[node], &step.flow, node, |target| target);
        Vec::from_iter(ways.into_iter().map(way)).join("; ")
    }

    /// Each gate of a step and where it leads, for when they cannot be said as conditions.
    pub(super) fn gates(&self, index: usize) -> Vec<String> {
        let mut gates = Vec::new();
        for (node, gate) in self.workflow.steps[index].flow.gates() {
            let [test, yes, no] = [node, gate.yes, gate.no].map(|node| self.node(index, node));
            gates.push(format!("{test} leads to {yes}, or else to {no}"));
        }
        gates
    }
}
