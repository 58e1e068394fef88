use cuddler::prelude::*;

const LEAST: u32 = 300;

/// Intake
#[derive(Step)]
struct Intake {
    /// A question?
    #[cuddler(range = LEAST..)]
    seats: u8,
}

fn main() {}
