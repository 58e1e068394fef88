use cuddler_rules::printable;

use crate::report::Place;

/// Why a source cannot be imported.
#[derive(Debug)]
pub(crate) struct Refusal {
    pub(crate) place: Option<Place>,
    pub(crate) cause: String,
    /// What to do about it.
    pub(crate) help: String,
}

impl Refusal {
    pub(crate) fn new(cause: impl Into<String>, help: impl Into<String>) -> Self {
        Self { place: None, cause: cause.into(), help: help.into() }
    }

    pub(crate) fn at(self, place: Place) -> Self {
        Self { place: Some(place), ..self }
    }

    pub(crate) fn damaged(cause: impl std::fmt::Display) -> Self {
        Self::new(
            format!("the file is damaged: {cause}"),
            "open it in the program that made it, and save it again",
        )
    }

    /// `limit` is such as `256 MiB`.
    pub(crate) fn past_limit(limit: impl std::fmt::Display) -> Self {
        Self::new(format!("the file is past the limit of {limit}"), "split it into smaller files")
    }

    pub(crate) fn encrypted() -> Self {
        Self::new("the file is encrypted", "open it with its password, and save a copy without one")
    }

    /// All of it, for the user.
    pub(crate) fn message(self, path: &str) -> String {
        let place = self.place.map(|place| format!(", {place}")).unwrap_or_default();
        let problem = format!("{path}{place}: {}", self.cause);
        format!("{}\n  help: {}", printable::line(&problem), printable::line(&self.help))
    }
}
