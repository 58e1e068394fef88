//! What the gates of two versions of a workflow read, and which of them say the same.

use std::collections::{HashMap, HashSet};

use cuddler_rules::flow::view::{Gate, Question};
use cuddler_rules::flow::{Place, Router, Source};

use super::pairing::{Pair, Pairing, Side};
use crate::Workflow;

/// Which of the two versions something belongs to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Age {
    Old,
    New,
}

/// An answer that gates can read.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Subject {
    /// One that both versions have goes by its place in the old.
    Answer { age: Age, place: Place },
    /// No path asks for it, so every gate on it fails.
    NeverGiven,
}

/// A gate, with what it reads.
pub(super) struct Reading<'r> {
    pub(super) gate: &'r Gate<'r>,
    pub(super) source: &'r Question<'r>,
    /// Where that stands.
    place: Place,
    pub(super) subject: Subject,
    /// Whether every run that comes to the gate has an answer for it to read.
    pub(super) has_answer: bool,
}

/// The steps that two versions of a workflow both have. A [`Place`] counts these.
pub(super) struct Steps<'a> {
    pub(super) pairings: Vec<Pairing<'a>>,
    /// Where each of them stands in the two workflows.
    pub(super) indices: Vec<Pair>,
    /// The reverse of that.
    positions: HashMap<(Age, usize), usize>,
    /// For each new gate, the old one that has its id and says the same.
    same_gates: HashMap<Place, usize>,
    /// What those gates read.
    read_by_both: HashSet<Subject>,
}

impl<'a> Steps<'a> {
    pub(super) fn new(old: &'a Workflow, new: &'a Workflow, indices: Vec<Pair>) -> Self {
        let pairing = |pair: &Pair| Pairing::new(&old.steps[pair.old], &new.steps[pair.new]);
        let pairings = Vec::from_iter(indices.iter().map(pairing));
        let (mut positions, mut same_gates) = (HashMap::new(), HashMap::new());
        for (step, Pairing { old, new, .. }) in pairings.iter().enumerate() {
            positions.insert((Age::Old, indices[step].old), step);
            positions.insert((Age::New, indices[step].new), step);
            for (question, _) in new.flow.gates() {
                if let Some(namesake) = old.view.position(&new.question(question).id) {
                    same_gates.insert(Place { step, question }, namesake);
                }
            }
        }
        let read_by_both = HashSet::new();
        let mut steps = Self { pairings, indices, positions, same_gates, read_by_both };
        steps.forget_changed_gates();
        let readings = steps.same_gates.keys().filter_map(|&gate| steps.reading(Age::New, gate));
        steps.read_by_both = readings.map(|reading| reading.subject).collect();
        steps
    }

    /// Which of these is the step that has this index in its own workflow.
    pub(super) fn position(&self, age: Age, index: usize) -> Option<usize> {
        self.positions.get(&(age, index)).copied()
    }

    /// Whether a gate that both versions have reads the answer at this place.
    pub(super) fn is_read_by_both(&self, age: Age, place: Place) -> bool {
        self.read_by_both.contains(&self.subject(age, place))
    }

    /// A gate on a changed gate has changed too, so this repeats until it finds nothing.
    fn forget_changed_gates(&mut self) {
        let mut places = Vec::from_iter(self.same_gates.keys().copied());
        places.sort_unstable();
        loop {
            let count = self.same_gates.len();
            for place in &places {
                if let Some(&old) = self.same_gates.get(place)
                    && !self.say_the_same(place.step, Pair { old, new: place.question })
                {
                    self.same_gates.remove(place);
                }
            }
            if self.same_gates.len() == count {
                return;
            }
        }
    }

    pub(super) fn side(&self, age: Age, step: usize) -> &Side<'a> {
        match age {
            Age::Old => &self.pairings[step].old,
            Age::New => &self.pairings[step].new,
        }
    }

    /// The old gate that has the id of this new one, and says the same.
    pub(super) fn same_gate(&self, new: Place) -> Option<usize> {
        self.same_gates.get(&new).copied()
    }

    pub(super) fn subject(&self, age: Age, place: Place) -> Subject {
        if !self.side(age, place.step).is_ever_answered(place.question) {
            return Subject::NeverGiven;
        }
        if age == Age::New
            && let Some(question) =
                self.same_gate(place).or(self.pairings[place.step].predecessor(place.question))
            && self.side(Age::Old, place.step).is_ever_answered(question)
        {
            return self.subject(Age::Old, Place { question, ..place });
        }
        let question = self.side(age, place.step).flow.original(place.question);
        Subject::Answer { age, place: Place { question, ..place } }
    }

    /// `None` unless there is a gate at this place, and both versions have the step that it reads.
    pub(super) fn reading(&self, age: Age, place: Place) -> Option<Reading<'_>> {
        let own = self.side(age, place.step);
        let (step, question) = match own.flow.gate(place.question)?.source {
            Source::Own(question) => (place.step, question),
            Source::Earlier(source) => (self.position(age, source.step)?, source.question),
            Source::OtherStep => return None,
        };
        let read = self.side(age, step);
        let reader = if step == place.step { place.question } else { read.flow.end() };
        Some(Reading {
            gate: own.question(place.question).gate.as_deref()?,
            source: read.question(question),
            place: Place { step, question },
            subject: self.subject(age, Place { step, question }),
            has_answer: read.flow.paths().always_precedes(question, reader),
        })
    }

    /// Whether all that the titles of two gates are made from is the same.
    pub(super) fn read_the_same_words(&self, step: usize, pair: Pair) -> bool {
        let words = |age, question| {
            let Reading { gate, source, place, .. } =
                self.reading(age, Place { step, question })?;
            let read = self.side(age, place.step).step;
            let unit = read.questions[place.question].unit();
            Some((&gate.any_of, read.title(), &source.title, &source.options, unit))
        };
        words(Age::Old, pair.old) == words(Age::New, pair.new)
    }

    /// Whether both nodes are gates that read the same answer, and hold for the same values of it.
    pub(super) fn say_the_same(&self, step: usize, pair: Pair) -> bool {
        let old = self.reading(Age::Old, Place { step, question: pair.old });
        let new = self.reading(Age::New, Place { step, question: pair.new });
        let (Some(old), Some(new)) = (old, new) else { return false };
        if old.subject != new.subject {
            return false;
        }
        if old.subject == Subject::NeverGiven || old.gate.any_of == new.gate.any_of {
            return true;
        }
        let before = Router::of_gate(old.gate, old.source);
        let after = Router::of_gate(new.gate, new.source);
        let samples = Router::samples(&[&before, &after]);
        samples.is_complete
            && samples.answers.iter().all(|answer| before.meets(answer) == after.meets(answer))
    }
}
