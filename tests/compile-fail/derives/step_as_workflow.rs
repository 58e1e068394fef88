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
#[derive(Catalog)]
#[cuddler(version = "1.0.0")]
struct All(Intake);

fn main() {}
