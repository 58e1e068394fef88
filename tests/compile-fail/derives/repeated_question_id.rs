use cuddler::prelude::*;

/// Intake
#[derive(Step)]
struct Intake {
    /// A question?
    name: String,
    /// A question?
    #[cuddler(id = "name")]
    alias: String,
}

fn main() {}
