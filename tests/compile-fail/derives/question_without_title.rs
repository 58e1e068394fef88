use cuddler::prelude::*;

/// Intake
#[derive(Step)]
struct Intake {
    notes: String,
}

fn main() {}
