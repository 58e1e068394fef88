//! Finds the guards that gates can decide, by reading earlier answers again.

use std::collections::{HashMap, HashSet};

use super::candidates::{self, Nest};
use super::reach::{Player, Reach};
use super::tree::{self, Tree};
use super::{Domain, Formula, Item, Logic, Obstacle, Test, branches};

/// What decides whether a guard holds.
pub(crate) enum Decider {
    /// The routes of the questions that it reads. It has no node.
    Routes,
    Gates(Tree),
    /// A yes/no question.
    Person(Obstacle),
}

pub(crate) struct Gates<'a> {
    items: &'a [Item],
    logic: Logic,
    nests: Vec<Nest>,
    /// By position: what keeps a guard from being exact in any way.
    pub(crate) obstacles: Vec<Option<Obstacle>>,
    /// The forced questions for which no answer does what leaving them empty would.
    pub(crate) missed_empties: HashSet<usize>,
    /// For each guard so far, what gates must find for it to hold.
    resolved: Vec<Option<Formula>>,
}

/// The guards that no answers to the form can open, given the conditions that lead to them.
pub(crate) fn never_open(items: &[Item], logic: &Logic) -> Vec<usize> {
    let (nests, mut reach) = (candidates::nests(items), Reach::new(items, logic, Player::Form));
    let mut found = Vec::new();
    for (guard, item) in items.iter().enumerate() {
        let Item::Guard { condition, end } = *item else { continue };
        let condition = readable(condition, guard, logic, &nests).ok();
        if condition.is_some_and(|condition| !reach.can_open(guard, condition)) {
            found.push(guard);
        }
        reach.enter(guard, end, condition);
    }
    found
}

/// The condition, if each answer that it reads is given before it, and only once in its round.
fn readable(
    condition: Option<Formula>,
    guard: usize,
    logic: &Logic,
    nests: &[Nest],
) -> Result<Formula, Obstacle> {
    let condition = condition.ok_or(Obstacle::Unknown)?;
    let tests = logic.tests(&[condition], usize::MAX);
    if tests.iter().any(|&(read, _)| read >= guard) {
        Err(Obstacle::LooksAhead)
    } else if tests.iter().any(|&(read, _)| nests[read].inner_loop.is_some_and(|end| end < guard)) {
        Err(Obstacle::CrossesLoop)
    } else {
        Ok(condition)
    }
}

impl<'a> Gates<'a> {
    pub(crate) fn new(items: &'a [Item], logic: Logic) -> Self {
        let nests = candidates::nests(items);
        let mut reach = Reach::new(items, &logic, Player::Catalog);
        let (mut obstacles, mut missed_empties) = (vec![None; items.len()], HashSet::new());
        for (guard, item) in items.iter().enumerate() {
            let Item::Guard { condition, end } = *item else { continue };
            let mut condition = readable(condition, guard, &logic, &nests);
            if let Ok(formula) = condition {
                for (read, left) in logic.turns(formula) {
                    if candidates::needs_empty(items, &logic, read, left) {
                        missed_empties.insert(read);
                    }
                }
                if !reach.can_open(guard, formula) {
                    condition = Err(Obstacle::NeedsEmpty);
                }
            }
            obstacles[guard] = condition.err();
            reach.enter(guard, end, condition.ok());
        }
        Self { items, logic, nests, obstacles, missed_empties, resolved: vec![None; items.len()] }
    }

    /// By position. `uncompiled` has an obstacle for each guard that routes do not decide.
    pub(crate) fn deciders(&mut self, uncompiled: &[Option<Obstacle>]) -> Vec<Decider> {
        let mut deciders = Vec::new();
        for (guard, item) in self.items.iter().enumerate() {
            if let Item::Guard { condition: Some(condition), .. } = *item
                && self.obstacles[guard].is_none()
            {
                self.resolved[guard] = self.resolve(condition, guard, &mut HashMap::new());
            }
            if uncompiled[guard].is_none() {
                deciders.push(Decider::Routes);
                continue;
            }
            let decider = self.decider(guard);
            if let Decider::Person(obstacle) = decider {
                self.obstacles[guard] = Some(obstacle);
                self.resolved[guard] = self.logic.test(guard, Test::confirmed());
            }
            deciders.push(decider);
        }
        deciders
    }

    fn decider(&self, guard: usize) -> Decider {
        match (self.obstacles[guard], self.resolved[guard]) {
            (Some(obstacle), _) => Decider::Person(obstacle),
            (None, Some(formula)) => match tree::of(self.items, &self.logic, formula) {
                Some(tree) if tree.never_holds() => Decider::Person(Obstacle::NeverHolds),
                Some(tree) => Decider::Gates(tree),
                None => Decider::Person(Obstacle::OverBudget),
            },
            (None, None) => Decider::Person(Obstacle::OverBudget),
        }
    }

    /// The formula as gates at `guard` can test it.
    ///
    /// A gate cannot tell whether a text or a select-many was asked, and in a loop it may find the
    /// answer of an earlier round. In both cases the question's own conditions are tested first.
    fn resolve(
        &mut self,
        formula: Formula,
        guard: usize,
        done: &mut HashMap<Formula, Formula>,
    ) -> Option<Formula> {
        let Some(top) = self.logic.decision(formula).cloned() else { return Some(formula) };
        if let Some(&result) = done.get(&formula) {
            return Some(result);
        }
        let question = top.question;
        if matches!(self.items[question], Item::Guard { .. }) && self.obstacles[question].is_none()
        {
            return None;
        }
        let (domain, tests_asking) = (self.items[question].domain(), top.test == Test::Answered);
        let needs_conditions = self.nests[question].inner_loop.is_some()
            || tests_asking && matches!(domain, Domain::Text | Domain::Many)
            || self.guards_between(question, guard).is_empty();
        let result = if needs_conditions {
            let if_asked = self.if_asked(formula, question);
            let if_asked = self.resolve_below(if_asked, question, guard, done)?;
            let if_skipped = self.resolve(self.logic.if_empty(formula, question), guard, done)?;
            let mut is_asked = Logic::TRUE;
            for around in self.guards_between(question, guard) {
                is_asked = self.logic.and(self.resolved[around]?, is_asked)?;
            }
            self.logic.choose(is_asked, if_asked, if_skipped)?
        } else {
            self.resolve_below(formula, question, guard, done)?
        };
        done.insert(formula, result);
        Some(result)
    }

    /// The formula without the tests that say no more than that its first question was asked.
    fn if_asked(&self, formula: Formula, question: usize) -> Formula {
        let domain = self.items[question].domain();
        if let Some(branches) = branches::of(&self.logic, question, domain, &[formula])
            && branches.iter().all(|(_, left)| *left == branches[0].1)
        {
            return branches[0].1[0];
        }
        match self.logic.decision(formula) {
            // Without the test, "at least 5" would be written as "not less than 5".
            Some(top) if top.test == Test::Answered && !matches!(domain, Domain::Ordered) => {
                top.yes
            }
            _ => formula,
        }
    }

    /// Keeps the tests of this question, and resolves what they lead to.
    fn resolve_below(
        &mut self,
        formula: Formula,
        question: usize,
        guard: usize,
        done: &mut HashMap<Formula, Formula>,
    ) -> Option<Formula> {
        let own = self.logic.decisions_on(formula, question);
        let mut results = HashMap::new();
        for (handle, decision) in own {
            let mut sides = [decision.yes, decision.no];
            for side in &mut sides {
                *side = match results.get(side) {
                    Some(&result) => result,
                    None => self.resolve(*side, guard, done)?,
                };
            }
            let test = self.logic.test(question, decision.test)?;
            results.insert(handle, self.logic.choose(test, sides[0], sides[1])?);
        }
        results.get(&formula).copied().or_else(|| self.resolve(formula, guard, done))
    }

    /// The guards around a question that end before a later guard.
    fn guards_between(&self, question: usize, guard: usize) -> Vec<usize> {
        let (mut guards, mut position) = (Vec::new(), question);
        while let Some(around) = &self.nests[position].guard
            && around.end <= guard
        {
            position = around.start;
            guards.push(position);
        }
        guards
    }
}
