use cuddler::prelude::*;

#[doc = concat!("Some ", "text")]
#[derive(Step)]
#[cuddler(title = "Intake")]
struct Intake {
    /// A question?
    answer: bool,
}

fn main() {}
