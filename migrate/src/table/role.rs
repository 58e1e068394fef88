use std::fmt;
use std::str::FromStr;

use cuddler::{Error, ErrorKind};

/// What a column means.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Role {
    /// Splits the rows into workflows.
    Workflow,
    /// Groups the rows into steps.
    Section,
    /// The number or key that routes name a row by.
    Id,
    /// Something to do. Outside a section, each row is a step.
    Step,
    /// Something to ask or check.
    Question,
    /// The type of the answer.
    Type,
    /// The answers to choose from.
    Options,
    /// Where a yes leads.
    IfYes,
    /// Where a no leads.
    IfNo,
    /// Where the row leads otherwise.
    Next,
    /// Only text, whatever its header suggests.
    Notes,
}

impl Role {
    /// Every role.
    pub const ALL: &[Self] = &[
        Self::Workflow,
        Self::Section,
        Self::Id,
        Self::Step,
        Self::Question,
        Self::Type,
        Self::Options,
        Self::IfYes,
        Self::IfNo,
        Self::Next,
        Self::Notes,
    ];

    /// Its name in `--column`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Workflow => "workflow",
            Self::Section => "section",
            Self::Id => "id",
            Self::Step => "step",
            Self::Question => "question",
            Self::Type => "type",
            Self::Options => "options",
            Self::IfYes => "if-yes",
            Self::IfNo => "if-no",
            Self::Next => "next",
            Self::Notes => "notes",
        }
    }
}

impl FromStr for Role {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let letters = |text: &str| text.replace(|c: char| !c.is_alphanumeric(), "").to_lowercase();
        let found = Self::ALL.iter().find(|role| letters(role.as_str()) == letters(name));
        found.copied().ok_or_else(|| {
            let all: Vec<&str> = Self::ALL.iter().map(|role| role.as_str()).collect();
            let message =
                format!("{name:?} is no role of a column; expected one of {}", all.join(", "));
            Error::new(ErrorKind::Usage, message)
        })
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}
