use cuddler::prelude::*;

/// Intake
#[derive(Step)]
struct Intake {
    /// A question?
    #[route(1.. if true => notes, _ => complete)]
    seats: u32,
    /// A question?
    notes: Option<String>,
}

fn main() {}
