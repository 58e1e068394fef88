//! Fits the decisions to the readings and approvals that prose asks for.

use std::collections::HashMap;

use super::Passage;
use super::decisions::{Decision, Form};
use super::position::Phase;
use super::reading::Said;
use crate::capture;
use crate::procedure::Item;

/// Drops each question that holds only in some case, unless a decision asks whether it is that case.
pub(super) fn drop_unguarded(
    items: &mut [Item],
    passages: &[Passage<'_>],
    said: &[Said],
    decisions: &[Decision],
) {
    if !items.iter().any(|item| item.is_conditional) {
        return;
    }
    let mut branches = HashMap::new();
    for decision in decisions.iter().filter(|it| !matches!(it.form, Form::Always)) {
        let mut start = decision.at;
        for branch in &decision.branches {
            branches.entry(said[branch.said].passage).or_insert(start..branch.end);
            start = branch.end;
        }
    }
    let mut conditions = Vec::new();
    for (index, passage) in passages.iter().enumerate() {
        let own = capture::is_conditional(&passage.text).then_some(index);
        conditions.push(own.or(conditions.last().copied().flatten()));
    }
    for item in items.iter_mut().filter(|item| item.is_conditional) {
        let is_guarded = item.passage.is_some_and(|passage| {
            let branch = conditions[passage].and_then(|condition| branches.get(&condition));
            branch.is_some_and(|branch| branch.contains(&Phase::Items.of(passage)))
        });
        if !is_guarded {
            item.ask = None;
        }
    }
}

/// The answer to an approval that settles the decision's first case, if it is about nothing else.
pub(super) fn approval_answer(decision: &Decision) -> Option<bool> {
    match (&decision.form, &decision.branches[..]) {
        (Form::YesNo { case, first, .. }, _) => Some(capture::outcome(&case.label)? == *first),
        (Form::OneOf { .. }, [one, other]) => {
            let is_approved = capture::outcome(&one.case.as_ref()?.label)?;
            let other =
                other.case.as_ref().map_or(Some(!is_approved), |it| capture::outcome(&it.label));
            (other? != is_approved).then_some(is_approved)
        }
        _ => None,
    }
}
