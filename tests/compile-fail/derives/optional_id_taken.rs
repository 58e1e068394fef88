use cuddler::prelude::*;

/// Intake
#[derive(Step)]
struct Intake {
    /// A question?
    has_notes: bool,
    /// A question?
    #[cuddler(optional = "Any notes?")]
    notes: Option<String>,
}

fn main() {}
