//! Where a clause leads, and where it has to be asked.

use super::clause::Test;
use super::goal::{Goal, Step};
use super::numbers::Numbers;
use super::position::{Phase, Position};
use super::reading::Said;
use super::{Passage, Role};

const NO_STEP: &str = "names no one step of this procedure; say where it leads";

#[derive(Default)]
pub(super) struct Placed {
    /// The passage that it leads to. Their number stands for the end.
    pub(super) to: Option<usize>,
    /// It is asked there, on its own, and not where it is written.
    pub(super) at: Option<Position>,
    /// It leads there if its condition does not hold.
    pub(super) is_inverted: bool,
}

pub(super) struct Targets<'a> {
    pub(super) passages: &'a [Passage<'a>],
    pub(super) numbers: &'a Numbers<'a>,
}

impl Targets<'_> {
    /// Marks a jump that cannot be placed.
    pub(super) fn place(&self, said: &mut Said) -> Placed {
        let Some(goal) = said.clause.goal.clone() else { return Placed::default() };
        let from = said.passage;
        let placed = match &goal {
            Goal::Stop => Some(Placed::to(self.passages.len())),
            Goal::Go(Step::Relative(1)) => {
                Some(Placed::to(self.numbers.after(self.numbers.unit(from))))
            }
            Goal::Go(step) => self.go(step, from).map(Placed::to),
            Goal::Repeat { first, last } => self.repeat(first, last.as_ref(), said),
            Goal::Skip { first, last } => self.skip(first, last, from),
            Goal::Perform { .. } if matches!(said.clause.test, Test::Always | Test::Otherwise) => {
                None
            }
            Goal::Perform { first, last } => self.skip(first, last, from).map(|placed| Placed {
                at: placed.at.or(Some(Phase::Sentence(said.sentence).of(from))),
                is_inverted: true,
                ..placed
            }),
            Goal::Unclear => None,
        };
        match placed {
            Some(_) if matches!(goal, Goal::Go(Step::Title(_))) => said.clause.action = None,
            None if said.clause.is_explicit => said.mark(NO_STEP),
            _ => {}
        }
        placed.unwrap_or_default()
    }

    fn go(&self, step: &Step, from: usize) -> Option<usize> {
        let (own_step, unit) = (self.passages[from].step, self.numbers.unit(from));
        let far = self.numbers.find(step, from, false)?;
        // Under a heading that is not called a step, the steps are those of its list.
        let start = &self.passages[own_step];
        let is_near = far == own_step || start.role == Role::Heading && !start.says_step;
        let near = self.numbers.find(step, from, is_near).filter(|near| *near != unit);
        let found = near.unwrap_or(far);
        if matches!(step, Step::Title(_)) && found == own_step {
            return None;
        }
        // A jump to the first part of another step is a jump to that step.
        let home = self.passages[found].step;
        let is_first_part =
            self.numbers.beside(found, -1).is_none() && self.passages[found].parent == Some(home);
        Some(if is_first_part && home != own_step { home } else { found })
    }

    fn repeat(&self, first: &Step, last: Option<&Step>, said: &mut Said) -> Option<Placed> {
        let (from, unit) = (said.passage, self.numbers.unit(said.passage));
        if !said.clause.is_explicit {
            let is_all_it_says = from == unit && said.sentence == 0 && said.clause.opens_sentence;
            return match first {
                Step::Relative(_) if is_all_it_says => {
                    said.mark("does not say which steps to repeat; name them");
                    None
                }
                Step::Relative(_) => Some(Placed::to(unit)),
                _ if is_all_it_says => {
                    self.numbers.find(first, from, true).filter(|to| *to < from).map(Placed::to)
                }
                _ => None,
            };
        }
        let near = |step| self.numbers.find(step, from, true);
        let ends_here =
            |last| near(last).is_some_and(|last| last == unit || self.numbers.after(last) == unit);
        let is_near = near(first).is_some_and(|first| first < unit) && last.is_none_or(ends_here);
        let to = self.numbers.find(first, from, is_near)?;
        let Some(last) = last else { return Some(Placed::to(to)).filter(|_| to <= from) };
        let last = self.numbers.find(last, from, is_near).filter(|last| *last >= to)?;
        if last > from {
            let at = Phase::Tail.of(self.numbers.after(last) - 1);
            return Some(Placed { at: Some(at), ..Placed::to(to) });
        }
        let own = if self.numbers.is_step(last) { self.passages[from].step } else { unit };
        if self.numbers.after(last) < own {
            said.mark("is a loop that also runs through the steps in between; confirm that, or copy the steps here");
        }
        Some(Placed::to(to))
    }

    fn skip(&self, first: &Step, last: &Step, from: usize) -> Option<Placed> {
        let first = self.go(first, from).or_else(|| self.numbers.find(first, from, false))?;
        let last = self.numbers.find(last, from, !self.numbers.is_step(first))?;
        let to = self.numbers.after(last);
        if last < first || to <= from {
            return None;
        }
        let is_ahead = from < self.passages[from].step;
        let follows = !is_ahead && first == self.numbers.after(self.numbers.unit(from));
        Some(Placed { at: (!follows).then_some(Phase::Front.of(first)), ..Placed::to(to) })
    }
}

impl Placed {
    fn to(passage: usize) -> Self {
        Self { to: Some(passage), ..Self::default() }
    }
}
