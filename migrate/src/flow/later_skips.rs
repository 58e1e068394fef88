//! "If it is new, skip steps 5 and 6", said in step 2. It is asked there, and gates those steps.
//!
//! Where steps are merged, no gate can stand ahead of one. It is then asked just before them.

use cuddler::__meaning::Logic;
use cuddler::{Comparison, Condition};

use super::Passage;
use super::decisions::{Decision, Form};
use super::emit::Emitted;
use super::position::Phase;
use super::program::Origin;
use super::reading::Said;
use crate::procedure::{self, Item, Requirement, Target};

/// Moves each such decision back to where it is written, if all steps stay apart.
pub(super) fn ask_early(
    decisions: &mut [Decision],
    items: &[Item],
    passages: &[Passage<'_>],
    said: &[Said],
) {
    let is_step = |passage: usize| passages.get(passage).is_none_or(|it| it.step == passage);
    let merges = |decision: &Decision| {
        let from = &passages[decision.at.passage];
        let mut targets = decision.branches.iter().filter_map(|branch| branch.to);
        targets.any(|to| to <= decision.at.passage || to > passages[from.step].end && !is_step(to))
    };
    let joins = |(index, item): (usize, &Item)| {
        item.targets().any(|target| matches!(target, Target::Item(to) if to != index + 1))
    };
    let step_count = (0..passages.len()).filter(|passage| is_step(*passage)).count();
    let heading_count = items.iter().filter(|item| item.heading.is_some()).count();
    if step_count != heading_count
        || decisions.iter().any(merges)
        || items.iter().enumerate().any(joins)
    {
        return;
    }
    for decision in decisions {
        let (first, branch) = (decision.at.passage, &mut decision.branches[0]);
        let said = &said[branch.said];
        if decision.at.phase == Phase::Front
            && matches!(decision.form, Form::YesNo { .. })
            && is_step(first)
            && first > passages[said.passage].step
        {
            decision.skips = branch.to.take().map(|to| first..to);
            decision.at = Phase::Sentence(said.sentence).of(said.passage);
            branch.end = decision.at;
        }
    }
}

pub(super) fn gate_steps(emitted: &mut Emitted, said: &mut [Said]) {
    let skips = |origin: &Origin| matches!(origin, Origin::Skip { .. });
    if !emitted.origins.iter().any(skips) {
        return;
    }
    let heading_count = emitted.items.iter().filter(|item| item.heading.is_some()).count();
    let are_apart = procedure::steps(&emitted.items).len() == heading_count;
    for (index, origin) in emitted.origins.iter().enumerate() {
        let Origin::Skip { said: clause, passages, answer } = origin else { continue };
        if !are_apart {
            said[*clause].mark("is no route, since steps have been merged; say where it leads");
            continue;
        }
        said[*clause].is_routed = true;
        let any_of = vec![Condition::new(Comparison::Equals, if *answer { "yes" } else { "no" })];
        let is_not_skipped = Logic::test(Requirement { item: index, any_of }).negated();

        for item in &mut emitted.items[index..] {
            if item.passage.is_some_and(|passage| passage >= passages.end) {
                break;
            }
            if let Some(heading) = &mut item.heading
                && item.passage.is_some_and(|passage| passage >= passages.start)
            {
                heading.only_if.push(is_not_skipped.clone());
            }
        }
    }
}
