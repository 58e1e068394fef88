use cuddler::prelude::*;

/// Address
#[derive(Step)]
struct Address {
    /// A question?
    #[cuddler(output_key = "Town")]
    place: String,
    /// A question?
    town: String,
}

/// Intake
#[derive(Step)]
struct Intake {
    #[cuddler(flatten)]
    home: Address,
}

fn main() {}
