//! Who does a step and by when, as the first lines of its instructions.

use crate::Step;

const OWNER: &str = "Owner: ";
const DUE: &str = "Due: ";

/// Instructions, with their first lines taken apart.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Assignment<'a> {
    pub(crate) owner: Option<&'a str>,
    pub(crate) due: Option<&'a str>,
    pub(crate) rest: Option<&'a str>,
}

/// # Who and when
impl Step {
    /// Who does the step: what follows `Owner: ` on the first line of its instructions.
    pub fn owner(&self) -> Option<&str> {
        self.assignment().owner
    }

    /// By when the step is done: what follows `Due: ` on the line after the owner's, or on the
    /// first.
    pub fn due(&self) -> Option<&str> {
        self.assignment().due
    }

    pub(crate) fn assignment(&self) -> Assignment<'_> {
        self.instructions().map(Assignment::read).unwrap_or_default()
    }
}

impl<'a> Assignment<'a> {
    /// The lines count only as a paragraph of their own, so that [`write`](Self::write) gives the
    /// same text back.
    pub(crate) fn read(instructions: &'a str) -> Self {
        let (head, rest) = match instructions.split_once("\n\n") {
            Some((head, rest)) => (head, Some(rest)),
            None => (instructions, None),
        };
        let mut lines = head.split('\n').peekable();
        let mut take = |label: &str| {
            let line = lines.next_if(|line| line.len() > label.len() && line.starts_with(label))?;
            Some(&line[label.len()..])
        };
        let (owner, due) = (take(OWNER), take(DUE));
        match lines.next() {
            None => Self { owner, due, rest },
            Some(_) => Self { rest: Some(instructions), ..Self::default() },
        }
    }

    pub(crate) fn write(self) -> Option<String> {
        let head = match (self.owner, self.due) {
            (Some(owner), Some(due)) => format!("{OWNER}{owner}\n{DUE}{due}"),
            (Some(owner), None) => format!("{OWNER}{owner}"),
            (None, Some(due)) => format!("{DUE}{due}"),
            (None, None) => return self.rest.map(String::from),
        };
        Some(match self.rest {
            Some(rest) => format!("{head}\n\n{rest}"),
            None => head,
        })
    }
}
