use cuddler::prelude::*;

/// Intake
#[derive(Step)]
struct Intake {
    /// A question?
    #[route(150.0.. => notes, _ => complete)]
    share: Percentage,
    /// A question?
    notes: Option<String>,
}

fn main() {}
