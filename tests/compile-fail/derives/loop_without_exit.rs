use cuddler::prelude::*;

/// Intake
#[derive(Step)]
struct Intake {
    /// A question?
    item: String,
    /// A question?
    #[route(true | false => item)]
    again: bool,
}

fn main() {}
