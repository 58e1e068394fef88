//! Finding the run of a step that ends with a given set of outputs.
//!
//! Outputs hold only the last answer to each question. Following those from the entry gives one
//! path without loops, and whatever else they hold must be left from earlier rounds. A gate whose
//! outcome they do not show is tried both ways. `null` stands for no answer, as a missing key does.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use cuddler_rules::flow::view::YES;
use cuddler_rules::flow::{Gate, Place, Source};
use serde_json::{Map, Value};

use super::walker::{By, Given, Walker};
use super::{Misfit, leftovers, value};
use crate::Step;

/// The moves that a search may make, besides a hundred for each question. Outputs that fit take
/// about one move a question; only wrong ones behind many open gates come near the limit.
const SPARE_MOVES: usize = 50_000;

/// The answers of the step that `walker` is at the start of: those left from earlier rounds, and
/// then the path. The walker ends up where it was.
pub(crate) fn read(
    walker: &mut Walker<'_>,
    outputs: &Map<String, Value>,
) -> Result<Vec<Given>, Misfit> {
    let Some(start) = walker.cursor() else { return Ok(Vec::new()) };
    let step = walker.step(start);
    let mut read_by_gates = HashSet::new();
    for (_, gate) in step.flow.gates() {
        if let Source::Own(source) = gate.source {
            read_by_gates.insert(step.flow.original(source));
        }
    }
    let mut to_account_for: HashSet<&str> = outputs.keys().map(String::as_str).collect();
    if outputs.values().any(Value::is_null) {
        // A key that the step does not have is a mistake, even if it is null.
        for key in step.questions.iter().map(|question| question.output_key()) {
            if outputs.get(&*key).is_some_and(Value::is_null) {
                to_account_for.remove(&*key);
            }
        }
    }
    let before = walker.trail().len();
    let mut reading = Reading {
        moves_left: SPARE_MOVES + 100 * step.questions.len(),
        is_on_path: vec![false; step.questions.len()],
        path: Vec::new(),
        untried: Vec::new(),
        tried: HashSet::new(),
        index: start.step,
        walker,
        step,
        outputs,
        to_account_for,
        read_by_gates,
    };
    let leftovers = reading.search();
    let path = walker.rewind(before);
    let mut answers = leftovers?;
    answers.extend(path);
    Ok(answers)
}

/// Like [`read`], but first removes from `outputs` the keys that no round asked for, if `may_drop`
/// lets it.
pub(crate) fn read_dropping(
    walker: &mut Walker<'_>,
    outputs: &mut Map<String, Value>,
    may_drop: impl Fn(&str) -> bool,
) -> Result<Vec<Given>, Misfit> {
    loop {
        match read(walker, outputs) {
            Err(Misfit::Unasked(keys)) if keys.iter().any(|key| may_drop(key)) => {
                outputs.retain(|key, _| keys.binary_search(key).is_err() || !may_drop(key));
            }
            outcome => return outcome,
        }
    }
}

/// What the outputs show of a gate.
#[derive(Clone, Copy)]
pub(super) enum Outcome {
    Known(bool),
    Open { likely: bool },
}

struct Visit {
    question: usize,
    /// A hash of all on the path so far that can bear on the rest of it.
    state: u64,
}

/// The other way out of an open gate.
struct Untried {
    /// How long the path was on coming to the gate.
    length: usize,
    holds: bool,
}

pub(super) struct Reading<'r, 'a> {
    walker: &'r mut Walker<'a>,
    pub(super) step: &'a Step,
    index: usize,
    pub(super) outputs: &'r Map<String, Value>,
    /// The keys that some round must have asked for.
    to_account_for: HashSet<&'r str>,
    read_by_gates: HashSet<usize>,
    path: Vec<Visit>,
    pub(super) is_on_path: Vec<bool>,
    untried: Vec<Untried>,
    /// Each open gate with the state in which it was tried.
    tried: HashSet<(usize, u64)>,
    moves_left: usize,
}

impl Reading<'_, '_> {
    /// Of several failures, it reports the one that got furthest through the answers.
    fn search(&mut self) -> Result<Vec<Given>, Misfit> {
        let mut best: Option<(usize, Misfit)> = None;
        loop {
            match self.follow() {
                Ok(Some(leftovers)) => return Ok(leftovers),
                Ok(None) => {}
                Err(misfit) => {
                    let answered = self.path().filter(|&node| self.step.flow.gate(node).is_none());
                    let progress = answered.count();
                    if best.as_ref().is_none_or(|(furthest, _)| progress > *furthest) {
                        best = Some((progress, misfit));
                    }
                }
            }
            self.moves_left = self.moves_left.saturating_sub(1 + self.path.len() / 16);
            let Some(Untried { length, holds }) =
                self.untried.pop().filter(|_| self.moves_left > 0)
            else {
                return Err(
                    best.map_or(Misfit::Missing(self.step.flow.entry()), |(_, misfit)| misfit)
                );
            };
            let gate = self.path[length].question;
            let kept = self.walker.trail().len() - (self.path.len() - length);
            self.walker.rewind(kept);
            for visit in self.path.drain(length..) {
                self.is_on_path[visit.question] = false;
            }
            self.take(gate, value::of_gate(holds), By::Guess);
        }
    }

    /// Goes on to the end of the step. `None` if that only repeats a search that has failed.
    fn follow(&mut self) -> Result<Option<Vec<Given>>, Misfit> {
        while let Some(Place { question, .. }) =
            self.walker.cursor().filter(|due| due.step == self.index)
        {
            self.moves_left = self.moves_left.saturating_sub(1);
            if self.is_on_path[question] {
                let from = self.path().rfind(|&node| self.output(node).is_some());
                return Err(Misfit::LeadsBack { from: from.unwrap_or(question), to: question });
            }
            let output = self.output(question);
            if let Some(output) = output {
                value::check(&self.step.questions[question], output)
                    .map_err(|cause| Misfit::Invalid { question, cause })?;
            }
            let Some(gate) = self.step.flow.gate(question) else {
                self.take(question, output.ok_or(Misfit::Missing(question))?.clone(), By::Person);
                continue;
            };
            match (self.outcome(question, gate), output.map(|recorded| recorded == YES)) {
                (Outcome::Known(holds), Some(recorded)) if holds != recorded => {
                    return Err(Misfit::WrongGate(question));
                }
                (Outcome::Known(holds), _) | (Outcome::Open { .. }, Some(holds)) => {
                    self.take(question, value::of_gate(holds), By::Gate);
                }
                (Outcome::Open { likely }, None) => {
                    if !self.tried.insert((question, self.state())) {
                        return Ok(None);
                    }
                    self.untried.push(Untried { length: self.path.len(), holds: !likely });
                    self.take(question, value::of_gate(likely), By::Guess);
                }
            }
        }
        self.account_for_the_rest().map(Some)
    }

    fn take(&mut self, question: usize, value: Value, by: By) {
        let mut state = self.state();
        if by == By::Person || self.read_by_gates.contains(&self.step.flow.original(question)) {
            let mut hasher = DefaultHasher::new();
            (state, question, value == YES).hash(&mut hasher);
            state = hasher.finish();
        }
        self.path.push(Visit { question, state });
        self.is_on_path[question] = true;
        self.walker.push(Given { place: self.place(question), value, by });
    }

    fn account_for_the_rest(&self) -> Result<Vec<Given>, Misfit> {
        let key = |question: usize| self.step.questions[question].output_key();
        let mut unasked = self.to_account_for.clone();
        for question in self.path() {
            unasked.remove(&*key(question));
        }
        let mut answers = Vec::new();
        if !unasked.is_empty() {
            for question in leftovers::find(self) {
                if let Some(value) = self.output(question)
                    && unasked.remove(&*key(question))
                    && self.step.flow.gate(question).is_none()
                {
                    let place = self.place(question);
                    answers.push(Given { place, value: value.clone(), by: By::EarlierRound });
                }
            }
        }
        if unasked.is_empty() {
            return Ok(answers);
        }
        // Sorted, so that the message does not depend on how serde_json orders keys.
        let mut keys: Vec<String> = unasked.into_iter().map(String::from).collect();
        keys.sort_unstable();
        Err(Misfit::Unasked(keys))
    }

    fn state(&self) -> u64 {
        self.path.last().map_or(0, |visit| visit.state)
    }

    fn place(&self, question: usize) -> Place {
        Place { step: self.index, question }
    }

    pub(super) fn path(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.path.iter().map(|visit| visit.question)
    }

    /// Whether the path so far has come into the loop around this question.
    pub(super) fn has_entered_loop_of(&self, question: usize) -> bool {
        let paths = self.step.flow.paths();
        let stage = paths.stage(question);
        paths.is_in_loop(question)
            && self.path.binary_search_by_key(&stage, |visit| paths.stage(visit.question)).is_ok()
    }

    pub(super) fn is_forgettable(&self, question: usize) -> bool {
        self.walker.forgettable.contains(&self.place(question))
    }

    /// What the gate answered on the path.
    pub(super) fn taken(&self, gate: usize) -> Option<bool> {
        let given = self.walker.last(self.place(gate)).filter(|_| self.is_on_path[gate])?;
        Some(given.value == YES)
    }

    /// What the outputs show of the last time that the gate was passed.
    pub(super) fn outcome(&self, question: usize, gate: Gate) -> Outcome {
        let (place, paths) = (self.place(question), self.step.flow.paths());
        // The nearer way is tried first, as skipping a question that has an answer fails only late.
        let nearer = (paths.stage(gate.yes), gate.yes) <= (paths.stage(gate.no), gate.no);
        let open = Outcome::Open { likely: nearer };
        let Some(source) = gate.source.place(self.index) else { return open };
        let is_own = source.step == self.index;
        if let Some(given) = self.walker.last(source) {
            if given.by == By::Guess && !is_own {
                return open;
            }
            return Outcome::Known(self.walker.holds(place, source, Some(&given.value)));
        }

        // The source is not on the path so far, but an earlier round may have asked it.
        let flow = &self.walker.step(source).flow;
        let mut copies = flow.copies(source.question);
        let looping = copies.find(|&copy| {
            if is_own {
                self.has_entered_loop_of(copy) || paths.share_a_loop(copy, question)
            } else {
                flow.paths().is_in_loop(copy)
            }
        });
        let Some(looping) = looping else { return Outcome::Known(false) };
        let may_be_forgotten = self.walker.forgettable.contains(&source)
            && !(is_own && self.valid_output(looping).is_some());
        if flow.gate(looping).is_some() || may_be_forgotten {
            return open;
        }
        if !is_own {
            return Outcome::Known(false);
        }
        let Some(leftover) = self.valid_output(looping) else { return Outcome::Known(false) };
        let holds = self.walker.holds(place, source, Some(leftover));
        // If the source can come again after the gate's last round, the gate read an older answer.
        let may_go = |_, next| paths.share_a_loop(next, question) && !self.is_on_path[next];
        if paths.has_path(&[question], |node| node == looping, may_go) {
            return Outcome::Open { likely: holds };
        }
        Outcome::Known(holds)
    }
}

impl<'r> Reading<'r, '_> {
    fn output(&self, question: usize) -> Option<&'r Value> {
        let output = self.outputs.get(&*self.step.questions[question].output_key());
        output.filter(|output| !output.is_null())
    }

    pub(super) fn valid_output(&self, question: usize) -> Option<&'r Value> {
        self.output(question)
            .filter(|output| value::check(&self.step.questions[question], output).is_ok())
    }
}
