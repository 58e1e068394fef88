use cuddler::prelude::*;

fn main() -> Result<(), cuddler::Error> {
    let outage = Question::percentage(id!("outage-share"), "What share of their users is affected?")
        .when(50.0.., Next::Complete);
    let capture = Step::builder(id!("capture-context"))
        .title("Capture Context")
        .summary("Collect the facts that later steps need.")
        .ask(
            Question::short_text(id!("customer-name"), "Who is the customer?")
                .for_ai("Return the company name without its legal suffix."),
        )
        .ask(
            Question::select_one(id!("requested-service"), "Which service do they need?")
                .option("onboarding", "Onboarding")
                .option("support", "Technical support")
                .when("support", outage), // a follow-up: asked only then, and the step goes on after it
        )
        .ask(Question::long_text(id!("notes"), "Anything else?"))
        .build()?;
    let intake = Workflow::builder(id!("lead-intake"))
        .name("Lead Intake")
        .description("Qualify a new request.")
        .version(version!("2.3.0"))
        .step(capture)
        .build()?;
    let playbooks = Catalog::builder(id!("playbooks"))
        .name("Playbooks")
        .description("How we look after customers.")
        .version(version!("2.3.0"))
        .workflow(intake)
        .build()?;
    playbooks.emit("catalogs")?;
    Ok(())
}
