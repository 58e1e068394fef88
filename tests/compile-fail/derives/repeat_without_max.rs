use cuddler::prelude::*;

/// Address
#[derive(Step)]
struct Address {
    /// A question?
    town: String,
}

/// Intake
#[derive(Step)]
struct Intake {
    #[cuddler(repeat(again = "Another?"))]
    homes: Vec<Address>,
}

fn main() {}
