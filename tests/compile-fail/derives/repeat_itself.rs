use cuddler::prelude::*;

/// Intake
#[derive(Step)]
struct Intake {
    /// A question?
    notes: String,
    #[cuddler(repeat(max = 3, again = "Another?"))]
    more: Vec<Intake>,
}

fn main() {}
