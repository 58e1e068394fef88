use cuddler::prelude::*;

/// Intake
#[derive(Step)]
#[cuddler(sumary = "Short.")]
struct Intake {
    /// A question?
    notes: String,
}

fn main() {}
