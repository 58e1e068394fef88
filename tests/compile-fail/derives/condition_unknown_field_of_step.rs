use cuddler::prelude::*;

/// Fix
#[derive(Step)]
struct Fix {
    /// A question?
    notes: String,
}

/// Intake
#[derive(Step)]
struct Intake {
    /// A question?
    urgent: bool,
    /// A question?
    seats: u32,
    /// A question?
    #[cuddler(only_if(Fix::note = "x"))]
    notes: Option<String>,
}

fn main() {}
