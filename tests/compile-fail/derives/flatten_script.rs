use cuddler::prelude::*;

/// Address
#[derive(Step)]
#[cuddler(script = b"exit")]
struct Address {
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
