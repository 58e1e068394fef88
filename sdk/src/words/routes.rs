//! A question's routes in words: the range that it keeps answers in, and its ways out.

use std::collections::HashSet;
use std::fmt;

use cuddler_rules::flow::{Flow, view};

use super::number::number;
use super::phrase::{answers, quoted, verb_for};
use crate::{AnswerType, Comparison, Condition, Question};

/// Where some answers to one question lead.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Way {
    pub(crate) to: usize,
    /// Empty if any answer leads there.
    pub(crate) label: String,
}

/// The ways that some answer takes from the question at `index`, in the order they are tried.
pub(crate) fn ways_out(
    question: &Question,
    flow: &Flow,
    index: usize,
    node_of: impl Fn(usize) -> usize,
) -> Vec<Way> {
    ways_from(0, question, flow, index, node_of)
}

/// Like [`ways_out`], without the routes before the one numbered `first`.
pub(super) fn ways_from(
    first: usize,
    question: &Question,
    flow: &Flow,
    index: usize,
    node_of: impl Fn(usize) -> usize,
) -> Vec<Way> {
    // The options of a select-one exclude each other. Other rules may overlap, so order matters.
    let is_choice = question.answer_type() == AnswerType::SelectOne;
    let mut ways: Vec<Way> = Vec::new();
    for edge in flow.edges(index).filter(|edge| edge.route >= first) {
        let labels = match question.routes().get(edge.route) {
            Some(route) => vec![answers(question, route.condition())],
            None => default_labels(question),
        };
        let to = node_of(edge.target);
        for label in labels {
            let skipped = if is_choice { 0 } else { ways.len().saturating_sub(1) };
            match ways.iter_mut().skip(skipped).find(|way| way.to == to) {
                Some(way) => way.label += &format!(" or {label}"),
                None => ways.push(Way { to, label }),
            }
        }
    }
    if let [only] = &mut ways[..] {
        only.label.clear();
    }
    ways
}

/// The few options that no rule names, or else "otherwise".
fn default_labels(question: &Question) -> Vec<String> {
    const MOST_NAMED: usize = 3;
    let mut routed = HashSet::new();
    for route in question.routes() {
        routed.extend(route.condition().comparisons().filter_map(|(_, operand)| operand.as_str()));
    }
    let rest = Vec::from_iter(question.options().iter().filter(|o| !routed.contains(o.value())));
    if question.answer_type() != AnswerType::SelectOne || rest.len() > MOST_NAMED {
        return vec!["otherwise".into()];
    }
    rest.iter().map(|option| quoted(option.label())).collect()
}

/// The bounds that a question's first routes enforce by asking again, whether or not its prompts
/// state them. It displays as `1 to 50` or `at least 1`.
pub(crate) struct Range<'a> {
    question: &'a Question,
    /// One for each of those routes, lower bounds first.
    bounds: Condition,
}

impl<'a> Range<'a> {
    pub(crate) fn of(question: &'a Question) -> Option<Self> {
        let mut tests = Vec::new();
        for route in &question.routes {
            if let [(comparison, limit)] = &route.condition.tests[..]
                && let Some(bound) = view::beyond(*comparison)
                && route.next().id() == Some(&question.id)
            {
                tests.push((bound, limit.clone()));
            } else {
                break;
            }
        }
        tests.sort_by_key(|test| test.0);
        (!tests.is_empty()).then_some(Self { question, bounds: Condition { tests } })
    }

    /// How many of a question's routes are those of its range.
    pub(crate) fn route_count(question: &Question) -> usize {
        Range::of(question).map_or(0, |range| range.bounds.tests.len())
    }
}

impl PartialEq for Range<'_> {
    /// However its numbers are spelled.
    fn eq(&self, other: &Self) -> bool {
        self.bounds.view() == other.bounds.view()
    }
}

impl fmt::Display for Range<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let [(Comparison::AtLeast, low), (Comparison::AtMost, high)] = &self.bounds.tests[..] {
            return write!(f, "{} to {}", number(&low.text), number(&high.text));
        }
        for (index, (bound, limit)) in self.bounds.tests.iter().enumerate() {
            let verb = verb_for(self.question, *bound).trim_start_matches("is ");
            write!(f, "{}{verb} {}", if index == 0 { "" } else { " and " }, number(&limit.text))?;
        }
        Ok(())
    }
}
