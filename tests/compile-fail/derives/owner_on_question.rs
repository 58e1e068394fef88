use cuddler::prelude::*;

/// Intake
#[derive(Step)]
struct Intake {
    /// A question?
    #[cuddler(owner = "Desk")]
    notes: String,
}

fn main() {}
