use cuddler::prelude::*;

/// Intake
#[derive(Step)]
struct Intake {
    /// A question?
    #[route(u32::MAX.. => notes, _ => complete)]
    seats: u32,
    /// A question?
    notes: Option<String>,
}

fn main() {}
