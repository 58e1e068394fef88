//! Takes out of a formula what the rest of it already says.

use cuddler_rules::flow::logic::Logic;

use crate::words::{Formula, Test};
use crate::{Comparison, Condition};

/// Longer lists are left as they are, since each item is compared with each other.
const MOST_ITEMS: usize = 128;

pub(super) fn tidy(formula: Formula<'_>) -> Formula<'_> {
    match formula {
        Logic::Test { mut test, holds } => {
            // "Includes A and B, or includes A" is "includes A".
            if test.any_of.len() <= MOST_ITEMS {
                let all = test.any_of.clone();
                test.any_of.retain(|condition| !all.iter().any(|it| asks_less(it, condition)));
            }
            Logic::Test { test, holds }
        }
        Logic::All(parts) if parts.len() <= MOST_ITEMS => {
            let mut kept = Vec::new();
            for part in &parts {
                // "Is not A and is B" is "is B".
                let is_implied = matches!(part, Logic::Test { test, holds: false }
                    if parts.iter().any(|other| rules_out(other, test)));
                if !is_implied && !kept.contains(part) {
                    kept.push(part.clone());
                }
            }
            Logic::all(kept.into_iter().map(tidy))
        }
        Logic::Any(parts) => Logic::any(parts.into_iter().map(tidy)),
        long => long,
    }
}

fn asks_less(one: &Condition, other: &Condition) -> bool {
    one.tests.len() < other.tests.len() && one.tests.iter().all(|test| other.tests.contains(test))
}

/// Whether the formula holds only for other answers than those that the test names.
fn rules_out(formula: &Formula<'_>, test: &Test<'_>) -> bool {
    let is_one_text = |condition: &&Condition| matches!(&condition.tests[..], [(Comparison::Equals, operand)] if !operand.is_number);
    match formula {
        Logic::Test { test: other, holds } => {
            *holds
                && other.source == test.source
                && other.any_of.iter().chain(&test.any_of).all(is_one_text)
                && other.any_of.iter().all(|condition| !test.any_of.contains(condition))
        }
        Logic::All(parts) => parts.iter().any(|part| rules_out(part, test)),
        Logic::Any(parts) => parts.iter().all(|part| rules_out(part, test)),
    }
}
