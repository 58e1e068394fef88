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
    #[route(true => complete, false => home.town)]
    correct: bool,
}

fn main() {}
