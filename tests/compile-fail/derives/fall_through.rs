use cuddler::prelude::*;

/// Intake
#[derive(Step)]
struct Intake {
    /// A question?
    #[route(true => cause, false => praise)]
    failed: bool,
    /// A question?
    cause: Option<String>,
    /// A question?
    praise: Option<String>,
}

fn main() {}
