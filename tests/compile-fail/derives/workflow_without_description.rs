use cuddler::prelude::*;

/// Intake
#[derive(Step)]
struct Intake {
    /// A question?
    notes: String,
}

/// A name
#[derive(Workflow)]
#[cuddler(version = "1.0.0")]
struct Flow(Intake);

fn main() {}
