use cuddler::prelude::*;

/// Intake
#[derive(Step)]
struct Intake {
    /// A question?
    #[route(18446744073709551617 => notes, _ => complete)]
    answer: i128,
    /// A question?
    notes: Option<String>,
}

fn main() {}
