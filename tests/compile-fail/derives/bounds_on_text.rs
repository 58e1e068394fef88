use cuddler::prelude::*;

/// Intake
#[derive(Step)]
struct Intake {
    /// A question?
    #[cuddler(range = 1..=10)]
    notes: String,
}

fn main() {}
