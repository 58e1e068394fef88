use cuddler::prelude::*;

/// A name
///
/// A description.
#[derive(Catalog)]
#[cuddler(version = "1.0.0")]
struct All;

fn main() {}
