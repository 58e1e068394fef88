use cuddler::prelude::*;

/// Round
#[derive(Step)]
struct Round {
    /// A question?
    again: bool,
}

/// Intake
#[derive(Step)]
struct Intake {
    #[cuddler(repeat(max = 3, again = "Another?"))]
    rounds: Vec<Round>,
}

fn main() {}
