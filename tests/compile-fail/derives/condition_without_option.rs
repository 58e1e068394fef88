use cuddler::prelude::*;

/// Intake
#[derive(Step)]
struct Intake {
    /// A question?
    urgent: bool,
    /// A question?
    #[cuddler(only_if(urgent = true))]
    notes: String,
}

fn main() {}
