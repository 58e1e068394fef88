use cuddler::prelude::*;

/// Intake
#[derive(Step)]
struct Intake {
    /// A question?
    #[route(200.0.. => nots, _ => complete)]
    share: Percentage,
    weight: f32,
}

/// A name
///
/// A description.
#[derive(Workflow)]
#[cuddler(version = "1.0.0")]
struct Flow(Intake);

fn main() {}
