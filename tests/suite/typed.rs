//! `from_outputs` and `to_outputs` of derived steps and workflows.

use std::fmt::Debug;

use cuddler::prelude::*;
use cuddler::run::Session;
use cuddler_tests::plan::{Dice, dice};
use cuddler_tests::purchasing::{Approve, Contact, Line, Purchase, Request};
use cuddler_tests::strict::padded;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::assert_contains;
use crate::random::seeded;

struct Flag(bool);

impl cuddler::Answer for Flag {
    type Base = bool;

    fn from_answer(flag: bool) -> Result<Self, Box<dyn std::error::Error + Send + Sync>> {
        Ok(Self(flag))
    }

    fn to_answer(&self) -> bool {
        self.0
    }
}

/// Flagged
#[derive(Step)]
struct Flagged {
    /// Is it flagged?
    #[route(true => cause, false => complete)]
    flag: Flag,
    /// Why?
    cause: Option<String>,
}

#[test]
fn a_type_of_ones_own_is_routed_as_its_base_is() {
    assert!(Flagged::from_outputs(json!({"flag": "yes", "cause": "Late"})).unwrap().flag.0);
    assert!(Flagged::from_outputs(json!({"flag": "yes"})).is_err());
}

/// Remark
#[derive(Step, Debug, PartialEq)]
struct Remark {
    /// What is it?
    #[cuddler(optional = "Is there a remark?")]
    text: Option<String>,
}

/// Draft
#[derive(Step, Debug, PartialEq)]
struct Draft {
    /// Is it urgent?
    urgent: bool,
    #[cuddler(repeat(max = 3, again = "More?"), optional = "Any lines?")]
    lines: Option<Vec<Line>>,
    /// Which discount?
    #[cuddler(optional = "Is there a discount?", only_if(urgent = false))]
    discount: Option<u8>,
    /// Who granted it?
    #[cuddler(only_if(discount = 2..))]
    grantor: Option<String>,
    #[cuddler(flatten, only_if(urgent = true))]
    remark: Option<Remark>,
    #[cuddler(flatten, optional = "Is there a contact?")]
    contact: Option<Contact>,
    /// Start over?
    #[route(true => urgent, false => complete)]
    start_over: bool,
}

/// Rework
///
/// Groups and optional answers inside a loop.
#[derive(Workflow, Debug, PartialEq)]
#[cuddler(version = "1.0.0")]
struct Rework {
    #[cuddler(id = "first")]
    first: Contact,
    draft: Draft,
    #[cuddler(only_if(any(draft.contact.name = "a@b", first.name = "c@d")))]
    second: Option<Contact>,
    #[cuddler(only_if(not(draft.discount = 2..)))]
    line: Option<Line>,
}

/// The outputs of a run with random answers. `None` if it goes on too long.
fn random_run(workflow: &Workflow, dice: &mut Dice) -> Option<Value> {
    let mut session = Session::new(workflow);
    for _ in 0..200 {
        let Some((_, question)) = session.current() else { return Some(session.outputs()) };
        let values = Vec::from_iter(question.options().iter().map(|option| option.value()));
        let answer = match question.answer_type() {
            AnswerType::SelectOne => json!(values[values.len() - 1 - dice.below(values.len())]),
            AnswerType::SelectMany => values.into_iter().filter(|_| dice.one_in(2)).collect(),
            AnswerType::Number if question.id() == "total" => {
                json!([12.5, 20_000.5][dice.below(2)])
            }
            AnswerType::Number => json!([1, 3, 0][dice.below(3)]),
            AnswerType::Date => json!("2027-03-01"),
            _ => json!(["a@b", "c@d"][dice.below(2)]),
        };
        session.answer(answer).unwrap();
    }
    None
}

#[track_caller]
fn reads_back<W: WorkflowDefinition + Debug + PartialEq>(outputs: &Value) -> W {
    let read = W::from_outputs(outputs).unwrap_or_else(|error| panic!("{error}: {outputs}"));
    assert_eq!(W::from_outputs(read.to_outputs()).unwrap(), read, "{outputs}");

    let workflow = W::workflow();
    let padded = padded(&workflow, outputs);
    assert_eq!(W::from_outputs(&padded).unwrap(), read, "{padded}");
    for step in workflow.steps().iter().filter(|step| outputs.get(step.id().as_str()).is_some()) {
        let answers = &padded[step.id().as_str()];
        assert!(jsonschema::is_valid(&step.strict_output_schema(), answers), "{answers}");
    }
    read
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn a_run_is_read_and_written_as_it_was(mut dice in dice()) {
        let Some(outputs) = random_run(&Purchase::workflow(), &mut dice) else { return Ok(()) };
        let purchase: Purchase = reads_back(&outputs);
        prop_assert_eq!(&purchase.to_outputs(), &outputs);
        prop_assert_eq!(&purchase.approve.to_outputs(), &outputs["approve"]);
        prop_assert_eq!(Request::from_outputs(&outputs["request"]).unwrap(), purchase.request);
    }

    #[test]
    fn what_is_read_around_a_loop_reads_back(mut dice in dice()) {
        let Some(outputs) = random_run(&Rework::workflow(), &mut dice) else { return Ok(()) };
        let Rework { draft, second, line, .. } = reads_back(&outputs);
        prop_assert_eq!((second.is_some(), line.is_some()), (outputs.get("contact").is_some(), outputs.get("line").is_some()));
        prop_assert_eq!(draft.lines.is_some(), outputs["draft"]["hasLines"] == "yes");
        prop_assert_eq!(&Draft::from_outputs(draft.to_outputs()).unwrap(), &draft);
    }
}

fn rejected() -> Value {
    let request = json!({"needs": [], "lines1Article": "Pens", "lines1Quantity": 2, "lines1Again": "no",
        "knownSupplier": "yes", "hasNeededBy": "no"});
    json!({"request": request, "approve": {"total": 5, "decision": "rejected", "reason": "No."}})
}

#[test]
fn answers_that_no_run_gives_are_refused_with_the_cause() {
    let refusal = |step: &str, key: &str, value: Value| {
        let mut outputs = rejected();
        outputs[step][key] = value;
        Purchase::from_outputs(outputs).unwrap_err()
    };
    assert_contains(
        refusal("request", "lines1Quantity", json!(0)),
        &["is 0, but must be a whole number from 1 to 500"],
    );
    assert_contains(
        refusal("request", "lines1Quantity", json!(1.5)),
        &["step `request`", "`lines1Quantity` is 1.5"],
    );
    assert_contains(
        refusal("request", "lines1Again", json!("yes")),
        &["`lines2Article` is missing"],
    );
    assert_contains(
        refusal("approve", "freeLicence", json!("no")),
        &["`freeLicence` is not asked"],
    );
    assert_contains(refusal("order", "number", json!("1")), &["`order`", "`number` is not asked"]);
    assert_contains(refusal("ordr", "number", json!("1")), &["no step \"ordr\"", "order"]);
    assert_contains(refusal("order", "stopIf", json!("no")), &["says otherwise"]);
    assert_contains(
        Contact::from_outputs(r#"{"name": "A", "email": "a"}"#).unwrap_err(),
        &["`email`", "it has no `@`"],
    );
}

#[test]
fn a_gate_that_another_runtime_recorded_is_accepted_and_not_written() {
    let mut outputs = rejected();
    outputs["order"] = json!({"stopIf": "yes"});
    assert_eq!(Purchase::from_outputs(outputs).unwrap().to_outputs(), rejected());
}

#[test]
fn a_step_alone_accepts_either_outcome_of_a_condition_on_another() {
    for outputs in [
        json!({"total": 5, "decision": "approved"}),
        json!({"total": 5, "freeLicence": "no", "decision": "approved"}),
    ] {
        assert_eq!(Approve::from_outputs(&outputs).unwrap().to_outputs(), outputs);
    }
}

#[test]
fn rounds_and_optional_answers_that_are_left_from_an_earlier_pass_are_dropped() {
    let kept = json!({"urgent": "no", "hasLines": "yes", "lines1Article": "A", "lines1Quantity": 1,
        "lines1Again": "no", "hasDiscount": "no", "hasContact": "no", "startOver": "no"});
    let mut outputs = kept.clone();
    for (key, value) in [
        ("lines2Article", json!("B")),
        ("lines2Quantity", json!(2)),
        ("lines2Again", json!("no")),
        ("discount", json!(1)),
    ] {
        outputs[key] = value;
    }
    assert_eq!(Draft::from_outputs(outputs).unwrap().to_outputs(), kept);
}

/// Greeting
///
/// A conditional step that is no `Option`.
#[derive(Workflow, Debug)]
#[cuddler(version = "1.0.0")]
struct Greeting {
    line: Line,
    #[cuddler(only_if(line.quantity = 10..))]
    buyer: Contact,
}

#[test]
fn a_skipped_step_that_is_no_option_is_an_error_that_names_the_field() {
    let line = |quantity| json!({"article": "Pens", "quantity": quantity});
    assert_contains(
        Greeting::from_outputs(json!({"line": line(1)})).unwrap_err(),
        &["`buyer`", "`Option`"],
    );

    let outputs = json!({"line": line(10), "contact": {"name": "A", "email": "a@b"}});
    let mut greeting = Greeting::from_outputs(&outputs).unwrap();
    assert_eq!(greeting.to_outputs(), outputs);
    greeting.line.quantity = 1;
    assert_eq!(greeting.to_outputs(), json!({"line": line(1)}));
}
