//! The schemas for model APIs, and `null` for a question that was not asked.

use cuddler::prelude::*;
use cuddler::run::Run;
use cuddler_tests::assert_contains;
use cuddler_tests::files::{self, scratch};
use cuddler_tests::purchasing::{Approve, Purchase, Purchasing, Request};
use cuddler_tests::sample::{empty_step, id, text};
use serde_json::{Value, json};

fn description(schema: &Value, key: &str) -> String {
    schema["properties"][key]["description"].as_str().unwrap().into()
}

/// What the description says of null. `None` if the key does not take it.
fn when_null(step: &Step, key: &str) -> Option<String> {
    let schema = step.strict_output_schema();
    let last_line = description(&schema, key).lines().last().map(String::from);
    last_line.filter(|_| jsonschema::is_valid(&schema["properties"][key], &Value::Null))
}

fn only_if(clause: &str) -> Option<String> {
    Some(format!("Asked only if {clause}. Otherwise give null."))
}

#[test]
fn a_step_is_one_closed_object_without_gates_or_bounds() {
    let schema = Approve::step().strict_output_schema();
    assert_eq!(schema["required"], json!(["total", "freeLicence", "decision", "reason"]));
    assert_eq!(schema["properties"].as_object().unwrap().len(), 4);
    assert_eq!(schema["additionalProperties"], false);
    assert_eq!(
        schema["properties"]["total"],
        json!({"type": "number", "description": "What is the quoted total?\nReturn a JSON number, without a \
            unit. The question asks for a number from 0.01 to 1000000, in euros.\nLeave out VAT."})
    );
    assert_eq!(
        schema["properties"]["freeLicence"]["anyOf"],
        json!([{"type": "string", "enum": ["yes", "no"]}, {"type": "null"}])
    );
    assert_contains(
        description(&schema, "decision"),
        &["\"renegotiate\" (Approved if the price comes down)"],
    );
}

#[test]
fn one_answer_is_an_object_of_one_key_that_is_never_null() {
    let step = Request::step();
    let question = step.questions().iter().find(|each| each.id() == "needed-by").unwrap();
    let property = json!({"type": "string", "format": "date",
        "description": "By when is it needed?\nReturn the date as YYYY-MM-DD."});
    assert_eq!(
        question.strict_output_schema(),
        json!({"type": "object", "properties": {"neededBy": property}, "required": ["neededBy"],
            "additionalProperties": false})
    );
}

#[test]
fn descriptions_say_when_to_give_null() {
    let (request, approve) = (Request::step(), Approve::step());
    assert_eq!(when_null(&request, "knownSupplier"), None);
    assert_eq!(when_null(&request, "lines3Quantity"), only_if("`lines2Again` is \"yes\""));
    assert_eq!(when_null(&request, "seats"), only_if("`needs` includes \"software\""));
    assert_eq!(when_null(&request, "supplierEmail"), only_if("`knownSupplier` is \"no\""));
    assert_eq!(when_null(&request, "neededBy"), only_if("`hasNeededBy` is \"yes\""));
    assert_eq!(when_null(&approve, "reason"), only_if("`decision` is \"rejected\""));
    assert_eq!(
        when_null(&approve, "freeLicence"),
        only_if("the answer to \"needs\" in the step \"request\" includes \"software\"")
    );

    let amount = Question::number(id("amount"), "How much?")
        .when(100.., Next::goto(id("large")))
        .when(10.., Next::goto(id("medium")));
    let ends = ["small", "medium", "large"]
        .map(|name| Question::short_text(id(name), "Why?").otherwise(Next::Complete));
    let step = empty_step("sizes").ask(amount).ask_all(ends).build().unwrap();
    assert_eq!(
        when_null(&step, "medium"),
        only_if("`amount` is at least 10 and not (`amount` is at least 100)")
    );
    assert_eq!(
        when_null(&step, "small"),
        only_if("not (`amount` is at least 100 or `amount` is at least 10)")
    );
}

/// Licence
#[derive(Step)]
struct Licence {
    /// Which one?
    #[cuddler(only_if(Request::known_supplier = true))]
    name: Option<String>,
}

#[test]
fn a_condition_on_a_question_allows_null_and_one_on_the_step_does_not() {
    assert!(when_null(&Licence::step(), "name").is_some());
    assert_eq!(Licence::from_outputs(json!({"name": null})).unwrap().name, None);
    assert_eq!(when_null(Purchase::workflow().step("countersign").unwrap(), "agreed"), None);
}

#[test]
fn a_long_run_of_conditions_keeps_its_descriptions_short() {
    let questions = (1..400).map(|n| {
        let earlier = id(format!("q{}", n - 1));
        Question::short_text(id(format!("q{n}")), "What?")
            .only_if(earlier, "x")
            .only_if(id("q0"), "x")
    });
    let step = empty_step("long").ask(text("q0")).ask_all(questions).build().unwrap();
    assert!(step.strict_output_schema().to_string().len() < 400 * 700);
}

#[test]
fn null_is_refused_for_a_question_that_is_asked_and_for_an_unknown_key() {
    let mut approve =
        json!({"total": 5, "freeLicence": null, "decision": "rejected", "reason": null});
    let asked = ["`reason` is null, but its question is asked"];
    assert_contains(Approve::from_outputs(&approve).unwrap_err(), &asked);

    let request = json!({"needs": [], "lines1Article": "Pens", "lines1Quantity": 2, "lines1Again": "no",
        "seats": null, "knownSupplier": "yes", "hasNeededBy": "no"});
    let (catalog, out) = (Purchasing::catalog(), scratch());
    let path = out.path().join("answers.json");
    let replay = |approve: &Value| {
        let outputs = json!({"request": request, "approve": approve, "order": null});
        files::write(&path, outputs.to_string());
        let run = Run::new(&catalog, "purchase").unwrap().answers_file(&path).finish();
        (run.map(|session| session.outputs()), Purchase::from_outputs(outputs))
    };
    assert_contains(replay(&approve).0.unwrap_err(), &["answers.json", "`approve`", asked[0]]);

    approve["reason"] = json!("Too dear");
    let (outputs, purchase) = replay(&approve);
    assert_eq!(outputs.unwrap(), purchase.unwrap().to_outputs());

    approve["reasons"] = Value::Null;
    assert_contains(Approve::from_outputs(&approve).unwrap_err(), &["no output `reasons`"]);
}
