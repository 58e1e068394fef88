use cuddler::prelude::*;

/// Intake
#[derive(Step)]
struct Intake {
    #[cuddler(flatten)]
    home: String,
}

fn main() {}
