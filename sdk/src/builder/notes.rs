//! What the builders remember about a part from one `build()` to the next.
//!
//! A `Question` is both what a built step shows and what a draft lets its author change, so each
//! part carries its notes. Nothing outside `builder` can read them, and none of them is written.

use std::collections::VecDeque;

use cuddler_rules::flow::logic::Logic;
use cuddler_rules::lint::Level;

use super::when::Test;
use crate::model::Target;
use crate::{Id, Next, Origin, Question, Rule, SelectOption};

#[derive(Debug, Clone, Default)]
pub(crate) struct StepNotes {
    pub(super) allowed: Allowed,
    pub(super) renamed_questions: Renames<Id>,
    /// What must hold for the workflow to go on after it. The workflow makes the gates.
    pub(super) going_on: Vec<Logic<Test>>,
    /// What `owner` and `due` set, which outlasts a change of the instructions.
    pub(super) owner: Option<String>,
    pub(super) due: Option<String>,
    pub(super) refusals: Vec<Refusal>,
}

/// A call that `build()` will refuse, as the call itself cannot fail.
#[derive(Debug, Clone)]
pub(super) struct Refusal {
    pub(super) rule: Rule,
    pub(super) message: String,
    pub(super) help: &'static str,
    pub(super) origin: Origin,
}

impl Refusal {
    #[track_caller]
    pub(super) fn new(rule: Rule, message: impl Into<String>, help: &'static str) -> Self {
        Self { rule, message: message.into(), help, origin: Origin::caller() }
    }
}

/// When a question is asked, until `build()` makes routes and gates of it.
#[derive(Debug, Clone)]
pub(super) struct Guard {
    /// All must hold.
    pub(super) conditions: Vec<Logic<Test>>,
    /// The title of a yes/no question to ask first.
    pub(super) optional: Option<String>,
    /// Where the step goes on if the question is not asked.
    pub(super) skip: Target,
    /// How many of the conditions are its group's, and where those skip to if that is elsewhere.
    pub(super) outer_skip: Option<(usize, Target)>,
}

impl Default for Guard {
    fn default() -> Self {
        Self {
            conditions: Vec::new(),
            optional: None,
            skip: Next::Continue.into(),
            outer_skip: None,
        }
    }
}

/// What a group brings to its step, besides questions. Its first question carries it.
#[derive(Debug, Clone)]
pub(super) struct GroupNotes {
    /// A route to this id leads to that question.
    pub(super) id: Id,
    pub(super) instructions: Option<String>,
    pub(super) going_on: Vec<Logic<Test>>,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct QuestionNotes {
    pub(super) allowed: Allowed,
    pub(super) renamed_options: Renames<String>,
    pub(super) option_edits: Option<Box<OptionEdits>>,
    pub(super) refusals: Vec<Refusal>,
    pub(super) guard: Option<Box<Guard>>,
    pub(super) group: Option<Box<GroupNotes>>,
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

/// That a question's options were edited, kept until a catalog is built with it.
#[derive(Debug, Clone)]
pub(super) struct OptionEdits {
    /// The options before the first edit, which tell what its copies were.
    pub(super) before: Vec<SelectOption>,
    /// What `build()` does if a gate has lost sight of one of those copies.
    pub(super) level: Level,
    pub(super) origin: Origin,
}

#[derive(Debug, Clone, Default)]
pub(super) struct GateNotes {
    /// The condition in words, as last generated. Texts made from it follow a change; others stay.
    pub(super) wording: Option<String>,
    /// The question that it names has been found.
    pub(super) is_bound: bool,
    /// It came with a group, and reads whichever step that is asked in.
    pub(super) reads_host: bool,
}

impl Question {
    /// Everywhere that it leads, also when it is skipped.
    pub(super) fn targets_mut(&mut self) -> impl Iterator<Item = &mut Target> {
        let skip = self.notes.guard.iter_mut().flat_map(|guard| {
            let Guard { skip, outer_skip, .. } = &mut **guard;
            [skip].into_iter().chain(outer_skip.as_mut().map(|(_, target)| target))
        });
        self.routes.iter_mut().map(|route| &mut route.target).chain([&mut self.default]).chain(skip)
    }

    pub(super) fn guard_mut(&mut self) -> &mut Guard {
        self.notes.guard.get_or_insert_default()
    }

    pub(super) fn conditions(&self) -> &[Logic<Test>] {
        self.notes.guard.as_ref().map_or(&[], |guard| &guard.conditions)
    }

    pub(super) fn conditions_mut(&mut self) -> &mut [Logic<Test>] {
        self.notes.guard.as_mut().map_or(&mut [], |guard| &mut guard.conditions)
    }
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

    pub(super) fn add_all(&mut self, other: Self) {
        self.0 |= other.0;
    }

    pub(super) fn contains(self, rule: Rule) -> bool {
        self.0 & 1 << rule as u32 != 0
    }
}
