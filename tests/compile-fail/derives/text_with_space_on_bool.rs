use cuddler::prelude::*;

/// Intake
#[derive(Step)]
struct Intake {
    /// A question?
    #[route("not sure" => notes, _ => complete)]
    answer: bool,
    /// A question?
    notes: Option<String>,
}

fn main() {}
