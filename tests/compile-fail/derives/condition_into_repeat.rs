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
    homes: Vec<Address>,
    /// A question?
    #[cuddler(only_if(homes.town = "x"))]
    notes: Option<String>,
}

fn main() {}
