use cuddler::prelude::*;

/// Intake
#[derive(Step)]
struct Intake {
    /// A question?
    #[route(> 500 => notes, _ => complete)]
    amount: f64,
    /// A question?
    notes: Option<String>,
}

fn main() {}
