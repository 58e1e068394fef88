use cuddler::prelude::*;

/// Intake
#[derive(Step)]
#[cuddler(summary = String::new())]
struct Intake {
    /// A question?
    notes: String,
}

fn main() {}
