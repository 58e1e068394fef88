use cuddler_rules::flow::view;

use crate::builder::notes::RouteNotes;
use crate::{Condition, Id, Origin};

/// Where a route leads.
///
/// ```
/// # use cuddler::prelude::*;
/// let town = Question::short_text(id!("town"), "Which town?");
/// let correct = Question::yes_no(id!("correct"), "Is that right?");
/// let correct = correct.when(false, Next::goto(id!("town")));
/// let step = Step::builder(id!("address")).title("Address").ask(town).ask(correct).build()?;
/// assert_eq!(step.questions()[1].default_route(), &Next::Complete);
/// # Ok::<(), cuddler::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Next {
    /// The step is complete.
    Complete,
    /// Whatever is written after this question. A built step has resolved it to one of the others.
    Continue,
    /// The question with this id.
    Goto(Id),
}

impl Next {
    /// A jump to any question of the step, for loops and shared tails. `build()` checks it.
    pub fn goto(id: Id) -> Self {
        Self::Goto(id)
    }

    pub(crate) fn id(&self) -> Option<&Id> {
        if let Self::Goto(id) = self { Some(id) } else { None }
    }

    pub(super) fn view(&self) -> view::Target<'_> {
        Some(self.id()?.as_str().into())
    }
}

/// A routing rule: when the answer meets a condition, go somewhere.
#[derive(Debug, Clone)]
pub struct Route {
    pub(crate) condition: Condition,
    pub(crate) target: Target,
}

impl Route {
    /// What the answer must meet.
    pub fn condition(&self) -> &Condition {
        &self.condition
    }

    /// Where it leads.
    pub fn next(&self) -> &Next {
        &self.target.next
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Target {
    pub(crate) next: Next,
    pub(crate) origin: Option<Origin>,
    pub(crate) notes: RouteNotes,
}

impl From<Next> for Target {
    fn from(next: Next) -> Self {
        Self { next, origin: None, notes: RouteNotes::default() }
    }
}
