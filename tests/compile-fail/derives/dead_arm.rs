use cuddler::prelude::*;

/// Intake
#[derive(Step)]
struct Intake {
    /// A question?
    #[route(5.. => notes, 7..9 => complete, _ => complete)]
    seats: u32,
    /// A question?
    notes: Option<String>,
}

fn main() {}
