use cuddler::prelude::*;

enum Service {
    Support,
    Billing,
}

/// Intake
#[derive(Step)]
struct Intake {
    /// A question?
    #[route(Service::Support => notes, _ => complete)]
    service: Service,
    /// A question?
    notes: Option<String>,
}

fn main() {}
