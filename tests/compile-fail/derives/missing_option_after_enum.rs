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
    #[route(Service::Support => notes, Service::Billing => complete)]
    service: Service,
    /// A question?
    notes: String,
}

fn main() {}
