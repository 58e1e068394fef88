//! Where a reader notes what became of each item of its source.

use std::collections::HashMap;
use std::ops::Range;

use crate::markdown_text::one_line;
use crate::report::{Item, Place, Status};

#[derive(Default)]
pub(crate) struct Ledger {
    pub(crate) entries: Vec<Entry>,
    pub(crate) warnings: Vec<String>,
    procedure: Option<usize>,
    part: Option<usize>,
}

/// Why a passage or a cell may not say in the catalog what it says in the source.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Doubt {
    /// The report gives this reason.
    Approximated(String),
    /// A marker gives it too.
    Unresolved(String),
}

/// A line of the report, before there are ids to fill in.
pub(crate) struct Entry {
    pub(crate) item: Item,
    /// The indices that [`Ledger::enter`] was given.
    pub(crate) procedure: Option<usize>,
    pub(crate) part: Option<usize>,
}

impl Ledger {
    /// Says where what is noted from now on went: into the procedure that the reader returns at
    /// this index, and into the step of its item at the index `part`, or else its description.
    pub(crate) fn enter(&mut self, procedure: usize, part: Option<usize>) {
        (self.procedure, self.part) = (Some(procedure), part);
    }

    /// The same, within the procedure that was entered last.
    pub(crate) fn enter_part(&mut self, part: usize) {
        self.part = Some(part);
    }

    /// Follows the items of the entries from `since` on to their new indices.
    pub(crate) fn renumber(&mut self, since: usize, new_indices: &[usize]) {
        for entry in &mut self.entries[since..] {
            entry.part = entry.part.and_then(|part| new_indices.get(part).copied());
        }
    }

    /// Folds each entry after `earlier` into the one of those that is about the same passage.
    pub(crate) fn fold(&mut self, earlier: Range<usize>) {
        let later = self.entries.split_off(earlier.end);
        if later.is_empty() {
            return;
        }
        let key = |entry: &Entry| (entry.item.place.clone(), entry.item.text.clone());
        let known: HashMap<_, _> = earlier.map(|at| (key(&self.entries[at]), at)).collect();
        for entry in later {
            let Some(item) = known.get(&key(&entry)).map(|at| &mut self.entries[*at].item) else {
                self.entries.push(entry);
                continue;
            };
            if item.status == entry.item.status {
                let reasons: Vec<_> =
                    item.reason.take().into_iter().chain(entry.item.reason).collect();
                item.reason = Some(reasons.join("; also, "));
            } else if item.status != Status::Unresolved {
                *item = entry.item;
            }
        }
    }

    /// The item is in the catalog, with its meaning.
    pub(crate) fn mapped(&mut self, place: Place, text: &str) {
        self.note(place, text, Status::Mapped, None);
    }

    /// The item is in the catalog, but the standard cannot say exactly what it means.
    pub(crate) fn approximated(&mut self, place: Place, text: &str, reason: impl Into<String>) {
        self.note(place, text, Status::Approximated, Some(reason.into()));
    }

    /// A person has to decide. Returns the marker to put in the step's instructions.
    #[must_use]
    pub(crate) fn unresolved(
        &mut self,
        place: Place,
        text: &str,
        reason: impl Into<String>,
    ) -> String {
        let reason = reason.into();
        let marker =
            format!("<UNRESOLVED: {}>", one_line(&reason).replace('<', "‹").replace('>', "›"));
        self.note(place, text, Status::Unresolved, Some(reason));
        marker
    }

    /// The worst of the doubts decides, and with none the item is mapped. Returns its marker, if it
    /// needs one.
    #[must_use]
    pub(crate) fn judge(&mut self, place: Place, text: &str, doubts: &[Doubt]) -> Option<String> {
        const MOST_REASONS: usize = 8;
        let (mut approximations, mut open) = (Vec::new(), Vec::new());
        for doubt in doubts {
            let (reasons, reason) = match doubt {
                Doubt::Approximated(reason) => (&mut approximations, reason.as_str()),
                Doubt::Unresolved(reason) => (&mut open, reason.as_str()),
            };
            if reasons.len() < MOST_REASONS && !reasons.contains(&reason) {
                reasons.push(reason);
            }
        }
        if !open.is_empty() {
            return Some(self.unresolved(place, text, open.join("; also, ")));
        }
        if approximations.is_empty() {
            self.mapped(place, text);
        } else {
            self.approximated(place, text, approximations.join("; also, "));
        }
        None
    }

    /// The item is not in the catalog.
    pub(crate) fn dropped(&mut self, place: Place, text: &str, reason: impl Into<String>) {
        self.note(place, text, Status::Dropped, Some(reason.into()));
    }

    /// Something about the source as a whole.
    pub(crate) fn warn(&mut self, warning: impl Into<String>) {
        self.warnings.push(warning.into());
    }

    fn note(&mut self, place: Place, text: &str, status: Status, reason: Option<String>) {
        const EXCERPT_BYTES: usize = 120;
        let end = text.floor_char_boundary(EXCERPT_BYTES);
        let text = one_line(&text[..end]) + if end < text.len() { "…" } else { "" };
        let item = Item { place, text, status, reason, workflow: None, step: None };
        self.entries.push(Entry { item, procedure: self.procedure, part: self.part });
    }
}
