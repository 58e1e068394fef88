//! Pairs the link events of one process or sub-process.

use std::collections::HashMap;

use super::element::{Element, Index, non_empty};
use super::events;

/// The vertices of the catching events.
#[derive(Default)]
pub(super) struct Links<'a> {
    /// By the id of the event or of its definition.
    by_id: HashMap<&'a str, usize>,
    /// By the id of a definition that they name as their source.
    by_source: HashMap<&'a str, usize>,
    /// A name that two of them share finds neither.
    by_name: HashMap<String, Option<usize>>,
}

#[derive(Clone, Copy)]
pub(super) struct Link<'a> {
    event: Element<'a>,
    definition: Element<'a>,
}

impl<'a> Link<'a> {
    pub(super) fn of(event: Element<'a>, index: &Index<'a>) -> Option<Self> {
        Some(Self { event, definition: events::definition(event, "link", index)? })
    }

    pub(super) fn name(self) -> String {
        non_empty(self.definition.name()).unwrap_or_else(|| self.event.name())
    }

    fn ids(self) -> impl Iterator<Item = &'a str> {
        [self.definition.id(), self.event.id()].into_iter().filter(|id| !id.is_empty())
    }
}

impl<'a> Links<'a> {
    pub(super) fn add_catcher(&mut self, link: Link<'a>, vertex: usize) {
        self.by_id.extend(link.ids().map(|id| (id, vertex)));
        self.by_source.extend(link.definition.children("source").map(|id| (id.referred(), vertex)));
        self.by_name.entry(link.name()).and_modify(|shared| *shared = None).or_insert(Some(vertex));
    }

    /// A reference at either end wins over the name.
    pub(super) fn catcher_of(&self, link: Link<'a>) -> Option<usize> {
        let target =
            link.definition.children("target").find_map(|id| self.by_id.get(id.referred()));
        let referred = target.or_else(|| link.ids().find_map(|id| self.by_source.get(id)));
        referred.copied().or_else(|| *self.by_name.get(&link.name())?)
    }
}
