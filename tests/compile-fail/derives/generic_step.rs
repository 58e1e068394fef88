use cuddler::prelude::*;

/// Intake
#[derive(Step)]
struct Intake<T> {
    /// A question?
    notes: T,
}

fn main() {}
