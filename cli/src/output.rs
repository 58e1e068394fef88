//! Data goes to stdout and messages to stderr. Neither panics on a closed pipe.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use cuddler::check::Color;
use cuddler::{Diagnostic, Error, ErrorKind};
use cuddler_rules::printable;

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
    to_stderr(&format!("{}\n", printable::message(&text.to_string())));
}

/// A message of one line, whatever the names in it hold.
pub(crate) fn line(text: impl Display) {
    message(printable::line(&text.to_string()));
}

pub(crate) fn diagnostics(diagnostics: &[Diagnostic]) {
    to_stderr(&cuddler::check::render(diagnostics, color(&io::stderr())));
}

fn to_stderr(text: &str) {
    // There is nowhere left to report a failure to.
    let _ = io::stderr().write_all(text.as_bytes());
}

pub(crate) fn error(error: &Error) -> Status {
    diagnostics(error.diagnostics());
    message(format_args!("error: {}", error.message()));
    match error.kind() {
        ErrorKind::Usage | ErrorKind::Io => Status::CouldNotRun,
        _ => Status::Rejected,
    }
}

pub(crate) fn color(stream: &impl IsTerminal) -> Color {
    let is_wanted = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    if stream.is_terminal() && is_wanted { Color::Always } else { Color::Never }
}
