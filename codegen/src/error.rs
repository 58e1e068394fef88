use std::fmt;

/// Why generation failed, and where.
#[derive(Debug, Clone)]
pub struct Error {
    pub(crate) file: String,
    pub(crate) pointer: String,
    pub(crate) cause: String,
}

impl Error {
    /// The JSON Pointer of the keyword at fault; empty for a fault of the whole file.
    pub fn pointer(&self) -> &str {
        &self.pointer
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.pointer() {
            "" => write!(f, "{}: {}", self.file, self.cause),
            pointer => write!(f, "{}#{pointer}: {}", self.file, self.cause),
        }
    }
}

impl std::error::Error for Error {}
