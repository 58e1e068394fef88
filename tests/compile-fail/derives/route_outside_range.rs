use cuddler::prelude::*;

/// Intake
#[derive(Step)]
struct Intake {
    /// A question?
    #[cuddler(range = 1..=10)]
    #[route(20.. => notes, _ => complete)]
    seats: u32,
    /// A question?
    notes: Option<String>,
}

fn main() {}
