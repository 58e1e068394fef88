use cuddler::prelude::*;

type Share = Percentage;

/// Intake
#[derive(Step)]
struct Intake {
    /// A question?
    #[route(150.0.. => notes, _ => complete)]
    share: Share,
    /// A question?
    notes: Option<String>,
}

fn main() {}
