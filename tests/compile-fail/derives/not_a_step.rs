use cuddler::prelude::*;

struct Intake;

/// A name
///
/// A description.
#[derive(Workflow)]
#[cuddler(version = "1.0.0")]
struct Flow(Intake);

/// A name
///
/// A description.
#[derive(Catalog)]
#[cuddler(version = "1.0.0")]
struct All(Flow);

fn main() {}
