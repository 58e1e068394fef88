use cuddler::prelude::*;

#[derive(Step)]
struct Intake {
    /// A question?
    notes: String,
}

fn main() {}
