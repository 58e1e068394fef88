//! What the builders remember about a part from one `build()` to the next.
//!
//! A `Question` is both what a built step shows and what a draft lets its author change, so each
//! part carries its notes. Nothing outside `builder` can read them, and none of them is written.

use std::collections::VecDeque;

use crate::model::Target;
use crate::{Id, Next, Origin, Question, Rule};

#[derive(Debug, Clone, Default)]
pub(crate) struct StepNotes {
    pub(super) allowed: Allowed,
    pub(super) renamed_questions: Renames<Id>,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct QuestionNotes {
    pub(super) allowed: Allowed,
    pub(super) renamed_options: Renames<String>,
    /// Where `when` was given an empty list, which `build()` refuses.
    pub(super) empty_when: Option<Origin>,
    /// All questions below this one, depth first. They are kept flat, so that no depth of nesting
    /// can overflow the stack, and their own lists are empty.
    pub(super) follow_ups: VecDeque<Question>,
    /// In such a list, how many of the next questions are below this one.
    pub(super) descendants: usize,
    /// What [`Next::Continue`] means here, when the position in the list does not say.
    pub(super) continuation: Option<Box<Target>>,
    /// A step has resolved its routes.
    pub(super) is_placed: bool,
    pub(super) gate: GateNotes,
}

#[derive(Debug, Clone, Default)]
pub(super) struct GateNotes {
    /// The condition in words, as last generated. Texts made from it follow a change; others stay.
    pub(super) wording: Option<String>,
    /// The question that it names has been found.
    pub(super) is_bound: bool,
}

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct RouteNotes {
    /// It completes the step only because nothing follows, so a question added later takes over.
    pub(super) is_open_end: bool,
    pub(super) leads_to_follow_up: bool,
}

impl Target {
    pub(super) const OPEN_END: Self = Self {
        next: Next::Complete,
        origin: None,
        notes: RouteNotes { is_open_end: true, leads_to_follow_up: false },
    };

    /// Makes it lead where `other` does.
    pub(super) fn lead_like(&mut self, other: &Self) {
        self.next = other.next.clone();
        self.notes.is_open_end = other.notes.is_open_end;
    }
}

/// Changes of name, kept until the gates of the whole workflow have followed them.
#[derive(Debug, Clone)]
pub(super) struct Renames<T> {
    list: Vec<Rename<T>>,
    /// How many of them the gates of the same step have followed.
    followed_in_step: usize,
}

#[derive(Debug, Clone)]
pub(super) struct Rename<T> {
    pub(super) old: T,
    pub(super) new: T,
}

impl<T> Renames<T> {
    pub(super) fn push(&mut self, old: T, new: T) {
        self.list.push(Rename { old, new });
    }

    /// Those that a gate has yet to follow, oldest first.
    pub(super) fn pending(&self, gate_is_in_step: bool) -> &[Rename<T>] {
        &self.list[if gate_is_in_step { self.followed_in_step } else { 0 }..]
    }

    pub(super) fn mark_followed_in_step(&mut self) {
        self.followed_in_step = self.list.len();
    }
}

impl<T> Default for Renames<T> {
    fn default() -> Self {
        Self { list: Vec::new(), followed_in_step: 0 }
    }
}

/// The `SDK-` rules that an author has allowed in a part.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Allowed(u64);

impl Allowed {
    #[cfg(feature = "check")]
    pub(super) const EVERYTHING: Self = Self(u64::MAX);

    pub(super) fn add(&mut self, rule: Rule) {
        self.0 |= 1 << rule as u32;
    }

    pub(super) fn contains(self, rule: Rule) -> bool {
        self.0 & 1 << rule as u32 != 0
    }
}
