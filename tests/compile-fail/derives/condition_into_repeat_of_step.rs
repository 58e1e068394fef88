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
}

/// Fix
#[derive(Step)]
struct Fix {
    /// A question?
    notes: String,
}

/// A name
///
/// A description.
#[derive(Workflow)]
#[cuddler(version = "1.0.0")]
struct Flow {
    intake: Intake,
    #[cuddler(only_if(intake.homes.town = "x"))]
    fix: Option<Fix>,
}

fn main() {}
