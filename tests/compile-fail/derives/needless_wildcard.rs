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
    #[route(Service::Support | Service::Billing | Service::Onboarding => complete, _ => notes)]
    service: Service,
    /// A question?
    notes: Option<String>,
}

fn main() {}
