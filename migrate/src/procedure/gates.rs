//! The gates of the steps that a jump passes over.
//!
//! A step runs if no jump has passed over it, which is to say if some way into it was taken. Of
//! these two conditions it gets the shorter, so that many jumps do not give every step many gates.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use cuddler::__meaning::Logic;
use cuddler::{AnswerType, Comparison, Condition};

use super::cut::Questions;
use super::{Item, Requirement, Target};

/// For each step, when it runs, unless it always does.
pub(super) fn of_steps(
    items: &[Item],
    steps: &[Range<usize>],
    questions: &Questions,
) -> Vec<Option<Logic<Requirement>>> {
    let mut conditions: Vec<Option<Logic<Requirement>>> = vec![None; steps.len()];
    if !items.iter().flat_map(Item::targets).any(|target| matches!(target, Target::Ahead(_))) {
        return conditions;
    }
    // The jumps that are under way, by the step that they land at.
    let mut open: BTreeMap<usize, Vec<Requirement>> = BTreeMap::new();
    let mut open_count = 0;
    let ways = Ways::new(items, questions);
    for step in 1..steps.len() {
        let exits = Exits::of(&ways, steps, step - 1);
        let from_before = exits.onward(
            &items[steps[step - 1].clone()],
            steps[step - 1].start,
            conditions[step - 1].as_ref(),
        );
        for (to, jump) in exits.jumps {
            open.entry(to).or_default().push(jump);
            open_count += 1;
        }
        let landing = open.remove(&step).unwrap_or_default();
        open_count -= landing.len();
        if open_count == 0 {
            continue;
        }
        let entered = Logic::any(landing.into_iter().map(Logic::test).chain([from_before]));
        conditions[step] =
            Some(if entered.tests().len() <= open_count && !entered.tests().is_empty() {
                entered
            } else {
                Logic::all(open.values().flatten().map(|jump| Logic::test(jump.clone()).negated()))
            });
    }
    conditions
}

/// How the questions lead to each other.
struct Ways<'a> {
    items: &'a [Item],
    questions: &'a Questions,
    /// For each question, those that can come just before it.
    sources: Vec<BTreeSet<usize>>,
}

impl<'a> Ways<'a> {
    fn new(items: &'a [Item], questions: &'a Questions) -> Self {
        let mut sources = vec![BTreeSet::new(); items.len()];
        for (index, item) in items.iter().enumerate().filter(|(_, item)| item.ask.is_some()) {
            let passed_over = (!item.only_if.is_empty()).then_some(Target::Next);
            for target in item.targets().chain(passed_over) {
                if let Some(next) = questions.after(index, target) {
                    sources[next].insert(index);
                }
            }
        }
        Self { items, questions, sources }
    }

    /// The answers that alone lead to a question, within the step that begins at the item `start`.
    fn cause_of(&self, mut question: usize, start: usize) -> Option<Requirement> {
        loop {
            let sources = &self.sources[question];
            let &from = sources.first().filter(|_| sources.len() == 1)?;
            let item = &self.items[from];
            let is_sure = item.only_if.is_empty() && self.items[question].only_if.is_empty();
            if !is_sure || !(start..question).contains(&from) {
                return None;
            }
            let leads_there = |target| self.questions.after(from, target) == Some(question);
            if !item.targets().all(leads_there) {
                let ask = item.ask.as_ref().filter(|ask| ask.answer == AnswerType::SelectOne)?;
                let mut any_of = Vec::from_iter(ask.options.iter().map(|it| equals(&it.value)));
                any_of.retain(|answer| leads_there(target_of(item, answer)));
                return (!any_of.is_empty()).then_some(Requirement { item: from, any_of });
            }
            question = from;
        }
    }
}

/// The answers with which a step is left.
#[derive(Default)]
struct Exits {
    /// Each with the step that it lands at, which is not the next.
    jumps: Vec<(usize, Requirement)>,
    to_next: Vec<Requirement>,
    /// It can also be left for the next step in a way that no gate can test.
    has_other_way: bool,
}

impl Exits {
    fn of(ways: &Ways<'_>, steps: &[Range<usize>], step: usize) -> Self {
        let Ways { items, questions, .. } = ways;
        let mut exits = Self {
            has_other_way: has_own_condition(&items[steps[step].clone()]),
            ..Self::default()
        };
        for index in steps[step].clone() {
            let item = &items[index];
            let Some(ask) = &item.ask else { continue };
            let landing = |target| match questions.after(index, target) {
                _ if target == Target::EndOfStep => step + 1,
                Some(question) => steps.partition_point(|step| step.end <= question),
                None => steps.len(),
            };
            exits.has_other_way |= !item.only_if.is_empty();
            if ask.answer != AnswerType::SelectOne {
                exits.has_other_way |= item.targets().any(|target| landing(target) > step);
                continue;
            }
            let mut answers: BTreeMap<usize, Vec<Condition>> = BTreeMap::new();
            for option in &ask.options {
                let answer = equals(&option.value);
                answers.entry(landing(target_of(item, &answer))).or_default().push(answer);
            }
            for (to, any_of) in answers.split_off(&(step + 1)) {
                // "Is it cracked? is Yes" says more than "Tell the customer is Done or Not done".
                let cause = if any_of.len() == ask.options.len() {
                    ways.cause_of(index, steps[step].start)
                } else {
                    None
                };
                let requirement = cause.unwrap_or(Requirement { item: index, any_of });
                if to == step + 1 {
                    exits.to_next.push(requirement);
                } else {
                    exits.jumps.push((to, requirement));
                }
            }
        }
        exits
    }

    /// When the step, whose items start at `start`, leads on to the next.
    fn onward(
        &self,
        items: &[Item],
        start: usize,
        runs: Option<&Logic<Requirement>>,
    ) -> Logic<Requirement> {
        let mut ran = runs.cloned().unwrap_or(Logic::All(Vec::new()));
        // Any answer to its first question shows that it ran.
        let first =
            items.iter().enumerate().find_map(|(at, item)| Some((at, item, item.ask.as_ref()?)));
        if let Some((at, item, ask)) = first
            && ask.answer == AnswerType::SelectOne
            && item.only_if.is_empty()
            && !has_own_condition(items)
            && ran.tests().len() > 2
        {
            let any_of = ask.options.iter().map(|option| equals(&option.value)).collect();
            ran = Logic::test(Requirement { item: start + at, any_of });
        }
        let stays = self.jumps.iter().map(|(_, jump)| Logic::test(jump.clone()).negated());
        let without_jump = Logic::all([ran].into_iter().chain(stays));
        let is_shorter = self.to_next.len() <= without_jump.tests().len();
        if !self.has_other_way && !self.jumps.is_empty() && is_shorter {
            return Logic::any(self.to_next.iter().cloned().map(Logic::test));
        }
        without_jump
    }
}

/// Whether the step can be skipped although no jump passes over it.
fn has_own_condition(items: &[Item]) -> bool {
    items.iter().filter_map(|item| item.heading.as_ref()).any(|heading| !heading.only_if.is_empty())
}

fn target_of(item: &Item, answer: &Condition) -> Target {
    item.jumps.iter().find(|jump| jump.when == *answer).map_or(item.then, |jump| jump.to)
}

fn equals(value: &str) -> Condition {
    Condition::new(Comparison::Equals, value)
}
