use cuddler::prelude::*;

#[derive(Choice, Debug, PartialEq)]
enum Service {
    Onboarding,
    /// Technical support
    Support,
}

/// Capture Context
///
/// Collect the facts that later steps need.
#[derive(Step)]
struct CaptureContext {
    /// Who is the customer?
    #[cuddler(for_ai = "Return the company name without its legal suffix.")]
    customer_name: String,

    /// Which service do they need?
    #[route(Service::Support => outage_share, Service::Onboarding => notes)]
    requested_service: Service,

    /// What share of their users is affected?
    #[route(50.0.. => complete, _ => notes)]
    outage_share: Option<Percentage>,

    /// Anything else?
    notes: Option<LongText>,
}

/// Lead Intake
///
/// Qualify a new request.
#[derive(Workflow)]
#[cuddler(version = "2.3.0")]
struct LeadIntake(CaptureContext);

/// Playbooks
///
/// How we look after customers.
#[derive(Catalog)]
#[cuddler(version = "2.3.0")]
struct Playbooks(LeadIntake);

fn main() -> Result<(), cuddler::Error> {
    Playbooks::catalog().emit("catalogs")?; // writes catalogs/playbooks/
    Ok(())
}
