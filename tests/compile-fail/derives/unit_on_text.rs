use cuddler::prelude::*;

/// Intake
#[derive(Step)]
struct Intake {
    /// A question?
    #[cuddler(unit = "kg")]
    notes: String,
}

fn main() {}
