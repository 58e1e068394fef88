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
    #[route(Support => notes, _ => complete)]
    service: Service,
    /// A question?
    notes: Option<String>,
}

fn main() {}
