//! What every reader returns.

use cuddler::builder::StepBuilder;

use crate::report::Place;

/// One workflow of a source.
pub(crate) struct Procedure {
    /// Tells it from the other procedures of its source, or is the id that its source declares.
    /// Without one, the id comes from the file's name.
    pub(crate) id: Option<String>,
    /// If blank, the file's name is used.
    pub(crate) name: String,
    /// If blank, it says which file it came from.
    pub(crate) description: String,
    pub(crate) steps: Vec<StepBuilder>,
    /// The name of its catalog, if the source decides that.
    pub(crate) catalog: Option<String>,
}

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
    pub(crate) fn past_limit(limit: &str) -> Self {
        Self::new(format!("the file is past the limit of {limit}"), "split it into smaller files")
    }
}
