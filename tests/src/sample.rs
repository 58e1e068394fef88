//! Catalogs to test with.

use cuddler::builder::{CatalogBuilder, IntoStep, StepBuilder, WorkflowBuilder};
use cuddler::prelude::*;

pub fn id(text: impl Into<String>) -> Id {
    Id::new(text).unwrap()
}

#[track_caller]
pub fn text(name: &str) -> Question {
    Question::short_text(id(name), format!("What is {name}?")).into()
}

/// A step with no questions yet.
#[track_caller]
pub fn empty_step(name: &str) -> StepBuilder {
    Step::builder(id(name)).title(format!("Step {name}")).dynamic()
}

#[track_caller]
pub fn step(name: &str) -> StepBuilder {
    empty_step(name).ask(text("note"))
}

#[track_caller]
pub fn workflow(name: &str, steps: impl IntoIterator<Item = impl IntoStep>) -> WorkflowBuilder {
    Workflow::builder(id(name))
        .name(format!("Flow {name}"))
        .description("A workflow.")
        .version(version!("1.0.0"))
        .steps(steps)
}

#[track_caller]
pub fn catalog(workflows: impl IntoIterator<Item = WorkflowBuilder>) -> CatalogBuilder {
    Catalog::builder(id!("ops"))
        .name("Operations")
        .description("A catalog.")
        .version(version!("1.0.0"))
        .workflows(workflows)
}

/// The catalog `ops`, with these steps in the workflow `flow`.
pub fn catalog_of(steps: impl IntoIterator<Item = impl IntoStep>) -> Catalog {
    catalog([workflow("flow", steps)]).build().unwrap()
}

/// A catalog with a little of everything.
pub fn rich() -> CatalogBuilder {
    let triage = empty_step("triage")
        .summary("Sort the \"request\".")
        .instructions("# Notes\r\n\r\nBe kind. 审批 🙂")
        .ask(
            Question::select_one(id!("request-kind"), "What kind?")
                .option("support", "Support")
                .option("sales", "Sales")
                .when(
                    "support",
                    Question::percentage(id!("share"), "Share?").when(12.5.., Next::Complete),
                ),
        )
        .ask(Question::number(id!("seats"), "Seats?").when(1e21.., Next::Complete))
        .ask(Question::date(id!("due"), "Due?").when(..date!("2027-01-01"), text("rush-reason")))
        .ask(
            Question::select_many(id!("channels"), "Channels?")
                .options([("mail", "Mail"), ("chat", "Chat")])
                .when("chat", Question::long_text(id!("handle"), "Handle?").for_ai("The handle.")),
        );
    let fix =
        step("fix").only_if(id!("triage"), id!("request-kind"), "support").script(b"echo 1\n");
    catalog([workflow("intake", [triage, fix]), workflow("close", [step("thank")])])
        .source_repository("https://example.com/ops.git")
        .exported_at("2026-03-01T10:00:00+02:00")
        .adjunct(Adjunct::new(AdjunctKind::Plugin, r#"{"z": 19.00, "a": [1e400]}"#))
}

/// `workflows` of `steps` of five questions each. `wording` goes into every title.
pub fn large(name: &str, workflows: usize, steps: usize, wording: &str) -> Catalog {
    let step = |n| {
        let share = Question::percentage(id!("affected-share"), "What share of users is affected?");
        Step::builder(id(format!("step-{n}")))
            .title(format!("Step {n} {wording}"))
            .summary("Collect the facts that later steps need.")
            .ask(Question::short_text(id!("customer-name"), "Who is the customer?"))
            .ask(
                Question::select_one(id!("service"), "Which service do they need?")
                    .options([
                        ("onboarding", "Onboarding"),
                        ("support", "Support"),
                        ("billing", "Billing"),
                    ])
                    .when("support", share.when(50.0.., Next::Complete)),
            )
            .ask(Question::date(id!("due-on"), "When is it due?"))
            .ask(Question::long_text(id!("notes"), "Is there anything else to record?"))
    };
    Catalog::builder(id(name))
        .name("Generated")
        .description("Generated for measuring.")
        .version(version!("1.0.0"))
        .workflows((0..workflows).map(|n| workflow(&format!("flow-{n}"), (0..steps).map(step))))
        .build()
        .unwrap()
}
