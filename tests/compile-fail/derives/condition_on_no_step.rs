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
    urgent: bool,
    /// A question?
    seats: u32,
    /// A question?
    #[cuddler(only_if(Service::urgent = true))]
    notes: Option<String>,
}

fn main() {}
