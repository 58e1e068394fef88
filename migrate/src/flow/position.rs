//! Where something stands in a procedure, more finely than by its passage.

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Position {
    pub(super) passage: usize,
    pub(super) phase: Phase,
}

/// In the order in which they come.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Phase {
    /// Where a jump to the passage lands.
    Landing,
    /// The heading and the instructions of a step.
    Opening,
    /// Whether the step applies at all.
    Front,
    /// A condition that the passage starts with.
    Lead,
    /// Just ahead of what the passage asks.
    BeforeItems,
    Items,
    Sentence(usize),
    /// The end of a branch. The one that started last has the lowest number.
    Close(usize),
    /// The confirmation of a step.
    Done,
    /// The end of a branch that is a whole step.
    CloseStep,
    /// A loop's question that was written ahead of the steps it repeats.
    Tail,
}

impl Phase {
    pub(super) fn of(self, passage: usize) -> Position {
        Position { passage, phase: self }
    }
}
