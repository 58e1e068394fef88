use cuddler::prelude::*;

/// Address
#[derive(Step)]
struct Address {
    /// A question?
    town: String,
}

/// Street
#[derive(Step)]
struct Street {
    #[cuddler(repeat(max = 100, again = "Another?"))]
    homes: Vec<Address>,
}

/// Intake
#[derive(Step)]
struct Intake {
    #[cuddler(repeat(max = 100, again = "Another?"))]
    streets: Vec<Street>,
}

fn main() {}
