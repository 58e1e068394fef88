use cuddler::prelude::*;

/// A name
///
/// A description.
#[derive(Workflow)]
#[cuddler(version = "1.0.0")]
struct Flow;

fn main() {}
