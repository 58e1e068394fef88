use cuddler::prelude::*;

const INPUT: &str = r#"{"onlyIf":{}}"#;

/// Intake
#[derive(Step)]
struct Intake {
    /// A question?
    #[cuddler(guidance(instruction = "Ask", input = INPUT, output = "yes"))]
    answer: bool,
}

fn main() {}
