use cuddler::prelude::*;

/// Intake
#[derive(Step)]
struct Intake {
    /// A question?
    #[route(true => nots, false => complete)]
    ok: bool,
    /// A question?
    notes: Option<String>,
}

fn main() {}
