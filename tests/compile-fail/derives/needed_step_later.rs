use cuddler::prelude::*;

/// Address
#[derive(Step)]
struct Address {
    /// A question?
    town: String,
}

/// Fix
#[derive(Step)]
struct Fix {
    /// A question?
    #[cuddler(only_if(Address::town = "x"))]
    notes: Option<String>,
}

/// A name
///
/// A description.
#[derive(Workflow)]
#[cuddler(version = "1.0.0")]
struct Flow {
    fix: Fix,
    address: Address,
}

fn main() {}
