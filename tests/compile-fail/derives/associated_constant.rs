use cuddler::prelude::*;

#[derive(Choice)]
enum Service {
    Onboarding,
    Support,
    Billing,
}

impl Service {
    const USUAL: Self = Self::Support;
}

/// Intake
#[derive(Step)]
struct Intake {
    /// A question?
    #[route(Service::USUAL => notes, _ => complete)]
    service: Service,
    /// A question?
    notes: Option<String>,
}

fn main() {}
