use crate::{Condition, Id, Origin};

/// Where a route leads.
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
}

/// A routing rule: when the answer meets a condition, go somewhere.
#[derive(Debug, Clone)]
pub struct Route {
    pub(crate) condition: Condition,
    pub(crate) target: Target,
    pub(crate) leads_to_follow_up: bool,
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
    /// It completes the step only because nothing follows, so a question added later takes over.
    pub(crate) is_open_end: bool,
    pub(crate) origin: Option<Origin>,
}

impl Target {
    pub(crate) const OPEN_END: Self =
        Self { next: Next::Complete, is_open_end: true, origin: None };
}

impl From<Next> for Target {
    fn from(next: Next) -> Self {
        Self { next, is_open_end: false, origin: None }
    }
}
