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
    #[route(Service::Support => ticket, Service::Billing => invoice)]
    service: Service,
    /// A question?
    ticket: Option<String>,
    /// A question?
    urgent: Option<bool>,
    /// A question?
    invoice: Option<String>,
}

fn main() {}
