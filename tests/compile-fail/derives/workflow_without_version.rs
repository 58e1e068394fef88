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
struct Flow(Intake);

fn main() {}
