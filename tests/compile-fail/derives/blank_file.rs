use cuddler::prelude::*;

/// Intake
#[derive(Step)]
#[cuddler(instructions = include_str!("blank.md"))]
struct Intake {
    /// A question?
    notes: String,
}

fn main() {}
