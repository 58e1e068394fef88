//! Whether any answers lead to a place in a form.
//!
//! The last question that a condition reads is replaced by what it takes to be asked, and so on back
//! to the start. Results are kept, so a chain of conditions is followed only once.

use std::collections::HashMap;

use super::{Formula, Item, Logic, Test, branches};

/// A condition that is still open after going back over this many questions may hold.
const FURTHEST: usize = 64;

/// Whose answers are considered.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Player {
    Form,
    /// It needs an answer to each forced question.
    Catalog,
}

pub(super) struct Reach<'a> {
    items: &'a [Item],
    logic: Logic,
    player: Player,
    /// For each position so far, when a run comes to it. `None` if that is too large to say.
    shown: Vec<Option<Formula>>,
    /// The guards around the last of those positions, the innermost last.
    open: Vec<Opened>,
    known: HashMap<Formula, bool>,
}

struct Opened {
    end: usize,
    inside: Option<Formula>,
}

impl<'a> Reach<'a> {
    pub(super) fn new(items: &'a [Item], logic: &Logic, player: Player) -> Self {
        let (shown, open, known) = (Vec::new(), Vec::new(), HashMap::new());
        Self { items, logic: logic.clone(), player, shown, open, known }
    }

    /// Whether a run may come to the guard and meet the condition. In doubt, it may.
    pub(super) fn can_open(&mut self, guard: usize, condition: Formula) -> bool {
        let inside = self.inside(guard, Some(condition));
        inside.is_none_or(|inside| self.can_hold(inside))
    }

    /// Every guard is entered, in order. Without a condition, a person decides it.
    pub(super) fn enter(&mut self, guard: usize, end: usize, condition: Option<Formula>) {
        let condition = condition.or_else(|| self.logic.test(guard, Test::confirmed()));
        let inside = self.inside(guard, condition);
        self.open.push(Opened { end, inside });
    }

    fn inside(&mut self, guard: usize, condition: Option<Formula>) -> Option<Formula> {
        for position in self.shown.len()..=guard {
            while self.open.pop_if(|around| around.end <= position).is_some() {}
            self.shown.push(self.open.last().map_or(Some(Logic::TRUE), |around| around.inside));
        }
        self.logic.and(self.shown[guard]?, condition?)
    }

    fn can_hold(&mut self, mut formula: Formula) -> bool {
        let mut met = Vec::new();
        while met.len() < FURTHEST
            && !self.known.contains_key(&formula)
            && let Some(&(last, _)) = self.logic.tests(&[formula], usize::MAX).last()
            && let Some(earlier) = self.without(formula, last, &mut HashMap::new())
        {
            met.push(formula);
            formula = earlier;
        }
        let can_hold = self.known.get(&formula).copied().unwrap_or(formula != Logic::FALSE);
        for formula in met {
            self.known.insert(formula, can_hold);
        }
        can_hold
    }

    /// When the earlier answers leave a way for the `last` question to make the formula hold.
    fn without(
        &mut self,
        formula: Formula,
        last: usize,
        done: &mut HashMap<Formula, Formula>,
    ) -> Option<Formula> {
        let Some(top) = self.logic.decision(formula).cloned() else { return Some(formula) };
        if let Some(&result) = done.get(&formula) {
            return Some(result);
        }
        let result = if top.question == last {
            let if_skipped = self.logic.if_empty(formula, last);
            let if_asked = self.has_an_answer(formula, last).into();
            self.logic.choose(self.shown[last]?, if_asked, if_skipped)?
        } else {
            let (yes, no) = (self.without(top.yes, last, done)?, self.without(top.no, last, done)?);
            let test = self.logic.test(top.question, top.test)?;
            self.logic.choose(test, yes, no)?
        };
        done.insert(formula, result);
        Some(result)
    }

    /// For a formula that reads only this question.
    fn has_an_answer(&self, formula: Formula, question: usize) -> bool {
        let item = self.items[question];
        if self.player == Player::Form
            && matches!(item, Item::Ask { is_forced: true, .. })
            && self.logic.if_empty(formula, question) == Logic::TRUE
        {
            return true;
        }
        match branches::of(&self.logic, question, item.domain(), &[formula]) {
            Some(branches) => branches.iter().any(|(_, left)| left[..] == [Logic::TRUE]),
            None => true,
        }
    }
}
