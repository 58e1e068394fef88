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
    #[cuddler(flatten)]
    home: Address,
    /// A question?
    #[cuddler(only_if(home = "x"))]
    notes: Option<String>,
}

fn main() {}
