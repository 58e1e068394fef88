use cuddler::prelude::*;

const MOST: u32 = 5;

/// Intake
#[derive(Step)]
struct Intake {
    /// A question?
    #[route(MOST => notes, _ => complete)]
    seats: u32,
    /// A question?
    notes: Option<String>,
}

fn main() {}
