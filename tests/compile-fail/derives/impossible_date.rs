use cuddler::prelude::*;

/// Intake
#[derive(Step)]
struct Intake {
    /// A question?
    #[route("2027-02-29".. => notes, _ => complete)]
    due: Date,
    /// A question?
    notes: Option<String>,
}

fn main() {}
