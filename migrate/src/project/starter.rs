//! The catalog that a new project starts with.

use cuddler::prelude::*;

pub(super) fn catalog(id: Id) -> Result<Catalog, cuddler::Error> {
    let decision = Question::select_one(id!("decision"), "What is your decision?")
        .options([("approved", "Approved"), ("rejected", "Rejected")])
        .when("rejected", Question::long_text(id!("reason"), "Why is it rejected?"));
    let review = Step::builder(id!("review"))
        .title("Review the request")
        .summary("Decide whether to go ahead.")
        .ask(Question::short_text(id!("requester"), "Who made the request?"))
        .ask(decision);
    let deliver = Step::builder(id!("deliver"))
        .title("Deliver")
        .only_if(id!("review"), id!("decision"), "approved")
        .ask(Question::date(id!("delivered-on"), "When was it delivered?"));
    let requests = Workflow::builder(id!("requests"))
        .name("Requests")
        .description("Take one request from review to delivery.")
        .version(version!("1.0.0"))
        .steps([review, deliver]);
    let id = crate::ids::Ids::default().claim_whole(id.as_str());
    Catalog::builder(id)
        .name("Our procedures")
        .description("How we do our work.")
        .version(version!("1.0.0"))
        .workflow(requests)
        .build()
}
