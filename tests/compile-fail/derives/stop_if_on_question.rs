use cuddler::prelude::*;

/// Intake
#[derive(Step)]
struct Intake {
    /// A question?
    #[cuddler(stop_if(urgent = true))]
    urgent: bool,
}

fn main() {}
