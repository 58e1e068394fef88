//! `from_outputs` and `output_schema` against a walk of the emitted JSON, written apart from them.

use cuddler::prelude::*;
use cuddler_tests::files::{self, scratch};
use cuddler_tests::sample::{self, workflow};
use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::{Map, Value, json};

use crate::random::{self, seeded};

/// Valid and invalid answers, on both sides of every bound that the steps use.
fn candidates(question: &Value) -> Vec<(Value, bool)> {
    let mark = |valid: Vec<Value>, invalid: Value| {
        let invalid = invalid.as_array().unwrap().clone().into_iter().map(|value| (value, false));
        valid.into_iter().map(|value| (value, true)).chain(invalid).collect()
    };
    let list = |values: Value| values.as_array().unwrap().clone();
    let options: Vec<Value> =
        question["options"].as_array().into_iter().flatten().map(|o| o["value"].clone()).collect();
    match question["answerType"].as_str().unwrap() {
        "select-one" => mark(options, json!(["other", null])),
        "select-many" => {
            let subset = |bits: usize| {
                options
                    .iter()
                    .enumerate()
                    .filter(|(n, _)| bits >> n & 1 == 1)
                    .map(|(_, o)| o.clone())
                    .collect()
            };
            mark(
                (0..1 << options.len()).map(subset).collect(),
                json!([["other"], [options[0], options[0]]]),
            )
        }
        "number" => mark(list(json!([-1, 0, 0.5, 10, 10.0, 20, 49.9, 50, 500])), json!(["1"])),
        "percentage" => mark(list(json!([0, 10, 49.9, 50, 100])), json!([100.1, -1])),
        "date" => mark(
            list(json!([
                "0100-02-27",
                "0200-02-28",
                "2000-02-29",
                "2026-12-31",
                "2027-01-01",
                "2027-06-19",
                "2027-06-20"
            ])),
            json!(["2100-02-29", "2027-1-1"]),
        ),
        _ => mark(list(json!(["", "v 0", "v 1", "none"])), json!([1])),
    }
}

fn valid_answer(question: &Value, pick: usize) -> Value {
    let valid: Vec<_> = candidates(question).into_iter().filter(|candidate| candidate.1).collect();
    valid[pick % valid.len()].0.clone()
}

fn holds(when: &Value, answer: &Value) -> bool {
    when.as_object().unwrap().iter().all(|(test, operand)| {
        let order = match answer.as_str() {
            Some(text) => operand.as_str().map(|operand| text.cmp(operand)),
            None => answer.as_f64().and_then(|number| number.partial_cmp(&operand.as_f64()?)),
        };
        match test.as_str() {
            "includes" => {
                operand.as_array().unwrap().iter().all(|v| answer.as_array().unwrap().contains(v))
            }
            "equals" => order.unwrap().is_eq(),
            "greaterThan" => order.unwrap().is_gt(),
            "atLeast" => order.unwrap().is_ge(),
            "lessThan" => order.unwrap().is_lt(),
            _ => order.unwrap().is_le(),
        }
    })
}

/// Walks the questionnaire, taking each answer from `answer`. `None` if that gives up.
fn walk(
    file: &Value,
    mut answer: impl FnMut(&Value) -> Option<Value>,
) -> Option<Map<String, Value>> {
    let mut outputs = Map::new();
    let mut next = &file["entryQuestionId"];
    while let Some(question) =
        file["questions"].as_array().unwrap().iter().find(|q| q["questionId"] == *next)
    {
        let (value, routing) = (answer(question)?, &question["routing"]);
        let rule = routing["rules"]
            .as_array()
            .into_iter()
            .flatten()
            .find(|rule| holds(&rule["when"], &value));
        next = &rule.unwrap_or(&routing["default"])["nextQuestionId"];
        outputs.insert(question["outputKey"].as_str().unwrap().into(), value);
    }
    Some(outputs)
}

/// A real walk's outputs, then each of its one-answer changes, with whether some walk gives them.
fn cases(file: &Value, picks: &[usize]) -> Vec<(Value, bool)> {
    let mut picks = picks.iter().cycle();
    let walked = walk(file, |question| Some(valid_answer(question, *picks.next()?)));
    let mut all = vec![walked.unwrap()];
    for question in file["questions"].as_array().unwrap() {
        let key = question["outputKey"].as_str().unwrap();
        for value in
            candidates(question).into_iter().map(|candidate| Some(candidate.0)).chain([None])
        {
            let mut changed = all[0].clone();
            changed.remove(key);
            changed.extend(value.map(|value| (key.to_owned(), value)));
            all.push(changed);
        }
    }
    let is_possible = |outputs: &Map<String, Value>| {
        let given = |question: &Value| {
            let value = outputs.get(question["outputKey"].as_str().unwrap())?;
            let is_text =
                question["answerType"].as_str().unwrap().ends_with("text") && value.is_string();
            (is_text || candidates(question).contains(&(value.clone(), true)))
                .then(|| value.clone())
        };
        walk(file, given).as_ref() == Some(outputs)
    };
    all.into_iter().map(|outputs| (json!(outputs), is_possible(&outputs))).collect()
}

fn emitted(step: &Step) -> Value {
    let out = scratch();
    sample::catalog([workflow("w", [step])]).build().unwrap().emit(&out).unwrap();
    files::json(out.path().join(format!("ops/w/{}.process.json", step.id())))
}

#[derive(Choice)]
enum Size {
    Small,
    Medium,
    Large,
}

/// Every type of route, with two fields that share a key
#[derive(Step)]
struct Branching {
    /// Size?
    #[route(Size::Small => count, Size::Medium => sizes, Size::Large => due)]
    size: Size,
    /// Count?
    #[route(..0.5 | 10 => name, 10.0..=50.0 => share, _ => last)]
    count: Option<f64>,
    /// Sizes?
    #[route(Size::Large => due, Size::Small => complete, _ => share)]
    sizes: Option<Vec<Size>>,
    /// Share?
    #[route(50.0.. => last, _ => due)]
    share: Option<Percentage>,
    /// Due?
    #[route("2027-01-01"..="2027-06-19" => sure, .."2001-01-01" => complete, _ => last)]
    due: Option<Date>,
    /// Name?
    #[route("none" => complete, _ => last)]
    #[cuddler(output_key = "detail")]
    name: Option<String>,
    /// Sure?
    #[route(true => last, false => complete)]
    #[cuddler(output_key = "detail")]
    sure: Option<bool>,
    /// Last?
    last: Option<LongText>,
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn a_derived_step_accepts_exactly_the_possible_answers(picks in vec(0..1000_usize, 8)) {
        let step = Branching::step();
        let schema = jsonschema::validator_for(&step.output_schema()).unwrap();
        for (outputs, is_possible) in cases(&emitted(&step), &picks) {
            let mut answered = outputs.as_object().unwrap().clone();
            answered.retain(|_, answer| !answer.is_null());
            let fits = is_possible || (json!(answered) != outputs && schema.is_valid(&json!(answered)));
            prop_assert_eq!(Branching::from_outputs(&outputs).is_ok(), fits, "{}", outputs);
            prop_assert_eq!(schema.is_valid(&outputs), is_possible, "{}", outputs);
        }
    }

    #[test]
    fn the_schema_accepts_every_walk_also_through_loops(
        catalog in random::catalog(),
        picks in vec(0..1000_usize, 40),
    ) {
        let catalog = catalog.build().unwrap();
        let steps = catalog.workflows().iter().flat_map(Workflow::steps);
        for step in steps.filter(|step| step.script().is_none()) {
            let (file, mut picks) = (emitted(step), picks.iter());
            let Some(outputs) = walk(&file, |question| Some(valid_answer(question, *picks.next()?))) else { continue };
            prop_assert!(jsonschema::is_valid(&step.output_schema(), &json!(outputs)), "{:?}", outputs);
        }
    }

    #[test]
    fn the_schema_of_a_random_step_accepts_exactly_the_possible_answers(
        step in random::step_without_loops(),
        picks in vec(0..1000_usize, 8),
    ) {
        let schema = jsonschema::validator_for(&step.output_schema()).unwrap();
        for (outputs, is_possible) in cases(&emitted(&step), &picks) {
            prop_assert_eq!(schema.is_valid(&outputs), is_possible, "{}", outputs);
        }
    }
}
