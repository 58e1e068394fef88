use cuddler::prelude::*;

/// Intake
#[derive(Step)]
struct Intake {
    /// A question?
    #[route(_ => notes, 5.. => complete)]
    seats: u32,
    /// A question?
    notes: String,
}

fn main() {}
