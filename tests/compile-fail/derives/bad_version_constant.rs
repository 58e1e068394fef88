use cuddler::prelude::*;

const VERSION: &str = "2";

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
#[cuddler(version = VERSION)]
struct Flow(Intake);

fn main() {}
