use std::fmt;

use crate::place::Place;

/// Why generation failed, and where.
#[derive(Debug, Clone)]
pub struct Error {
    pub(crate) place: Place,
    pub(crate) cause: String,
}

impl Error {
    /// The JSON Pointer of the keyword at fault; empty for a fault of the whole file.
    pub fn pointer(&self) -> &str {
        &self.place.pointer
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.pointer() {
            "" => write!(f, "{}: {}", self.place.file, self.cause),
            pointer => write!(f, "{}#{pointer}: {}", self.place.file, self.cause),
        }
    }
}

impl std::error::Error for Error {}
