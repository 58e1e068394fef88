//! Finds a repeated key while an object is parsed, nearly always without comparing any.

use std::borrow::Cow;
use std::collections::HashSet;

use super::{Slot, UNUSUAL, escape};

/// The keys of one open object.
pub(super) struct Keys<'a> {
    /// One bit for each key so far. Equal keys set the same bit.
    marks: u64,
    /// The keys before the slot `unseen`. It is filled only when a bit is set twice.
    seen: Option<HashSet<Cow<'a, str>>>,
    unseen: usize,
}

impl<'a> Keys<'a> {
    #[inline]
    pub(super) fn starting_at(slot: usize) -> Self {
        Self { marks: 0, seen: None, unseen: slot }
    }

    /// Takes note of the key in the last slot, and tells whether the object has it already.
    #[inline]
    pub(super) fn repeats(&mut self, text: &'a str, slots: &[Slot]) -> bool {
        let slot = slots[slots.len() - 1];
        let mark = match slot.end & UNUSUAL {
            0 => mark(&text.as_bytes()[slot.content()]),
            _ => mark(canonical(text, slot).as_bytes()),
        };
        let is_marked = self.marks & mark != 0;
        self.marks |= mark;
        is_marked && self.compare(text, slots)
    }

    #[cold]
    fn compare(&mut self, text: &'a str, slots: &[Slot]) -> bool {
        let (seen, last) = (self.seen.get_or_insert_default(), slots.len() - 1);
        while self.unseen < last {
            seen.insert(canonical(text, slots[self.unseen]));
            let value = slots[self.unseen + 1];
            self.unseen =
                if value.is_container(text) { value.end as usize } else { self.unseen + 2 };
        }
        seen.contains(&canonical(text, slots[last]))
    }
}

/// With these factors, no two keys of an object in our schemas share a bit.
#[inline]
fn mark(key: &[u8]) -> u64 {
    let [first, last] = [key.first(), key.last()].map(|byte| byte.map_or(0, |&b| usize::from(b)));
    1 << ((key.len() * 5 + first + last * 6) % 64)
}

/// A key as canonical form spells it, so that `"a"` and `"\u0061"` are one key.
pub(super) fn canonical(text: &str, key: Slot) -> Cow<'_, str> {
    if key.end & UNUSUAL == 0 {
        return text[key.content()].into();
    }
    let mut respelled = String::new();
    escape::respell(&text[key.content()], &mut respelled);
    respelled.into()
}
