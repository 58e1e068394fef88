//! Line editing at `run`'s prompts, when a person sits at a terminal.

use std::io::{self, IsTerminal};

use rustyline::error::ReadlineError;
use rustyline::{Behavior, Config, DefaultEditor};

/// What a shell reports for a program that Ctrl-C has ended.
const INTERRUPTED: i32 = 130;

pub(crate) struct LineEditor {
    editor: DefaultEditor,
    #[cfg(unix)]
    _diversion: StdoutDiversion,
}

impl LineEditor {
    /// `None` unless both the answers and the questions go through a terminal.
    pub(crate) fn open() -> Option<Self> {
        if !io::stdin().is_terminal() || !io::stderr().is_terminal() {
            return None;
        }
        // The editor draws on stdout, which is for the answers alone. On Windows it can open the
        // console instead. On Unix that would be `/dev/tty`, which need not be the terminal on stdin.
        #[cfg(unix)]
        let diversion = StdoutDiversion::to_stderr().ok()?;
        let behavior = if cfg!(unix) { Behavior::Stdio } else { Behavior::PreferTerm };
        let config = Config::builder().behavior(behavior).bracketed_paste(true).build();
        Some(Self {
            editor: DefaultEditor::with_config(config).ok()?,
            #[cfg(unix)]
            _diversion: diversion,
        })
    }

    /// What was entered, or `None` after Ctrl-D.
    pub(crate) fn read_line(&mut self, prompt: &str) -> io::Result<Option<String>> {
        match self.editor.readline(prompt) {
            Ok(entry) => Ok(Some(entry)),
            Err(ReadlineError::Eof) => Ok(None),
            // The editor has restored the terminal, and a journal already has every answer.
            Err(ReadlineError::Interrupted) => std::process::exit(INTERRUPTED),
            Err(ReadlineError::Io(error)) => Err(error),
            Err(other) => Err(io::Error::other(other)),
        }
    }
}

/// Sends stdout to where stderr goes, until it is dropped.
#[cfg(unix)]
struct StdoutDiversion {
    original: std::os::fd::OwnedFd,
}

#[cfg(unix)]
impl StdoutDiversion {
    fn to_stderr() -> io::Result<Self> {
        let original = rustix::stdio::stdout().try_clone_to_owned()?;
        rustix::stdio::dup2_stdout(io::stderr())?;
        Ok(Self { original })
    }
}

#[cfg(unix)]
impl Drop for StdoutDiversion {
    fn drop(&mut self) {
        // Both descriptors are open, so this cannot fail.
        let _ = rustix::stdio::dup2_stdout(&self.original);
    }
}
