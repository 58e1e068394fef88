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
    /// A question?
    #[cuddler(output_key = "homeTown")]
    birthplace: String,
    #[cuddler(flatten)]
    home: Address,
}

fn main() {}
