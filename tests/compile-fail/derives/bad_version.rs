use cuddler::prelude::*;

/// Intake
#[derive(Step)]
struct Intake {
    /// A question?
    notes: String,
}

/// A name
///
/// A description.
#[derive(Workflow)]
#[cuddler(version = "1.0.0-beta")]
struct Flow(Intake);

fn main() {}
