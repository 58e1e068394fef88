use cuddler::prelude::*;

/// Intake
#[derive(Step)]
struct Intake<T> {
    /// A question?
    answer: T,
}

/// A name
///
/// A description.
#[derive(Workflow)]
#[cuddler(version = "1.0.0")]
struct Flow(Intake<bool>);

fn main() {}
