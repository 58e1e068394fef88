//! How a company buys equipment: ask, approve by amount, vet a new supplier, order and receive.

use cuddler::prelude::*;

/// From this total on, in euros, the finance director must agree too.
pub const DIRECTOR_FROM: u32 = 10_000;

#[derive(Choice, Debug, Clone, Copy, PartialEq)]
pub enum Need {
    Hardware,
    Software,
    /// A service that handles personal data
    PersonalData,
}

#[derive(Choice, Debug, Clone, Copy, PartialEq)]
pub enum Decision {
    Approved,
    /// Approved if the price comes down
    Renegotiate,
    Rejected,
}

/// Only an address with an `@` can be one.
#[derive(Debug, PartialEq)]
pub struct Email(pub String);

impl cuddler::Answer for Email {
    type Base = String;

    fn from_answer(text: String) -> Result<Self, Box<dyn std::error::Error + Send + Sync>> {
        if text.contains('@') { Ok(Self(text)) } else { Err("it has no `@`".into()) }
    }

    fn to_answer(&self) -> String {
        self.0.clone()
    }
}

/// Contact
#[derive(Step, Debug, PartialEq)]
pub struct Contact {
    /// What is the name?
    pub name: String,
    /// What is the email address?
    #[cuddler(hint = "Give a work address, such as desk@example.org.")]
    pub email: Email,
}

/// Order line
#[derive(Step, Debug, PartialEq)]
pub struct Line {
    /// What is it?
    pub article: String,
    /// How many are needed?
    #[cuddler(range = 1..=500)]
    pub quantity: u32,
}

/// Request a purchase
///
/// Say what you need, and from whom.
#[derive(Step, Debug, PartialEq)]
#[cuddler(owner = "Requester")]
pub struct Request {
    /// What kind of purchase is it?
    pub needs: Vec<Need>,
    #[cuddler(repeat(max = 3, again = "Is there another line?"))]
    pub lines: Vec<Line>,
    /// How many people will use the software?
    #[cuddler(only_if(needs = Need::Software), range = 1.., unit = "seats")]
    pub seats: Option<u32>,
    /// Have we bought from this supplier before?
    pub known_supplier: bool,
    /// Supplier's contact
    #[cuddler(flatten, only_if(known_supplier = false))]
    pub supplier: Option<Contact>,
    /// By when is it needed?
    #[cuddler(optional = "Is there a deadline?")]
    pub needed_by: Option<Date>,
}

/// Approve the purchase
#[derive(Step, Debug, PartialEq)]
#[cuddler(owner = "Budget holder", due = "3 working days")]
pub struct Approve {
    /// What is the quoted total?
    #[cuddler(range = 0.01..=1_000_000.0, unit = "euros", hint = "Leave out VAT.")]
    pub total: f64,
    /// Is a free licence enough?
    #[cuddler(only_if(Request::needs = Need::Software))]
    pub free_licence: Option<bool>,
    /// What is your decision?
    #[route(Decision::Renegotiate => total, Decision::Rejected => reason, Decision::Approved => complete)]
    pub decision: Decision,
    /// Why is it rejected?
    pub reason: Option<LongText>,
}

/// Countersign
#[derive(Step, Debug, PartialEq)]
#[cuddler(owner = "Finance director", due = "5 working days")]
pub struct Countersign {
    /// Do you agree to the purchase?
    pub agreed: bool,
}

/// Vet the supplier
#[derive(Step, Debug, PartialEq)]
#[cuddler(owner = "Compliance", due = "10 working days")]
pub struct Vet {
    /// Is a data processing agreement signed?
    #[cuddler(only_if(Request::needs = Need::PersonalData))]
    pub agreement_signed: Option<bool>,
    /// Is the supplier cleared?
    pub cleared: bool,
}

/// Place the order
#[derive(Step, Debug, PartialEq)]
#[cuddler(owner = "Purchasing", due = "2 working days")]
pub struct Order {
    /// What is the order number?
    pub number: String,
}

/// Buy equipment
///
/// From a request to an order, with the approvals that its total and its supplier call for.
#[derive(Workflow, Debug, PartialEq)]
#[cuddler(version = "1.0.0")]
pub struct Purchase {
    pub request: Request,
    #[cuddler(stop_if(approve.decision = Decision::Rejected))]
    pub approve: Approve,
    #[cuddler(only_if(approve.total = DIRECTOR_FROM..), stop_if(countersign.agreed = false))]
    pub countersign: Option<Countersign>,
    #[cuddler(only_if(any(request.known_supplier = false, request.needs = Need::PersonalData)))]
    #[cuddler(stop_if(any(vet.cleared = false, vet.agreement_signed = false)))]
    pub vet: Option<Vet>,
    pub order: Option<Order>,
    #[cuddler(id = "receiver", title = "Who takes the delivery", only_if(request.needs = Need::Hardware))]
    pub receiver: Option<Contact>,
}

/// Purchasing
///
/// How we buy things.
#[derive(Catalog)]
#[cuddler(version = "1.0.0")]
pub struct Purchasing(Purchase);
