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
#[cuddler(version = "1.0.0")]
struct Flow(Intake);

/// A name
///
/// A description.
#[derive(Workflow)]
#[cuddler(id = "flow", version = "1.0.0")]
struct Other(Intake);

/// A name
///
/// A description.
#[derive(Catalog)]
#[cuddler(version = "1.0.0")]
struct All(Flow, Other);

fn main() {}
