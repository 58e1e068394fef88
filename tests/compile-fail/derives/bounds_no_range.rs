use cuddler::prelude::*;

/// Intake
#[derive(Step)]
struct Intake {
    /// A question?
    #[cuddler(range = 10)]
    seats: u32,
}

fn main() {}
