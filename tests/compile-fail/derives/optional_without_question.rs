use cuddler::prelude::*;

/// Intake
#[derive(Step)]
struct Intake {
    /// A question?
    #[cuddler(optional)]
    notes: Option<String>,
}

fn main() {}
