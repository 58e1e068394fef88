//! The options and rules of one question: which answers are left after each rule.

use std::collections::{BTreeMap, HashMap};

use super::{Finding, Question, Spot, Test, Value, condition};
use crate::{AnswerType, Rule};

/// Returns whether some answer matches no rule, and so takes the default.
pub(super) fn check(index: usize, question: &Question<'_>, findings: &mut Vec<Finding>) -> bool {
    let id = &question.id;
    let mut options = BTreeMap::new();
    for (n, value) in question.options.iter().enumerate() {
        let first = *options.entry(&**value).or_insert(n);
        if first != n {
            let message = format!("`{id}` has two options with the value {value:?}");
            let help = "give one of them another value";
            let finding =
                Finding::new(Rule::DuplicateOption, Spot::Option(index, n), message, help);
            findings.push(finding.first_at(Spot::Option(index, first)));
        }
    }
    if question.rules.is_empty() {
        return true;
    }

    let mut taken = Taken::default();
    for (n, (tests, _)) in question.rules.iter().enumerate() {
        let spot = Spot::Condition(index, n);
        let is_option = |value: &str| options.contains_key(value);
        if let Some(misfit) =
            condition::misfit_among(tests, question.answer, &question.options, is_option)
        {
            let message = format!("a condition does not fit `{id}`: {}", misfit.cause);
            findings.push(Finding::new(Rule::UnfitCondition, spot, message, misfit.help));
        } else if condition::matches_nothing(tests, question.answer) {
            let message =
                format!("a route of `{id}` can never be taken: no answer is in its range");
            findings.push(Finding::new(Rule::DeadRule, spot, message, "correct the bounds"));
        } else if !taken.add(tests, question.answer) {
            let message =
                format!("a route of `{id}` can never be taken: earlier ones match all its answers");
            let help = "the first match wins, so remove this route or move it up";
            findings.push(Finding::new(Rule::DeadRule, spot, message, help));
        }
    }
    match question.answer {
        AnswerType::SelectOne => taken.sets.len() < options.len() || options.is_empty(),
        answer => taken.add(&[], answer),
    }
}

/// The answers that earlier rules match.
#[derive(Default)]
struct Taken<'a> {
    /// Disjoint intervals that do not touch, as first to last.
    intervals: BTreeMap<i64, i64>,
    /// Sorted sets of texts, under their first. An `equals` is a set of one.
    sets: HashMap<&'a str, Vec<Vec<&'a str>>>,
}

impl<'a> Taken<'a> {
    /// Adds the answers that `tests` match, and tells whether any of them is new.
    fn add(&mut self, tests: &'a [Test<'_>], answer: AnswerType) -> bool {
        if let Some((first, last)) = condition::interval(tests, answer) {
            return self.add_interval(first, last);
        }
        let mut set: Vec<&str> = (tests.iter())
            .filter_map(
                |(_, value)| if let Value::Text(text) = value { Some(&**text) } else { None },
            )
            .collect();
        set.sort_unstable();
        let mut earlier = set.iter().filter_map(|text| self.sets.get(text)).flatten();
        if earlier.any(|other| other.iter().all(|text| set.binary_search(text).is_ok())) {
            return false;
        }
        if let Some(&first) = set.first() {
            self.sets.entry(first).or_default().push(set);
        }
        true
    }

    fn add_interval(&mut self, mut first: i64, mut last: i64) -> bool {
        if self.intervals.range(..=first).next_back().is_some_and(|(_, &end)| end >= last) {
            return false;
        }
        while let Some((&start, &end)) = self.intervals.range(..=last + 1).next_back()
            && end >= first - 1
        {
            self.intervals.remove(&start);
            (first, last) = (first.min(start), last.max(end));
        }
        self.intervals.insert(first, last);
        true
    }
}
