use cuddler::prelude::*;

const MOST: u32 = 5;

/// Intake
#[derive(Step)]
struct Intake {
    /// A question?
    #[cuddler(range = 10..=MOST)]
    seats: u32,
}

fn main() {}
