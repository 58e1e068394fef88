//! Data goes to stdout and messages to stderr. Neither panics on a closed pipe.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use cuddler::{Error, ErrorKind};

/// The exit status.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    Fine = 0,
    /// The input is invalid, differs, or was refused.
    Rejected = 1,
    CouldNotRun = 2,
}

impl Status {
    pub(crate) fn fine_if(is_fine: bool) -> Self {
        if is_fine { Self::Fine } else { Self::Rejected }
    }
}

pub(crate) fn data(text: impl AsRef<str>) -> Result<(), Error> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(text.as_ref().as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::new(ErrorKind::Io, format!("cannot write the output: {error}")))
        }
        _ => Ok(()),
    }
}

pub(crate) fn message(text: impl Display) {
    // There is nowhere left to report a failure to.
    let _ = writeln!(io::stderr().lock(), "{text}");
}

pub(crate) fn error(error: &Error) -> Status {
    let diagnostics = cuddler::check::render(error.diagnostics(), has_colour(&io::stderr()));
    message(format_args!("{diagnostics}error: {}", error.message()));
    if error.kind() == ErrorKind::Io { Status::CouldNotRun } else { Status::Rejected }
}

pub(crate) fn has_colour(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}
