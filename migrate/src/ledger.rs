//! Where a reader notes what became of each item of its source.

use cuddler::Id;

use crate::markdown_text::one_line;
use crate::report::{Item, Place, Status};

#[derive(Default)]
pub(crate) struct Ledger {
    /// Each with the index of its procedure.
    pub(crate) items: Vec<(Option<usize>, Item)>,
    pub(crate) warnings: Vec<String>,
    procedure: Option<usize>,
    step: Option<Id>,
}

impl Ledger {
    /// Says where the items noted from now on went: into the procedure that the reader returns at
    /// this index, and into this step of it or else its description.
    pub(crate) fn enter(&mut self, procedure: usize, step: Option<&Id>) {
        (self.procedure, self.step) = (Some(procedure), step.cloned());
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
        self.items.push((
            self.procedure,
            Item { place, text, status, reason, workflow: None, step: self.step.clone() },
        ));
    }
}
