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
    service: Service,
    /// A question?
    #[cuddler(only_if(service = Service::Support, service = Service::Billing))]
    notes: Option<String>,
}

fn main() {}
