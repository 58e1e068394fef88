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
    #[route(Service::Support || Service::Billing => notes, _ => complete)]
    services: Vec<Service>,
    /// A question?
    notes: Option<String>,
}

fn main() {}
