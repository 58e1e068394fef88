use cuddler::prelude::*;

/// Intake
#[derive(Step)]
struct Intake {
    /// A question?
    #[route(true => notes)]
    answer: bool,
    /// A question?
    notes: Option<String>,
}

fn main() {}
