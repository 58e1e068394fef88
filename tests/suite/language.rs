//! The authoring language: derives and builders say the same, and drafts keep it right.

use cuddler::builder::{CatalogBuilder, StepBuilder};
use cuddler::prelude::*;
use cuddler::run::Run;
use cuddler::{Group, When};
use cuddler_tests::files::{scratch, tree};
use cuddler_tests::purchasing::{Approve, Decision, Need, Purchase, Purchasing, Request};
use cuddler_tests::sample::{catalog_of, empty_step, step, text, workflow};
use serde_json::json;

use crate::{assert_contains, broken};

fn contact() -> StepBuilder {
    let email = Question::short_text(id!("email"), "What is the email address?");
    Step::builder(id!("contact"))
        .title("Contact")
        .ask(Question::short_text(id!("name"), "What is the name?"))
        .ask(email.hint("Give a work address, such as desk@example.org."))
}

fn request() -> StepBuilder {
    let line = Step::builder(id!("line"))
        .title("Order line")
        .ask(Question::short_text(id!("article"), "What is it?"))
        .ask(Question::number(id!("quantity"), "How many are needed?").range(1..=500).whole());
    let seats = Question::number(id!("seats"), "How many people will use the software?");
    Step::builder(id!("request"))
        .title("Request a purchase")
        .summary("Say what you need, and from whom.")
        .owner("Requester")
        .ask(Question::select_many(id!("needs"), "What kind of purchase is it?").options(Need::options()))
        .ask(Group::new(id!("lines"), line).repeat(3, "Is there another line?"))
        .ask(seats.only_if(id!("needs"), Need::Software).range(1..).unit("seats").whole())
        .ask(Question::yes_no(id!("known-supplier"), "Have we bought from this supplier before?"))
        .ask(Group::new(id!("supplier"), contact()).title("Supplier's contact").only_if(id!("known-supplier"), false))
        .ask(Question::date(id!("needed-by"), "By when is it needed?").optional("Is there a deadline?"))
}

fn purchasing() -> CatalogBuilder {
    let needs = |need: Need| When::answer_in(id!("request"), id!("needs"), need);
    let owned = |id, title, owner, due| Step::builder(id).title(title).owner(owner).due(due);
    let total = Question::number(id!("total"), "What is the quoted total?");
    let decision = Question::select_one(id!("decision"), "What is your decision?")
        .options(Decision::options())
        .when(Decision::Renegotiate, Next::goto(id!("total")))
        .when(Decision::Rejected, Question::long_text(id!("reason"), "Why is it rejected?"));
    let approve = owned(id!("approve"), "Approve the purchase", "Budget holder", "3 working days")
        .ask(total.range(0.01..=1_000_000.0).unit("euros").hint("Leave out VAT."))
        .ask(Question::yes_no(id!("free-licence"), "Is a free licence enough?").only_when(needs(Need::Software)))
        .ask(decision)
        .stop_if(id!("decision"), Decision::Rejected);
    let countersign = owned(id!("countersign"), "Countersign", "Finance director", "5 working days")
        .only_if(id!("approve"), id!("total"), 10_000..)
        .ask(Question::yes_no(id!("agreed"), "Do you agree to the purchase?"))
        .stop_if(id!("agreed"), false);
    let signed = Question::yes_no(id!("agreement-signed"), "Is a data processing agreement signed?");
    let is_new = When::answer_in(id!("request"), id!("known-supplier"), false);
    let vet = owned(id!("vet"), "Vet the supplier", "Compliance", "10 working days")
        .only_when(When::any([is_new, needs(Need::PersonalData)]))
        .ask(signed.only_when(needs(Need::PersonalData)))
        .ask(Question::yes_no(id!("cleared"), "Is the supplier cleared?"))
        .stop_if(id!("cleared"), false)
        .stop_if(id!("agreement-signed"), false);
    let order = owned(id!("order"), "Place the order", "Purchasing", "2 working days")
        .ask(Question::short_text(id!("number"), "What is the order number?"));
    let receiver = contact().id(id!("receiver")).title("Who takes the delivery").only_when(needs(Need::Hardware));
    let purchase = Workflow::builder(id!("first-draft"))
        .id(id!("purchase"))
        .name("Buy equipment")
        .description("From a request to an order, with the approvals that its total and its supplier call for.")
        .version(version!("1.0.0"))
        .steps([request(), approve, countersign, vet, order, receiver]);
    Catalog::builder(id!("purchasing"))
        .name("Purchasing")
        .description("How we buy things.")
        .version(version!("1.0.0"))
        .workflow(purchase)
}

#[track_caller]
fn assert_same_bytes(one: &Catalog, other: &Catalog) {
    let (first, second) = (scratch(), scratch());
    one.emit(&first).unwrap();
    other.emit(&second).unwrap();
    let (first, second) = (tree(&first), tree(&second));
    assert_eq!(Vec::from_iter(first.keys()), Vec::from_iter(second.keys()));
    for (path, bytes) in &first {
        assert_eq!(String::from_utf8_lossy(bytes), String::from_utf8_lossy(&second[path]), "{path}");
    }
}

fn ids(step: &Step) -> Vec<&str> {
    step.questions().iter().map(|question| question.id().as_str()).collect()
}

#[test]
fn derives_and_builders_emit_the_same_bytes() {
    assert_same_bytes(&Purchasing::catalog(), &purchasing().build().unwrap());
    assert_eq!(Purchasing::catalog().warnings(), []);
}

#[test]
fn a_derived_step_that_was_built_alone_joins_a_workflow_unchanged() {
    let mut draft = purchasing();
    let purchase = draft.workflow_mut("purchase").unwrap();
    *purchase.step_mut("request").unwrap() = Request::step().into_builder();
    *purchase.step_mut("approve").unwrap() = Approve::step().into_builder().stop_if(id!("decision"), "rejected");
    assert_same_bytes(&Purchasing::catalog(), &draft.build().unwrap());
}

#[test]
fn generated_ids_are_fixed_and_no_question_is_copied() {
    let purchase = Purchase::workflow();
    let request = purchase.step("request").unwrap();
    let rounds = "lines-1-article lines-1-quantity lines-1-again lines-2-article lines-2-quantity \
                  lines-2-again lines-3-article lines-3-quantity";
    let rest = "only-if seats known-supplier supplier-name supplier-email has-needed-by needed-by";
    assert_eq!(ids(request).join(" "), format!("needs {rounds} {rest}"));
    assert_eq!(request.question("lines-2-quantity").unwrap().output_key(), "lines2Quantity");
    assert_eq!(request.question("supplier-name").unwrap().title(), "Supplier's contact: What is the name?");
    assert_eq!(
        ids(purchase.step("receiver").unwrap()),
        ["stop-if", "stop-if-2", "stop-if-3", "stop-if-4", "only-if", "name", "email"]
    );
}

#[test]
fn owners_bounds_and_hints_read_back_from_the_files() {
    let out = scratch();
    Purchasing::catalog().emit(&out).unwrap();
    let catalog = Catalog::load(out.path().join("purchasing")).unwrap();
    let approve = catalog.workflows()[0].step("approve").unwrap();
    assert_eq!((approve.owner(), approve.due()), (Some("Budget holder"), Some("3 working days")));
    let total = approve.question("total").unwrap();
    assert_eq!(total.range().unwrap().to_string(), "is at least 0.01 and is at most 1000000");
    assert_eq!((total.unit(), total.hints()), (Some("euros"), &["Leave out VAT.".to_owned()][..]));
    let schema = &approve.output_schema()["properties"]["total"];
    assert_eq!((&schema["minimum"], &schema["maximum"]), (&json!(0.01), &json!(1e6)));
}

#[test]
fn renaming_keeps_every_gate_right() {
    let out = scratch();
    Purchasing::catalog().emit(&out).unwrap();
    let mut draft = Catalog::load(out.path().join("purchasing")).unwrap().into_builder();
    let purchase = draft.workflow_mut("purchase").unwrap();
    let request = purchase.step_mut("request").unwrap();
    request.question_mut("needs").unwrap().rename_option("software", "licences");
    request.rename_question("needs", id!("kinds")).unwrap();
    purchase.rename_step("request", id!("ask")).unwrap();
    purchase.rename_step("approve", id!("decide")).unwrap();
    let catalog = draft.build().unwrap();
    assert_eq!(catalog.warnings(), []);

    let workflow = &catalog.workflows()[0];
    let gate = |step, question| workflow.step(step).unwrap().question(question).unwrap().gate().unwrap();
    for gate in [gate("ask", "only-if"), gate("decide", "only-if")] {
        assert_eq!((gate.step().as_str(), gate.question().as_str()), ("ask", "kinds"));
        assert_eq!(gate.conditions(), [Condition::new(Comparison::Includes, "licences")]);
    }
    assert_eq!(gate("order", "stop-if").step(), "decide");
}

#[test]
fn a_draft_loses_and_gains_conditions_bounds_and_owners() {
    let mut draft = Purchasing::catalog().into_builder();
    let purchase = draft.workflow_mut("purchase").unwrap();
    let request = purchase.step_mut("request").unwrap();
    request.always_ask("seats").unwrap();
    request.question_mut("seats").unwrap().edit(|seats| seats.clear_range());
    request.edit(|step| step.clear_owner().due("today"));
    purchase.step_mut("vet").unwrap().edit(|step| step.clear_only_if().clear_stop_if());
    let order = purchase.step_mut("order").unwrap();
    order.question_mut("number").unwrap().edit(|number| number.optional("Is there a number?"));
    let _ = purchase.remove_step("countersign").unwrap();
    let catalog = draft.build().unwrap();

    let step = |id| catalog.workflows()[0].step(id).unwrap();
    assert!(!ids(step("request")).contains(&"only-if"));
    assert!(step("request").question("seats").unwrap().routes().is_empty());
    assert_eq!(step("request").instructions(), Some("Due: today"));
    assert_eq!(ids(step("vet")), ["stop-if", "only-if", "agreement-signed", "cleared"]);
    assert_eq!(ids(step("order")), ["stop-if", "has-number", "number"]);
}

#[test]
fn removing_a_question_takes_its_gates_along_and_leaves_none_dangling() {
    let mut draft = Request::step().into_builder();
    draft.remove_question("seats").unwrap();
    assert!(!ids(&draft.build().unwrap()).contains(&"only-if"));

    let mut draft = Request::step().into_builder();
    draft.remove_question("needs").unwrap();
    assert_eq!(broken(draft.build()), [Rule::BrokenGate]);
}

#[test]
fn a_builder_refuses_what_a_derive_refuses() {
    let number = || Question::number(id!("n"), "How many?");
    let alone = |question: Question| empty_step("s").ask(number()).ask(question).build();
    let later = Question::date(id!("d"), "When?");
    assert_eq!(broken(alone(later.clone().only_if(id!("m"), 1).into())), [Rule::BrokenGate]);
    assert_eq!(broken(alone(later.only_if(id!("n"), "x").into())), [Rule::BrokenGate]);
    assert_eq!(broken(empty_step("s").ask(number().range(5..5)).build()), [Rule::DeadRule]);
    assert_eq!(broken(alone(Group::new(id!("g"), step("g").script("x")).into())), [Rule::SchemaViolation]);
    assert_eq!(broken(alone(Group::new(id!("g"), step("g")).repeat(0, "More?").into())), [Rule::SchemaViolation]);
    let clash = empty_step("s").ask(text("g-note")).ask(Group::new(id!("g"), step("g")));
    assert!(broken(clash.build()).contains(&Rule::DuplicateQuestion));
}

/// Weigh
#[derive(Step)]
struct Weigh {
    /// How heavy?
    #[cuddler(range = Self::USUAL)]
    #[route(LIGHT.. => carrier, HEAVY.. => crane, _ => complete)]
    weight: u32,
    /// Who carries it?
    #[route(_ => complete)]
    carrier: Option<String>,
    /// Which crane?
    crane: Option<String>,
}

impl Weigh {
    const USUAL: std::ops::RangeInclusive<u32> = 1..=HEAVY * 2;
}

const LIGHT: u32 = 20;
const HEAVY: u32 = 500;

/// Ship
#[derive(Step)]
struct Ship {
    /// When?
    #[cuddler(range = FIRST_DAY.."2028-01-01")]
    on: Date,
    /// Why so heavy?
    #[cuddler(only_if(Weigh::weight = 5_000..))]
    excuse: Option<String>,
}

const FIRST_DAY: Date = date!("2027-01-01");

#[test]
fn what_only_the_whole_catalog_shows_to_be_dead_is_a_warning() {
    let catalog = catalog_of([Weigh::step(), Ship::step()]);
    let rules = Vec::from_iter(catalog.warnings().iter().map(|warning| warning.rule()));
    assert_eq!(rules, [Rule::DeadRule, Rule::DeadGate]);
    let range = |step: Step| step.questions()[0].range().unwrap().to_string();
    assert_eq!(range(Weigh::step()), "is at least 1 and is at most 1000");
    assert_contains(range(Ship::step()), &["2027-01-01", "2028-01-01"]);
}

#[test]
fn a_group_brings_its_instructions_once() {
    let inner = step("inner").instructions("Use the blue form.");
    let host = empty_step("host").owner("Desk").instructions("Greet them.");
    let host = host.ask(Group::new(id!("a"), inner.clone())).ask(Group::new(id!("b"), inner)).build().unwrap();
    assert_eq!(host.instructions(), Some("Owner: Desk\n\nGreet them.\n\n**Step inner**\n\nUse the blue form."));
}

#[test]
fn gates_grow_with_the_conditions_and_not_with_what_they_guard() {
    let many = (0..200).map(|n| Question::short_text(Id::slug(format!("q{n}")), "What?").only_if(id!("first"), "x"));
    let built = workflow("w", [empty_step("s").ask(text("first")).ask(text("second")).ask_all(many)]).build().unwrap();
    assert_eq!(built.steps()[0].questions().len(), 203);
}

#[test]
fn the_prompt_shows_bounds_and_hints_and_says_why_it_asks_again() {
    let typed = "none\nPens\n900\n2.5\n2\nno\nyes\nno\n90\n2\n80\n1\nA-1\n";
    let (catalog, mut said) = (Purchasing::catalog(), Vec::new());
    let run = Run::new(&catalog, "purchase").unwrap().prompts(typed.as_bytes(), &mut said).finish().unwrap();
    assert_eq!(run.outputs()["approve"]["total"], 80);
    assert_contains(
        String::from_utf8(said).unwrap(),
        &[
            "How many are needed? (a whole number from 1 to 500)",
            "900 is out of range; give a whole number from 1 to 500",
            "2.5 is not a whole number",
            "(a number from 0.01 to 1000000, in euros)\nLeave out VAT.",
            "Asking again, as the answer to \"What is your decision?\" was \"Approved if the price comes down\".",
        ],
    );
}
