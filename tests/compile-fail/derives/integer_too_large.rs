use cuddler::prelude::*;

/// Intake
#[derive(Step)]
struct Intake {
    /// A question?
    #[route(1..=300 => notes, _ => complete)]
    answer: u8,
    /// A question?
    notes: Option<String>,
}

fn main() {}
