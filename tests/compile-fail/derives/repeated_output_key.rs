use cuddler::prelude::*;

/// Intake
#[derive(Step)]
struct Intake {
    /// A question?
    name: String,
    /// A question?
    #[cuddler(output_key = "name")]
    alias: String,
}

fn main() {}
