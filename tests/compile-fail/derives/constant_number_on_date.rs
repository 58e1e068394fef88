use cuddler::prelude::*;

const MOST: u32 = 5;

/// Intake
#[derive(Step)]
struct Intake {
    /// A question?
    #[cuddler(range = ..=MOST)]
    day: Date,
}

fn main() {}
