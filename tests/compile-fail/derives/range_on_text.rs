use cuddler::prelude::*;

/// Intake
#[derive(Step)]
struct Intake {
    /// A question?
    #[route("a".."m" => notes, _ => complete)]
    name: String,
    /// A question?
    notes: Option<String>,
}

fn main() {}
