use cuddler::prelude::*;

/// Intake
#[derive(Step)]
struct Intake {
    /// A question?
    #[route(Percentage::MAX => notes, _ => complete)]
    answer: Percentage,
    /// A question?
    notes: Option<String>,
}

fn main() {}
