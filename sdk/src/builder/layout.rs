//! From questions in written order, with follow-ups, to one flat list with explicit routes.

use std::collections::HashMap;

use crate::model::Target;
use crate::{Id, Next, Question, Step};

/// Hangs a sequence of follow-ups under `parent`, and returns the route to the first.
pub(super) fn adopt(parent: &mut Question, sequence: Vec<Question>) -> Option<Next> {
    let first = Next::goto(sequence.first()?.id.clone());
    let list = &mut parent.notes.follow_ups;
    let mut sequence = sequence.into_iter().peekable();
    while let Some(mut question) = sequence.next() {
        let mut below = std::mem::take(&mut question.notes.follow_ups);
        question.notes.descendants = below.len();
        question.notes.continuation = sequence.peek().map(|next| Box::new(leading_to(next)));
        list.push_back(question);
        // Moving the shorter list keeps a deep chain of follow-ups from taking quadratic time.
        if below.len() > list.len() {
            std::mem::swap(list, &mut below);
            while let Some(earlier) = below.pop_back() {
                list.push_front(earlier);
            }
        } else {
            list.append(&mut below);
        }
    }
    Some(first)
}

pub(super) fn leading_to(question: &Question) -> Target {
    Next::goto(question.id.clone()).into()
}

/// A follow-up whose own follow-ups are still being placed.
struct Ancestor {
    /// The index after its last descendant.
    end: usize,
    after: Target,
}

/// Appends a question and its follow-ups, which lead to `after` when they are done.
pub(super) fn place(mut question: Question, after: Target, list: &mut Vec<Question>) {
    let follow_ups = std::mem::take(&mut question.notes.follow_ups);
    let after = question.notes.continuation.take().map_or(after, |own| *own);
    resolve(&mut question, &after);
    list.push(question);
    let mut ancestors: Vec<Ancestor> = Vec::new();
    for (index, mut question) in follow_ups.into_iter().enumerate() {
        while ancestors.pop_if(|ancestor| ancestor.end <= index).is_some() {}
        let after = match (question.notes.continuation.take(), ancestors.last()) {
            (Some(sibling), _) => *sibling,
            (None, Some(parent)) => parent.after.clone(),
            (None, None) => after.clone(),
        };
        resolve(&mut question, &after);
        ancestors.push(Ancestor { end: index + 1 + question.notes.descendants, after });
        list.push(question);
    }
}

fn resolve(question: &mut Question, after: &Target) {
    question.notes.is_placed = true;
    for target in question.targets_mut() {
        if target.next == Next::Continue {
            target.lead_like(after);
        }
    }
}

/// Places whatever was edited or swapped in among the questions from index `from` on.
pub(super) fn settle(list: &mut Vec<Question>, from: usize) {
    let is_settled =
        |question: &Question| question.notes.is_placed && question.notes.continuation.is_none();
    if list[from..].iter().all(is_settled) {
        return;
    }
    let mut rest = list.split_off(from).into_iter().peekable();
    while let Some(question) = rest.next() {
        place(question, rest.peek().map_or(Target::OPEN_END, leading_to), list);
    }
}

/// Adds a question after all the others. Only those from index `from` on can have open ends.
pub(super) fn append(list: &mut Vec<Question>, from: usize, question: Question) {
    let to_new = leading_to(&question);
    for target in list[from..].iter_mut().flat_map(Question::targets_mut) {
        if target.notes.is_open_end {
            target.lead_like(&to_new);
        }
    }
    place(question, Target::OPEN_END, list);
}

/// For each id, the question that routes to it lead to instead.
pub(super) type Redirects = HashMap<Id, Id>;

/// The routes of a question's bounds stay with it.
pub(super) fn redirect_all(step: &mut Step, redirects: &Redirects) {
    if let Some(new) = step.entry.as_ref().and_then(|entry| redirects.get(entry)) {
        step.entry = Some(new.clone());
    }
    for question in &mut step.questions {
        let bounds = question.measure.route_count();
        for target in question.targets_mut().skip(bounds) {
            if let Some(new) = target.next.id().and_then(|id| redirects.get(id)) {
                target.next = Next::goto(new.clone());
            }
        }
    }
}

/// Takes questions from a file as if they had been asked in order.
#[cfg(feature = "check")]
pub(super) fn adopt_written(list: &mut [Question]) {
    for question in &mut *list {
        question.notes.is_placed = true;
    }
    if let Some(last) = list.last_mut() {
        last.default.notes.is_open_end = last.default.next == Next::Complete;
    }
}
