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
    #[route(Service::Support => notes, Service::Onboarding => complete)]
    service: Service,
    /// A question?
    notes: Option<String>,
}

fn main() {}
