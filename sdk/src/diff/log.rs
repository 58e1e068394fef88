//! Where the changes are collected.

use std::collections::{HashMap, HashSet};

use super::change::Change;
use super::sentence::Sentence;
use super::{Difference, Impact};
use crate::{Id, Question};

/// Of the questions that change alike, so many are named by title, and the rest by id alone.
const MOST_TITLES: usize = 3;

/// Collects differences under the workflow and step being compared.
#[derive(Default)]
pub(super) struct Log<'a> {
    pub(super) workflow: Option<Id>,
    step: Option<Id>,
    pub(super) differences: Vec<Difference>,
    /// Copies of a question often change alike, which is said once.
    seen: HashSet<Difference>,
    /// The changes to the questions of the step, each with all the questions that have it.
    shared: HashMap<(Impact, Change), Sharers<'a>>,
}

struct Sharers<'a> {
    order: usize,
    questions: Vec<&'a Question>,
}

impl<'a> Log<'a> {
    pub(super) fn add(&mut self, impact: Impact, change: Change) {
        let (workflow, step) = (self.workflow.clone(), self.step.clone());
        let message = change.sentence.to_string();
        let difference = Difference { impact, workflow, step, change, message };
        if self.seen.insert(difference.clone()) {
            self.differences.push(difference);
        }
    }

    /// A change of wording, if the texts differ.
    pub(super) fn text(&mut self, name: &str, old: Option<&str>, new: Option<&str>) {
        if old != new {
            self.add(Impact::Wording, Change::text(name, old, new));
        }
    }

    /// The same for a value that needs no quotes.
    pub(super) fn value(&mut self, name: &str, old: Option<&str>, new: Option<&str>) {
        if old != new {
            self.add(Impact::Wording, Change::value(name, old, new));
        }
    }

    /// An optional file: losing it is breaking, and we cannot tell what an edit to it means.
    pub(super) fn file(&mut self, name: &str, old: Option<&str>, new: Option<&str>) {
        let (impact, verb) = match (old, new) {
            (Some(_), None) => (Impact::Breaking, "removed"),
            (None, Some(_)) => (Impact::Additive, "added"),
            _ => return self.text(name, old, new),
        };
        let sentence = Sentence::from(format!("{name} was {verb}: "));
        self.add(impact, Change::new(sentence.quoted(old.or(new).unwrap_or_default()), old, new));
    }

    /// A change to a question. One that several have, as a group's do, is said once for them all.
    pub(super) fn question(&mut self, question: &'a Question, impact: Impact, change: Change) {
        let sharers = Sharers { order: self.shared.len(), questions: Vec::new() };
        self.shared.entry((impact, change)).or_insert(sharers).questions.push(question);
    }

    /// Logs what `compare` finds under this step.
    pub(super) fn in_step(&mut self, step: &Id, compare: impl FnOnce(&mut Self)) {
        self.step = Some(step.clone());
        compare(self);
        let mut shared = Vec::from_iter(self.shared.drain());
        shared.sort_by_key(|(_, sharers)| sharers.order);
        for ((impact, change), Sharers { questions, .. }) in shared {
            let sentence = names(&questions).and(change.sentence);
            self.add(impact, Change { sentence, ..change });
        }
        self.step = None;
    }
}

fn names(questions: &[&Question]) -> Sentence {
    let (mut names, mut seen) = (Sentence::default(), HashSet::new());
    for Question { id, title, .. } in questions {
        if !seen.insert(id) {
            continue;
        }
        names = if seen.len() <= MOST_TITLES {
            names.quoted(title).and(format!(" (`{id}`), "))
        } else {
            names.and(format!("`{id}`, "))
        };
    }
    names
}
