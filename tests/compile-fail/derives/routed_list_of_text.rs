use cuddler::prelude::*;

/// Intake
#[derive(Step)]
struct Intake {
    /// A question?
    #[route("other" => notes, _ => complete)]
    answer: Vec<String>,
    /// A question?
    notes: Option<String>,
}

fn main() {}
