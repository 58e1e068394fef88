//! Where steps start, and where each item leads.

use std::ops::Range;

use cuddler::AnswerType;

use super::{Item, Target};

/// The items of each step.
///
/// No route can leave its step, so a step starts only where no jump passes over, other than one
/// that gates can stand in for. Items that ask nothing go with the next question.
pub(crate) fn steps(items: &[Item]) -> Vec<Range<usize>> {
    let mut is_crossed = crossed(items);
    let steps = between_jumps(items, &is_crossed);
    if cross_to_middles(items, &steps, &mut is_crossed) {
        between_jumps(items, &is_crossed)
    } else {
        steps
    }
}

/// A step has one way in, so a jump into its middle must come from within. Returns whether any does.
fn cross_to_middles(items: &[Item], steps: &[Range<usize>], is_crossed: &mut [bool]) -> bool {
    let mut earliest_source = vec![usize::MAX; items.len() + 1];
    for (index, item) in items.iter().enumerate().rev() {
        for target in item.targets() {
            if let Target::Ahead(target) = target {
                earliest_source[target] = index;
            }
        }
    }
    let mut is_entry = vec![false; items.len()];
    for step in steps {
        let first_question = step.clone().find(|at| items[*at].ask.is_some()).unwrap_or(step.start);
        is_entry[step.start..=first_question].fill(true);
    }
    let (mut reach, mut has_crossed) = (usize::MAX, false);
    for index in (0..items.len()).rev() {
        if !is_entry[index] || reach < index {
            reach = reach.min(earliest_source[index]);
        }
        if reach < index {
            (is_crossed[index], has_crossed) = (true, true);
        }
    }
    has_crossed
}

fn between_jumps(items: &[Item], is_crossed: &[bool]) -> Vec<Range<usize>> {
    let mut steps: Vec<Range<usize>> = Vec::new();
    let (mut start, mut has_question, mut has_heading) = (0, false, false);
    for (index, item) in items.iter().enumerate() {
        if !has_question {
            has_heading |= item.heading.is_some();
            has_question = item.ask.is_some();
        }
        let end = index + 1;
        if end < items.len() && (is_crossed[end] || !has_question) {
            continue;
        }
        match steps.last_mut() {
            Some(step) if !has_heading => step.end = end,
            _ => steps.push(start..end),
        }
        (start, has_question, has_heading) = (end, false, false);
    }
    steps
}

/// For each item, whether a jump passes between it and the one before, forwards or backwards.
fn crossed(items: &[Item]) -> Vec<bool> {
    let mut changes = vec![0_isize; items.len() + 1];
    for (index, item) in items.iter().enumerate() {
        for target in item.targets() {
            // Gates can tell which option was chosen, but not that a text or a number was given.
            let is_gated = item.ask.as_ref().is_some_and(|ask| ask.answer == AnswerType::SelectOne);
            let target = match target {
                Target::Ahead(_) if is_gated => continue,
                Target::Item(target) | Target::Ahead(target) => target,
                Target::Next | Target::EndOfStep => continue,
            };
            let passed = if target > index { index + 1..target } else { target + 1..index + 1 };
            changes[passed.start] += 1;
            changes[passed.end] -= 1;
        }
    }
    let (mut open_jumps, mut crossed) = (0, Vec::new());
    for change in changes {
        open_jumps += change;
        crossed.push(open_jumps > 0);
    }
    crossed
}

/// The first question that each item leads to, itself included.
pub(super) struct Questions(Vec<Option<usize>>);

impl Questions {
    pub(super) fn of(items: &[Item]) -> Self {
        let mut first = vec![None; items.len() + 1];
        let mut is_seen = vec![false; items.len()];
        for start in 0..items.len() {
            let (mut at, mut way) = (start, Vec::new());
            while at < items.len() && !std::mem::replace(&mut is_seen[at], true) {
                way.push(at);
                if items[at].ask.is_some() {
                    first[at] = Some(at);
                    break;
                }
                at = position(at, items[at].then).unwrap_or(items.len());
            }
            for index in way {
                first[index] = first[at];
            }
        }
        Self(first)
    }

    /// The question that comes next if the item at `from` leads to `target`.
    pub(super) fn after(&self, from: usize, target: Target) -> Option<usize> {
        self.0[position(from, target)?]
    }
}

fn position(from: usize, target: Target) -> Option<usize> {
    match target {
        Target::Next => Some(from + 1),
        Target::Item(index) | Target::Ahead(index) => Some(index),
        Target::EndOfStep => None,
    }
}
