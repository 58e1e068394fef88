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
    #[route(true => service, false => complete)]
    ok: bool,
    /// A question?
    service: Service,
}

fn main() {}
