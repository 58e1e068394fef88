use cuddler::prelude::*;

/// Intake
#[derive(Step)]
struct Intake {}

fn main() {}
