use cuddler::prelude::*;

/// Intake
#[derive(Step)]
struct Intake {
    /// A question?
    #[route(true => notes, false => complete)]
    ok: bool,
    /// A question?
    notes: String,
}

fn main() {}
