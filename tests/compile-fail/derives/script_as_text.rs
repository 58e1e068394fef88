use cuddler::prelude::*;

/// Intake
#[derive(Step)]
#[cuddler(script = "run.ps1")]
struct Intake {
    /// A question?
    notes: String,
}

fn main() {}
