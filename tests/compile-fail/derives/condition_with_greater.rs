use cuddler::prelude::*;

/// Intake
#[derive(Step)]
struct Intake {
    /// A question?
    urgent: bool,
    /// A question?
    seats: u32,
    /// A question?
    #[cuddler(only_if(seats > 500))]
    notes: Option<String>,
}

fn main() {}
