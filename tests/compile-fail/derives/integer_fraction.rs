use cuddler::prelude::*;

/// Intake
#[derive(Step)]
struct Intake {
    /// A question?
    #[route(0.5 => notes, _ => complete)]
    answer: u8,
    /// A question?
    notes: Option<String>,
}

fn main() {}
