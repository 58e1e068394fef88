use cuddler::prelude::*;

/// Intake
#[derive(Step)]
struct Intake {
    /// A question?
    #[cuddler(optional = "Any notes?")]
    notes: String,
}

fn main() {}
