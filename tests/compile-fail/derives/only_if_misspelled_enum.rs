use cuddler::prelude::*;

#[derive(Choice)]
enum Service {
    Support,
    Billing,
}

/// Intake
#[derive(Step)]
struct Intake {
    /// A question?
    answer: Service,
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
struct Flow(Intake, #[cuddler(only_if(Intake::answer = Servise::Support))] Fix);

fn main() {}
