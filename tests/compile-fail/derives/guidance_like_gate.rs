use cuddler::prelude::*;

/// Intake
#[derive(Step)]
struct Intake {
    /// A question?
    #[cuddler(guidance(instruction = "Ask", input = r#"{"onlyIf":{}}"#, output = "yes"))]
    answer: bool,
}

fn main() {}
