use cuddler::prelude::*;

/// Intake
#[derive(Step)]
struct Intake {
    /// A question?
    #[cuddler(only_if(urgent = true))]
    notes: Option<String>,
    /// A question?
    urgent: bool,
}

fn main() {}
