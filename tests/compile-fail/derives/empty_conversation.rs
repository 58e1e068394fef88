use cuddler::prelude::*;

/// Intake
#[derive(Step)]
struct Intake {
    /// A question?
    #[cuddler(conversation())]
    notes: String,
}

fn main() {}
