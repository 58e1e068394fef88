use cuddler::prelude::*;

/// Intake
#[derive(Step)]
struct Intake {
    /// A question?
    #[cuddler(for_ai = " ")]
    notes: String,
}

fn main() {}
