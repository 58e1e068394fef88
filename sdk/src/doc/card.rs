//! One box of a flow: a step in the overview, or a question in a step.

use super::line::Line;

/// Boxes stand in a column, and an exit leads to one by its index.
pub(super) struct Card {
    pub(super) kind: Kind,
    /// Conditions on the way in. The exit of one is taken if it fails.
    pub(super) guards: Vec<Strip>,
    /// Its name in a Mermaid diagram.
    pub(super) name: String,
    /// Its heading and what stands under that, as blocks of the page.
    pub(super) head: String,
    /// The ways on that need words.
    pub(super) ways: Vec<Strip>,
    /// Whether it also leads to the next box, without a word.
    pub(super) goes_on: bool,
    /// Blocks that would push the ways out of sight.
    pub(super) tail: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Step,
    Question,
    /// A fork that earlier answers decide.
    Check,
    /// The start or the end.
    Terminal,
}

/// A line across a box.
pub(super) struct Strip {
    pub(super) line: Line,
    /// What stands for the line in a Mermaid diagram.
    pub(super) label: String,
    pub(super) exit: Option<usize>,
}

impl Card {
    pub(super) fn new(kind: Kind, name: String, head: String) -> Self {
        let (guards, ways, tail) = Default::default();
        Self { kind, guards, name, head, ways, goes_on: false, tail }
    }

    pub(super) fn terminal(name: &str) -> Self {
        Self::new(Kind::Terminal, name.into(), name.into())
    }
}

impl Strip {
    /// One that leads nowhere.
    pub(super) fn note(line: Line) -> Self {
        Self { line, label: String::new(), exit: None }
    }
}
