//! What a model says beside its routes, kept as text.

use crate::ledger::Ledger;
use crate::report::Place;

#[derive(Clone)]
pub(super) struct Note {
    place: Place,
    pub(super) text: String,
    fate: Fate,
}

#[derive(Clone, Copy)]
enum Fate {
    Kept,
    /// The routes say it all, so only the report lists it.
    Routed,
    Approximated(&'static str),
    Unresolved,
}

impl Note {
    pub(super) fn kept(place: Place, text: impl Into<String>) -> Self {
        Self { place, text: text.into(), fate: Fate::Kept }
    }

    pub(super) fn routed(place: Place, text: impl Into<String>) -> Self {
        Self { place, text: text.into(), fate: Fate::Routed }
    }

    pub(super) fn approximated(place: Place, text: impl Into<String>, why: &'static str) -> Self {
        Self { place, text: text.into(), fate: Fate::Approximated(why) }
    }

    pub(super) fn unresolved(place: Place, doubt: impl Into<String>) -> Self {
        Self { place, text: doubt.into(), fate: Fate::Unresolved }
    }

    /// Enters it in the ledger, and returns the text to show.
    pub(super) fn record(&self, ledger: &mut Ledger) -> Option<String> {
        let (place, text) = (self.place.clone(), &self.text);
        match self.fate {
            Fate::Kept | Fate::Routed => ledger.mapped(place, text),
            Fate::Approximated(why) => ledger.approximated(place, text, why),
            Fate::Unresolved => return Some(ledger.unresolved(place, text, text)),
        }
        (!matches!(self.fate, Fate::Routed)).then(|| text.clone())
    }
}
