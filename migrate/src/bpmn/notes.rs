//! What a model says beside its routes, kept as text.

use super::unread::Unread;
use crate::ledger::{Doubt, Ledger};
use crate::report::Place;

#[derive(Clone)]
pub(crate) struct Note {
    place: Place,
    pub(super) text: String,
    fate: Fate,
    /// Otherwise only the report lists it.
    is_shown: bool,
}

#[derive(Clone, Copy)]
enum Fate {
    Kept,
    Approximated(&'static str),
    Unresolved,
}

impl Note {
    pub(crate) fn kept(place: Place, text: impl Into<String>) -> Self {
        Self { place, text: text.into(), fate: Fate::Kept, is_shown: true }
    }

    /// The questions and routes say it all.
    pub(crate) fn routed(place: Place, text: impl Into<String>) -> Self {
        Self::kept(place, text).for_report_only()
    }

    pub(crate) fn approximated(place: Place, text: impl Into<String>, why: &'static str) -> Self {
        Self { fate: Fate::Approximated(why), ..Self::kept(place, text) }
    }

    pub(crate) fn unresolved(place: Place, doubt: impl Into<String>) -> Self {
        Self { fate: Fate::Unresolved, ..Self::kept(place, doubt) }
    }

    pub(super) fn for_report_only(self) -> Self {
        Self { is_shown: false, ..self }
    }

    /// Enters it in the ledger, and returns the text to show.
    pub(super) fn record(&self, ledger: &mut Ledger, unread: &mut Unread) -> Option<String> {
        let mut doubts = Vec::new();
        match self.fate {
            Fate::Kept => {}
            Fate::Approximated(why) => doubts.push(Doubt::Approximated(why.into())),
            Fate::Unresolved => {
                return Some(ledger.unresolved(self.place.clone(), &self.text, &self.text));
            }
        }
        doubts.extend(unread.take(&self.place));
        let marker = ledger.judge(self.place.clone(), &self.text, &doubts);
        marker.or_else(|| self.is_shown.then(|| self.text.clone()))
    }
}
