//! Lays fields out as the items that the show-if compiler takes.

use cuddler::__meaning::KnownType;

use super::field::{Field, Kind};
use crate::show_if::{Domain, Formula, Item};

#[derive(Default)]
pub(super) struct Layout {
    /// Their guards have no conditions.
    pub(super) items: Vec<Item>,
    /// The field of each item.
    pub(super) owners: Vec<usize>,
    /// For each field: how many items come before it, and the position of its guard.
    pub(super) starts: Vec<usize>,
    pub(super) guards: Vec<Option<usize>>,
    /// Where groups begin and end.
    pub(super) cuts: Vec<usize>,
}

impl Layout {
    pub(super) fn of(fields: &mut [Field]) -> Self {
        let mut layout = Self { guards: vec![None; fields.len()], ..Self::default() };
        for index in 0..fields.len() {
            layout.starts.push(layout.items.len());
            fields[index].position = layout.place(fields, index);
        }
        layout
    }

    /// The items, each guard with the condition that is given for its position.
    pub(super) fn with_conditions(
        &self,
        mut at: impl FnMut(usize) -> Option<Formula>,
    ) -> Vec<Item> {
        let mut items = self.items.clone();
        for (position, item) in items.iter_mut().enumerate() {
            if let Item::Guard { condition, .. } = item {
                *condition = at(position);
            }
        }
        items
    }

    fn push(&mut self, item: Item, owner: usize) {
        self.items.push(item);
        self.owners.push(owner);
    }

    /// Adds the items of a field, and returns the position after its guard.
    fn place(&mut self, fields: &[Field], index: usize) -> usize {
        let (field, start) = (&fields[index], self.items.len());
        if matches!(field.kind, Kind::Ask(_) | Kind::Begin { .. })
            && (field.relevant.is_some() || field.is_other)
        {
            self.guards[index] = Some(start);
            self.push(Item::Guard { condition: None, end: start + 2 }, index);
        }
        let position = self.items.len();
        match (&field.kind, field.parent) {
            (Kind::Ask(ask), _) => {
                let domain = match ask.answer.known() {
                    KnownType::SelectOne => Domain::One { options: ask.options.all().len() },
                    KnownType::SelectMany => Domain::Many,
                    KnownType::Number | KnownType::Percentage | KnownType::Date => Domain::Ordered,
                    KnownType::ShortText | KnownType::LongText => Domain::Text,
                };
                let is_forced = ask.is_optional && !ask.takes_empty();
                self.push(Item::Ask { domain, is_forced }, index);
            }
            (Kind::Begin { .. }, _) => self.cuts.push(start),
            (Kind::End, Some(group)) if fields[group].position == position => {
                // The group asks nothing, so it needs no guard.
                let start = self.starts[group];
                self.guards[group] = None;
                self.items.truncate(start);
                self.owners.truncate(start);
                self.starts[group..].fill(start);
                while self.cuts.pop_if(|cut| *cut > start).is_some() {}
            }
            (Kind::End, Some(group)) => {
                if fields[group].kind == (Kind::Begin { is_repeat: true }) {
                    self.push(Item::Again { start: fields[group].position }, group);
                }
                let end = self.items.len();
                if let Some(guard) = self.guards[group] {
                    self.items[guard] = Item::Guard { condition: None, end };
                }
                self.cuts.push(end);
            }
            _ => {}
        }
        position
    }
}
