use cuddler::prelude::*;

/// Intake
#[derive(Step)]
struct Intake {
    /// A question?
    #[cuddler(output_key = "first-name")]
    name: String,
}

fn main() {}
