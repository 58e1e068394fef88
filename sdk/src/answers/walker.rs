//! The one walk through steps, behind sessions, fixed answers, journals and `from_outputs`.

use std::collections::{HashMap, HashSet};

use cuddler_rules::flow::Place;
use serde_json::Value;

use super::value;
use crate::{Question, Step};

/// Gates that read each other can go round a few times and then get out.
#[cfg(feature = "run")]
const MOST_ROUNDS_OF_GATES: usize = 16;

/// One answer of a walk.
#[derive(Debug, Clone)]
pub(crate) struct Given {
    pub(crate) place: Place,
    pub(crate) value: Value,
    pub(crate) by: By,
}

/// Where an answer came from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum By {
    /// A person, or a file or a worker in their place.
    Person,
    /// A gate read it from an earlier answer.
    Gate,
    /// A gate could have gone either way, and this way fits the other answers.
    Guess,
    /// It is left from a round of a loop that is not walked again. It moves nothing on.
    EarlierRound,
}

#[derive(Debug, Clone)]
struct Entry {
    given: Given,
    /// The entry that was the last answer to this question before.
    replaced: Option<usize>,
    /// How many gates of its step have answered in a row, itself included.
    gates_in_a_row: usize,
}

/// Follows the routes of the steps in order. It takes only valid answers.
#[derive(Debug, Clone)]
pub(crate) struct Walker<'a> {
    steps: &'a [Step],
    /// `None` at the end.
    cursor: Option<Place>,
    trail: Vec<Entry>,
    /// The entry with the last answer to each question or a copy of it, under its original.
    latest: HashMap<Place, usize>,
    /// Questions whose answer from an earlier round a gate may have read, though no output shows it.
    pub(crate) forgettable: HashSet<Place>,
}

impl<'a> Walker<'a> {
    pub(crate) fn new(steps: &'a [Step]) -> Self {
        let (trail, latest, forgettable) = Default::default();
        Self { steps, cursor: start_of(steps, 0), trail, latest, forgettable }
    }

    /// The question that is due, which may be a gate.
    pub(crate) fn cursor(&self) -> Option<Place> {
        self.cursor
    }

    pub(crate) fn step(&self, place: Place) -> &'a Step {
        &self.steps[place.step]
    }

    pub(crate) fn question(&self, place: Place) -> &'a Question {
        &self.step(place).questions[place.question]
    }

    /// Every answer so far, oldest first.
    pub(crate) fn trail(&self) -> impl DoubleEndedIterator<Item = &Given> + ExactSizeIterator {
        self.trail.iter().map(|entry| &entry.given)
    }

    /// The last answer to a question or to a copy of it.
    pub(crate) fn last(&self, place: Place) -> Option<&Given> {
        Some(&self.trail[*self.latest.get(&self.original(place))?].given)
    }

    fn original(&self, place: Place) -> Place {
        Place { question: self.step(place).flow.original(place.question), ..place }
    }

    /// Whether the gate at `place` holds if its source has this answer, or none.
    pub(crate) fn holds(&self, place: Place, source: Place, answer: Option<&Value>) -> bool {
        match (self.question(place).gate(), answer) {
            (Some(gate), Some(answer)) => value::opens(gate, self.question(source), answer),
            _ => false,
        }
    }

    /// Records an answer. Unless it is from an earlier round, it is to the question that is due.
    pub(crate) fn push(&mut self, given: Given) {
        let Given { place, by, .. } = given;
        let mut gates_in_a_row = 0;
        if matches!(by, By::Gate | By::Guess) {
            gates_in_a_row = self.gates_in_a_row(place.step) + 1;
        }
        if by != By::EarlierRound {
            let step = self.step(place);
            self.cursor = match value::next(step, place.question, &given.value) {
                end if end == step.flow.end() => start_of(self.steps, place.step + 1),
                question => Some(Place { question, ..place }),
            };
        }
        let replaced = self.latest.insert(self.original(place), self.trail.len());
        self.trail.push(Entry { given, replaced, gates_in_a_row });
    }

    fn gates_in_a_row(&self, step: usize) -> usize {
        match self.trail.last() {
            Some(entry) if entry.given.place.step == step => entry.gates_in_a_row,
            _ => 0,
        }
    }

    /// Takes answers back until `count` are left, and returns them in the order they were given.
    pub(crate) fn rewind(&mut self, count: usize) -> Vec<Given> {
        let mut taken = Vec::new();
        for Entry { given, replaced, .. } in self.trail.split_off(count).into_iter().rev() {
            let original = self.original(given.place);
            match replaced {
                Some(earlier) => self.latest.insert(original, earlier),
                None => self.latest.remove(&original),
            };
            if given.by != By::EarlierRound {
                self.cursor = Some(given.place);
            }
            taken.push(given);
        }
        taken.reverse();
        taken
    }
}

/// # Letting gates answer themselves
#[cfg(feature = "run")]
impl Walker<'_> {
    /// Answers the question that is due if it is a gate, and says whether it did.
    ///
    /// Gates that lead round in a circle would never stop, so one of those is left to be asked.
    pub(crate) fn pass_gate(&mut self) -> bool {
        let Some(place) = self.cursor else { return false };
        let most = MOST_ROUNDS_OF_GATES * self.step(place).questions.len();
        match self.outcome(place) {
            Some(holds) if self.gates_in_a_row(place.step) < most => {
                self.push(Given { place, value: value::of_gate(holds), by: By::Gate });
                true
            }
            _ => false,
        }
    }

    pub(crate) fn pass_gates(&mut self) {
        while self.pass_gate() {}
    }

    fn outcome(&self, place: Place) -> Option<bool> {
        let source = self.step(place).flow.gate(place.question)?.source.place(place.step)?;
        Some(self.holds(place, source, self.last(source).map(|given| &given.value)))
    }

    /// Goes through gates alone to a place that a record shows to have come next, or to the end.
    ///
    /// The gates decide for themselves if that leads there. Otherwise they are overruled: the record
    /// may be from a release that read them differently, and what happened then stands.
    pub(crate) fn go_to(&mut self, is_goal: impl Fn(Option<Place>) -> bool) -> bool {
        let start = self.trail.len();
        self.pass_gates();
        if is_goal(self.cursor) {
            return true;
        }
        self.rewind(start);
        let mut seen = HashSet::new();
        let mut untried = Vec::new();
        while !is_goal(self.cursor) {
            let (place, holds) = if let Some(place) = self.cursor
                && let Some(holds) = self.outcome(place)
                && seen.insert(place)
            {
                untried.push((self.trail.len(), place, !holds));
                (place, holds)
            } else if let Some((count, place, holds)) = untried.pop() {
                self.rewind(count);
                (place, holds)
            } else {
                self.rewind(start);
                return false;
            };
            self.push(Given { place, value: value::of_gate(holds), by: By::Gate });
        }
        true
    }

    /// Whether a step is due in which nothing has been answered.
    pub(crate) fn is_at_start_of_step(&self) -> bool {
        let last = self.trail().rfind(|given| given.by != By::EarlierRound);
        self.cursor.is_some_and(|due| last.is_none_or(|given| given.place.step != due.step))
    }
}

fn start_of(steps: &[Step], step: usize) -> Option<Place> {
    Some(Place { step, question: steps.get(step)?.flow.entry() })
}
