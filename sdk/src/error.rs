use std::path::Path;
use std::{fmt, io};

use cuddler_rules::printable;

use crate::Diagnostic;

/// Anything that can go wrong in this crate.
///
/// `Debug` prints the same text as `Display`, so an error returned from `main` reads well.
/// Control characters in it are escaped, so it is safe to print.
///
/// ```
#[doc = crate::examples::set_up!(step)]
/// let error = review.title("").build().unwrap_err();
/// assert_eq!(error.kind(), cuddler::ErrorKind::Invalid);
/// assert_eq!(error.diagnostics().len(), 1);
/// ```
pub struct Error(Box<Inner>);

struct Inner {
    kind: ErrorKind,
    message: String,
    diagnostics: Vec<Diagnostic>,
    io: Option<io::Error>,
    source: Option<Cause>,
}

/// An error from a user's own code.
pub(crate) type Cause = Box<dyn std::error::Error + Send + Sync>;

/// The broad cause of an [`Error`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input breaks a rule or is past a limit.
    Invalid,
    /// Going on would overwrite someone's work, or change what is published.
    Refused,
    /// The files on disk are not the ones that would be written.
    Drift,
    /// The request cannot be carried out as made: it names nothing to work on, or a setting is
    /// malformed.
    Usage,
    /// A file could not be found, read or written, or another program failed.
    Io,
}

impl Error {
    /// An error of your own, for a script that returns this type from `main`.
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        let message = printable::message(&message.into());
        Self(Box::new(Inner { kind, message, diagnostics: Vec::new(), io: None, source: None }))
    }

    /// Sets the diagnostics, which are printed after the message.
    ///
    /// ```
    #[doc = crate::examples::set_up!(step)]
    /// use cuddler::{Diagnostic, Error, ErrorKind};
    ///
    /// let fault = Diagnostic::error("step-owner", review.build()?.origin(), "it has no owner");
    /// let error = Error::new(ErrorKind::Invalid, "a rule is broken").with_diagnostics(vec![fault]);
    /// assert!(error.to_string().contains("error[step-owner]: it has no owner"));
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    #[must_use]
    pub fn with_diagnostics(mut self, diagnostics: Vec<Diagnostic>) -> Self {
        self.0.diagnostics = diagnostics;
        self
    }

    /// The error's broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// What went wrong, without the diagnostics.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// Every broken rule, if that is the cause.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.0.diagnostics
    }

    /// The error from the operating system, if that is the cause.
    pub fn io_error(&self) -> Option<&io::Error> {
        self.0.io.as_ref()
    }

    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, message)
    }

    #[cfg(any(feature = "check", feature = "run"))]
    pub(crate) fn usage(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Usage, message)
    }

    pub(crate) fn refused(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Refused, message)
    }

    #[cfg(feature = "run")]
    pub(crate) fn with_source(mut self, source: Option<Cause>) -> Self {
        self.0.source = source;
        self
    }

    /// For `map_err`: says what was being done, and to which file.
    #[doc(hidden)]
    pub fn io<'a>(verb: &'a str, path: &'a Path) -> impl FnOnce(io::Error) -> Self + 'a {
        move |cause| {
            let message = format!("cannot {verb} {}: {cause}", path.display());
            let mut error = Self::new(ErrorKind::Io, printable::line(&message));
            error.0.io = Some(cause);
            error
        }
    }
}

impl From<io::Error> for Error {
    fn from(cause: io::Error) -> Self {
        let mut error = Self::new(ErrorKind::Io, cause.to_string());
        error.0.io = Some(cause);
        error
    }
}

/// How many diagnostics are printed for people.
pub(crate) const MOST_SHOWN: usize = 200;

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.message)?;
        for diagnostic in self.diagnostics().iter().take(MOST_SHOWN) {
            write!(f, "\n\n{diagnostic}")?;
        }
        match self.diagnostics().len().saturating_sub(MOST_SHOWN) {
            0 => Ok(()),
            more => write!(f, "\n\n… and {more} more"),
        }
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(self.0.source.as_deref()?)
    }
}

/// `1 file`, `2 files`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
