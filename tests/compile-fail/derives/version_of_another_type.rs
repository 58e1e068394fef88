use cuddler::prelude::*;

const VERSION: u32 = 1;

/// Intake
#[derive(Step)]
struct Intake {
    /// A question?
    answer: bool,
}

/// A name
///
/// A description.
#[derive(Workflow)]
#[cuddler(version = VERSION)]
struct Flow(Intake);

fn main() {}
