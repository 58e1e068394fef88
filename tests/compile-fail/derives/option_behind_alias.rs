use cuddler::prelude::*;

type Notes = Option<String>;

/// Intake
#[derive(Step)]
struct Intake {
    /// A question?
    notes: Notes,
}

fn main() {}
