use cuddler::prelude::*;

#[doc = include_str!("blank.md")]
#[derive(Step)]
struct Intake {
    /// A question?
    notes: String,
}

fn main() {}
