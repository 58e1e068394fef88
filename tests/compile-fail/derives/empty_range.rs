use cuddler::prelude::*;

/// Intake
#[derive(Step)]
struct Intake {
    /// A question?
    #[route(9..3 => notes, _ => complete)]
    seats: u32,
    /// A question?
    notes: Option<String>,
}

fn main() {}
