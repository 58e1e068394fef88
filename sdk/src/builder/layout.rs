//! From questions in written order, with follow-ups, to one flat list with explicit routes.

use crate::model::Target;
use crate::{Next, Question};

/// Hangs a sequence of follow-ups under `parent`, and returns the route to the first.
pub(super) fn adopt(parent: &mut Question, sequence: Vec<Question>) -> Option<Next> {
    let first = Next::goto(sequence.first()?.id.clone());
    let list = &mut parent.nesting.follow_ups;
    let mut sequence = sequence.into_iter().peekable();
    while let Some(mut question) = sequence.next() {
        let mut below = std::mem::take(&mut question.nesting.follow_ups);
        question.nesting.descendants = below.len();
        question.nesting.continuation =
            sequence.peek().map(|next| Box::new(Next::goto(next.id.clone()).into()));
        list.push_back(question);
        // Moving the shorter list keeps a deep chain of follow-ups from taking quadratic time.
        if below.len() > list.len() {
            std::mem::swap(list, &mut below);
            below.into_iter().rev().for_each(|earlier| list.push_front(earlier));
        } else {
            list.append(&mut below);
        }
    }
    Some(first)
}

/// Appends a question and its follow-ups, which lead to `after` when they are done.
pub(super) fn place(mut question: Question, after: Target, list: &mut Vec<Question>) {
    let follow_ups = std::mem::take(&mut question.nesting.follow_ups);
    let after = question.nesting.continuation.take().map_or(after, |own| *own);
    resolve(&mut question, &after);
    list.push(question);
    // For each open ancestor: the index where its descendants end, and what follows it.
    let mut ancestors: Vec<(usize, Target)> = Vec::new();
    for (index, mut question) in follow_ups.into_iter().enumerate() {
        while ancestors.pop_if(|(end, _)| *end <= index).is_some() {}
        let after = match question.nesting.continuation.take() {
            Some(sibling) => *sibling,
            None => ancestors.last().map_or(&after, |(_, after)| after).clone(),
        };
        resolve(&mut question, &after);
        ancestors.push((index + 1 + question.nesting.descendants, after));
        list.push(question);
    }
}

fn resolve(question: &mut Question, after: &Target) {
    question.nesting.is_placed = true;
    for target in question.targets_mut().filter(|target| target.next == Next::Continue) {
        (target.next, target.is_open_end) = (after.next.clone(), after.is_open_end);
    }
}

/// Places whatever was edited or swapped in among the questions from index `from` on.
pub(super) fn settle(list: &mut Vec<Question>, from: usize) {
    let is_settled =
        |question: &Question| question.nesting.is_placed && question.nesting.continuation.is_none();
    if list[from..].iter().all(is_settled) {
        return;
    }
    let mut rest = list.split_off(from).into_iter().peekable();
    while let Some(question) = rest.next() {
        let after = rest.peek().map_or(Target::OPEN_END, |next| Next::goto(next.id.clone()).into());
        place(question, after, list);
    }
}

/// Adds a question after all the others. Only those from index `from` on can have open ends.
pub(super) fn append(list: &mut Vec<Question>, from: usize, question: Question) {
    for target in list[from..].iter_mut().flat_map(Question::targets_mut) {
        if std::mem::take(&mut target.is_open_end) {
            target.next = Next::goto(question.id.clone());
        }
    }
    place(question, Target::OPEN_END, list);
}
