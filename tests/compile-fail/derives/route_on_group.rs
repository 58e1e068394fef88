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
    #[route("x" => notes, _ => complete)]
    home: Address,
    /// A question?
    notes: Option<String>,
}

fn main() {}
