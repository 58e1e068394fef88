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
    #[route(Service::Support | Service::Billing => complete)]
    answer: Service,
    /// A question?
    notes: Option<String>,
}

fn main() {}
