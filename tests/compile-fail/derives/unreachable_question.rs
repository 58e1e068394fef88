use cuddler::prelude::*;

/// Intake
#[derive(Step)]
struct Intake {
    /// A question?
    #[route(_ => complete)]
    name: String,
    /// A question?
    seats: u32,
    /// A question?
    notes: String,
}

fn main() {}
