//! When each question is asked, in few enough words to stand beside it.

use std::collections::HashMap;

use cuddler_rules::flow::logic::Logic;

use super::copies::Groups;
use super::search::Search;
use super::size;
use super::tidy::tidy;
use crate::words::{Formula, TestedBy, always, is_always};
use crate::{AnswerType, Step};

/// A longer condition points to an earlier question instead of repeating that one's.
const MOST_REPEATED: usize = 3;
/// A longer one is harder to follow than the ways that lead to the question.
const MOST_TESTS: usize = 8;
const MOST_VALUES: usize = 16;

/// When a question is asked, given that its step runs.
#[derive(Clone)]
pub(crate) enum Asked<'a> {
    /// Exactly when the question at the node `after` was asked, and the formula holds.
    If {
        after: Option<usize>,
        formula: Formula<'a>,
    },
    /// No short condition says when.
    Sometimes,
    Never,
}

/// For the leader of each group that a run can come to.
pub(super) fn of_groups<'a>(
    search: Search<'a>,
    start: usize,
    groups: &Groups<'a>,
) -> HashMap<usize, Asked<'a>> {
    let step = search.step;
    let (flow, paths) = (&step.flow, step.flow.paths());
    let members = |node| groups.by_leader.get(&node).map_or(&[][..], |group| &group.members);
    // A reader knows a question by its title, which all of its copies have.
    let named = |node| {
        let has_one_row = members(node).len() == flow.copies(node).len();
        (flow.gate(node).is_none() && has_one_row).then_some(node)
    };
    let alone = |node| named(node).filter(|_| members(node).len() == 1);
    let unconditional = Asked::If { after: None, formula: always() };

    let order = paths.graph().order(start);
    let (mut of_nodes, mut hops) = (HashMap::new(), HashMap::new());
    for &node in order.iter().filter(|&&node| node != flow.end()) {
        let before = paths.last_before(node).and_then(|it| Some((it, of_nodes.get(&it)?)));
        let asked = match before {
            _ if node == start => unconditional.clone(),
            Some((before, earlier)) => {
                let hop = search.last_hop(node);
                hops.insert(node, hop.clone());
                then(step, earlier, alone(before), hop)
            }
            None => Asked::Sometimes,
        };
        of_nodes.insert(node, asked);
    }

    let mut of_groups = HashMap::new();
    for (&leader, group) in &groups.by_leader {
        let Some(first) = of_nodes.get(&leader) else { continue };
        let mut before = Vec::from_iter(group.members.iter().flat_map(|&n| paths.last_before(n)));
        before.sort_unstable();
        let follows_alike = !before.is_empty()
            && before == members(before[0])
            && group.members.iter().all(|node| hops.get(node) == hops.get(&leader));
        let asked = if group.members.len() == 1 {
            first.clone()
        } else if follows_alike && let Some(earlier) = of_groups.get(&before[0]) {
            then(step, earlier, named(before[0]), hops.get(&leader).cloned().flatten())
        } else if let Some(fork) = search.fork(&group.members)
            && let Some(earlier) = of_nodes.get(&fork.node)
        {
            then(step, earlier, alone(fork.node), search.condition(&fork, &group.members, &[]))
        } else {
            Asked::Sometimes
        };
        of_groups.insert(leader, asked);
    }
    of_groups
}

/// When a node is asked, from when the one before it is and what takes a run on from there.
/// `before` is that node, if a reader can be pointed to it.
fn then<'a>(
    step: &Step,
    earlier: &Asked<'a>,
    before: Option<usize>,
    hop: Option<Formula<'a>>,
) -> Asked<'a> {
    let is_short = |hop: &Formula<'_>| {
        let conditions = hop.tests().into_iter().flat_map(|test| &test.any_of);
        size(hop) <= MOST_TESTS && conditions.map(|it| it.tests.len()).sum::<usize>() <= MOST_VALUES
    };
    let Some(hop) = hop.filter(is_short) else { return Asked::Sometimes };
    if let Asked::If { after, formula } = earlier {
        let whole = tidy(Logic::all([formula.clone(), hop.clone()]));
        let most = if before.is_some() { MOST_REPEATED } else { MOST_TESTS };
        let is_first = after.is_none() && is_always(formula);
        if is_first || size(&whole) + usize::from(after.is_some()) <= most {
            return Asked::If { after: *after, formula: whole };
        }
    }
    let Some(before) = before else { return Asked::Sometimes };
    // To have an answer, that question must have been asked. Not being one of two is said as
    // being the other.
    let question = &step.questions[before];
    let has_two = question.answer_type == AnswerType::SelectOne && question.options.len() == 2;
    let tests_it = |part: &Formula<'_>| {
        matches!(part, Logic::Test { test, holds }
            if test.by == TestedBy::Routes
                && test.source.question == before
                && (*holds || (has_two && test.any_of.len() == 1)))
    };
    let is_implied = hop.clone().into_parts().iter().any(tests_it);
    Asked::If { after: (!is_implied).then_some(before), formula: hop }
}
