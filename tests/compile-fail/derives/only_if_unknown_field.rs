use cuddler::prelude::*;

#[derive(Choice)]
enum Service {
    Onboarding,
    Support,
    Billing,
}

/// Intake
#[derive(Step)]
struct Intake {
    /// A question?
    service: Service,
    /// A question?
    seats: u32,
    /// A question?
    share: Percentage,
}

/// Fix
#[derive(Step)]
struct Fix {
    /// A question?
    notes: String,
}

/// A name
///
/// A description.
#[derive(Workflow)]
#[cuddler(version = "1.0.0")]
struct Flow(Intake, #[cuddler(only_if(Intake::seat = 5..))] Fix);

fn main() {}
