use cuddler::prelude::*;

enum Service {
    Support,
    Billing,
}

/// Intake
#[derive(Step)]
struct Intake {
    /// A question?
    answer: String,
}

/// Fix
#[derive(Step)]
struct Fix {
    /// A question?
    answer: bool,
}

/// A name
///
/// A description.
#[derive(Workflow)]
#[cuddler(version = "1.0.0")]
struct Flow(Intake, #[cuddler(only_if(Intake::answer = Service::Support))] Fix);

fn main() {}
