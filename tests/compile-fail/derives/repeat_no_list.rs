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
    #[cuddler(repeat(max = 3, again = "Another?"))]
    home: Address,
}

fn main() {}
