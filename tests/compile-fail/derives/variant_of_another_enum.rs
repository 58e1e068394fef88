use cuddler::prelude::*;

#[derive(Choice)]
enum Service {
    Onboarding,
    Support,
    Billing,
}

#[derive(Choice)]
enum Tier {
    Gold,
}

/// Intake
#[derive(Step)]
struct Intake {
    /// A question?
    #[route(Tier::Gold => notes, _ => complete)]
    service: Service,
    /// A question?
    notes: Option<String>,
}

fn main() {}
