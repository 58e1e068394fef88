//! What particular steps mean, to each command. The catalogs are in `cases/`.

use std::path::PathBuf;

use cuddler::builder::{QuestionBuilder, StepBuilder};
use cuddler::diff::{Bump, Diff};
use cuddler::doc::{Format, Site};
use cuddler::prelude::*;
use cuddler::run::{Run, Session};
use cuddler_tests::files::{self, scratch};
use cuddler_tests::outside::checkout;
use cuddler_tests::sample::{self, catalog_of, empty_step, id, step, text};
use serde_json::{Value, json};

use crate::builders::outline;
use crate::check::check;
use crate::{assert_contains, broken};

fn case(name: &str) -> PathBuf {
    checkout().join("tests/cases").join(name)
}

fn load(name: &str) -> Catalog {
    Catalog::load(case(&format!("flow/{name}"))).unwrap()
}

fn diff(name: &str) -> Diff {
    Diff::between(&load(&format!("{name}/old")), &load(&format!("{name}/new")))
}

fn replay(catalog: &Catalog, answers: &Value) -> Result<Value, cuddler::Error> {
    let out = scratch();
    let path = out.path().join("answers.json");
    files::write(&path, answers.to_string());
    Ok(Run::new(catalog, catalog.workflows()[0].id())?.answers_file(path).finish()?.outputs())
}

fn page(catalog: &Catalog) -> String {
    let out = scratch();
    Site::new([catalog], Format::Markdown).emit(&out).unwrap();
    files::text(out.path().join(format!("{}/{}.md", catalog.id(), catalog.workflows()[0].id())))
}

fn warnings(catalog: &Catalog) -> Vec<String> {
    catalog.warnings().iter().map(|each| format!("{}: {}", each.rule(), each.message())).collect()
}

/// A gate as another tool might write it. `input` is its JSON.
fn gate_with(name: &str, input: &str) -> QuestionBuilder {
    let guidance = Guidance::new("Do not ask the user.", input, "Return yes or no.");
    Question::of_type(AnswerType::SelectOne, id(name), "Does it apply?")
        .options([("yes", "Yes"), ("no", "No")])
        .guidance(guidance)
}

fn gate(name: &str, step: &str, question: &str, when: Value) -> QuestionBuilder {
    let input = json!({"onlyIf": {"stepId": step, "questionId": question, "anyOf": [when]}});
    gate_with(name, &input.to_string())
}

/// Asks for a landlord only if the home is rented, with another question in between.
fn report() -> StepBuilder {
    let is_rented = gate("only-if", "report", "rented", json!({"equals": "yes"}));
    empty_step("report")
        .ask(Question::yes_no(id!("rented"), "Is it rented?"))
        .ask(text("street"))
        .ask(is_rented.when("no", Next::goto(id!("loss"))))
        .ask(text("landlord"))
        .ask(text("loss"))
}

#[test]
fn a_gate_in_the_middle_of_a_step_answers_itself() {
    let catalog = catalog_of([report()]);
    assert_eq!(catalog.warnings(), []);
    for (rented, next) in [("yes", "landlord"), ("no", "loss")] {
        let mut session = Session::new(&catalog.workflows()[0]);
        session.answer(rented).unwrap();
        session.answer("High Street").unwrap();
        assert_eq!(session.current().unwrap().1.id(), next);
        assert_eq!(session.back(), Some(json!("High Street")));
    }
    assert_contains(page(&catalog), &["**Only if** [*Is it rented?*](#report.1) is *Yes*."]);
    assert!(
        !page(&catalog).contains("Does it apply?") && !page(&catalog).contains("step is skipped")
    );
}

#[test]
fn every_reader_of_answers_follows_a_gate_and_takes_its_key_if_that_is_right() {
    let catalog = catalog_of([report()]);
    let step = &catalog.workflows()[0].steps()[0];
    let with = |more: Value| {
        let mut answers = json!({"street": "a", "loss": "b"});
        answers.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        answers
    };
    for (answers, fits) in [
        (with(json!({"rented": "yes", "landlord": "c"})), true),
        (with(json!({"rented": "no"})), true),
        (with(json!({"rented": "yes"})), false),
        (with(json!({"rented": "no", "landlord": "c"})), false),
    ] {
        assert_eq!(cuddler::__private::read_step(step, &answers).is_ok(), fits, "{answers}");
        assert_eq!(jsonschema::is_valid(&step.output_schema(), &answers), fits, "{answers}");
    }
    let [right, wrong] = ["no", "yes"].map(|value| with(json!({"rented": "no", "onlyIf": value})));
    assert!(cuddler::__private::read_step(step, &right).is_ok());
    assert_eq!(replay(&catalog, &json!({"report": right})).unwrap()["report"].get("onlyIf"), None);
    assert_contains(cuddler::__private::read_step(step, &wrong).unwrap_err(), &["says otherwise"]);
    assert_contains(replay(&catalog, &json!({"report": wrong})).unwrap_err(), &["says otherwise"]);
}

#[test]
fn a_gate_reads_only_the_question_that_it_names() {
    let answers = files::json(case("flow/gate-shared-key.answers.json"));
    assert_eq!(replay(&load("gate-shared-key"), &answers).unwrap(), json!({"a": answers["a"]}));
}

#[test]
fn a_gate_can_read_a_gate() {
    let answers = files::json(case("flow/gate-on-gate.answers.json"));
    assert_eq!(replay(&load("gate-on-gate"), &answers).unwrap(), answers);
    assert_eq!(check(case("flow/gate-on-gate")).diagnostics(), []);
}

#[derive(Choice)]
enum Decision {
    Approved,
    Returned,
    Rejected,
}

/// Review
#[derive(Step)]
struct Review {
    /// How many hours?
    #[route(1.0..=48.0 => decision, _ => hours)]
    hours: f64,
    /// Decision?
    #[route(Decision::Returned => reason, _ => complete)]
    decision: Decision,
    /// Why is it returned?
    #[route(_ => hours)]
    reason: Option<String>,
}

/// Pay
#[derive(Step)]
struct Pay {
    /// When?
    on: Date,
}

/// Rework
#[derive(Step)]
struct Rework {
    /// When?
    on: Date,
}

/// Claim
///
/// Each later step waits for something that cannot happen.
#[derive(Workflow)]
#[cuddler(version = "1.0.0")]
struct Claim(
    Review,
    #[cuddler(
        only_if(Review::decision = Decision::Approved),
        only_if(Review::decision = Decision::Rejected)
    )]
    Pay,
    #[cuddler(only_if(Review::decision = Decision::Returned))] Rework,
);

/// Claims
///
/// One workflow.
#[derive(Catalog)]
#[cuddler(version = "1.0.0")]
struct Claims(Claim);

#[test]
fn a_step_that_can_never_run_is_a_warning() {
    let [pay, rework] = &warnings(&Claims::catalog())[..] else { panic!() };
    assert_contains(
        pay,
        &["SDK-017: step `pay`: this step can never run", "meets all the conditions"],
    );
    assert_contains(
        rework,
        &["SDK-017: step `rework`: this step can never run", "always leads back"],
    );
}

#[test]
fn a_last_answer_that_leads_back_is_refused() {
    let read = |answers| Review::from_outputs(answers).map(|review| review.reason);
    let returned = read(json!({"hours": 2, "decision": "returned", "reason": "x"}));
    assert_contains(returned.unwrap_err(), &["leads back to `hours`"]);
    let too_long = read(json!({"hours": 200, "decision": "approved"}));
    assert_contains(too_long.unwrap_err(), &["`hours` is 200, which is asked again"]);
    let left_over = read(json!({"hours": 2, "decision": "approved", "reason": "x"}));
    assert_eq!(left_over.unwrap().as_deref(), Some("x"));
}

#[test]
fn a_gate_on_an_earlier_round_warns_and_replays_as_it_ran() {
    let catalog = catalog_of([
        Review::step().into_builder(),
        step("apologise").only_if(id!("review"), id!("reason"), "our fault"),
    ]);
    assert_eq!(catalog.warnings()[0].rule(), Rule::StaleGate);
    assert_contains(catalog.warnings()[0].help().unwrap(), &["the answer that leaves the loop"]);

    let mut session = Session::new(&catalog.workflows()[0]);
    for answer in json!([2, "returned", "our fault", 3, "approved", "sorry"]).as_array().unwrap() {
        session.answer(answer.clone()).unwrap();
    }
    let out = scratch();
    let path = out.path().join("answers.json");
    files::write(&path, session.to_json());
    let run = || Run::new(&catalog, "flow").unwrap().journal(out.path().join("journal"));
    assert_eq!(run().answers_file(&path).finish().unwrap().outputs(), session.outputs());
    assert_eq!(run().finish().unwrap().outputs(), session.outputs());
}

#[test]
fn a_damaged_gate_is_a_warning_and_is_asked() {
    let whole = r#"{"onlyIf":{"stepId":"s","questionId":"note","anyOf":[{"equals":"x"}]}}"#;
    for input in [whole.replace("equals", "equal"), whole.replace("]}}", "]}"), whole[1..].into()] {
        let gated = empty_step("t").ask(gate_with("only-if", &input).when("no", Next::Complete));
        let catalog = catalog_of([step("s"), gated.ask(text("more"))]);
        assert_contains(
            warnings(&catalog).concat(),
            &["SDK-016: step `t`: this looks like a gate"],
        );
        let mut session = Session::new(&catalog.workflows()[0]);
        session.answer("x").unwrap();
        assert_eq!(session.current().unwrap().1.id(), "only-if");
    }
}

/// Losses
#[derive(Step)]
struct Losses {
    /// What was decided?
    #[route(Decision::Approved => amount, Decision::Rejected => reason, _ => complete)]
    decisions: Vec<Decision>,
    /// How much?
    #[route(_ => complete)]
    amount: Option<f64>,
    /// Why?
    reason: Option<String>,
}

#[test]
fn a_select_many_that_skips_its_second_follow_up_is_a_warning() {
    let [only] = &warnings(&catalog_of([Losses::step()]))[..] else { panic!() };
    assert_contains(only, &["SDK-012", "then `reason` is not asked"]);
}

#[test]
fn a_default_that_no_answer_takes_is_neither_drawn_nor_a_change() {
    assert_eq!(diff("dead-default").differences(), []);
    assert_eq!(page(&load("dead-default/old")), page(&load("dead-default/new")));
    assert!(!page(&load("dead-default/old")).contains("other answer"));
}

#[test]
fn questions_with_other_options_are_not_copies() {
    let catalog = load("false-copies");
    let page = page(&catalog);
    let questions = catalog.workflows()[0].steps()[0].questions();
    assert_eq!(page.lines().filter(|line| line.starts_with("### ")).count(), questions.len());
}

#[test]
fn check_finds_the_names_that_build_refuses() {
    let report = check(case("flow/case-collision"));
    assert_contains(&report, &["SDK-008", "are one name on Windows and macOS"]);

    let draft =
        || sample::catalog([sample::workflow("w", [step("s")]).path("con/workflow.manifest.json")]);
    assert_eq!(broken(draft().build()), [Rule::WindowsName]);
    if cfg!(unix) {
        let (catalog, out) = (draft().allow(Rule::WindowsName).build().unwrap(), scratch());
        let report = check(catalog.emit(&out).unwrap().folder());
        assert_contains(catalog.warnings()[0].message(), &[report.diagnostics()[0].message()]);
    }
}

#[test]
fn a_change_that_gives_the_same_reply_another_result_is_breaking() {
    for (name, words) in [
        ("swapped-keys", "is now recorded as"),
        ("moved-values", "is now recorded as"),
        ("swapped-routes", "lead elsewhere"),
    ] {
        assert_eq!(diff(name).required_bump(), Bump::Major, "{name}");
        assert_contains(diff(name), &[words]);
    }
}

#[test]
fn a_new_version_of_a_workflow_needs_a_patch() {
    let diff = diff("workflow-bump");
    assert_eq!((diff.required_bump(), diff.is_bump_enough()), (Bump::Patch, false));
}

#[test]
fn a_name_in_a_message_is_left_as_it_is() {
    let report = check(case("flow/garbled-message"));
    assert_contains(report.diagnostics()[0].message(), &["no answer to `visits`"]);
}

#[test]
fn a_schema_grows_no_faster_than_the_rules() {
    let size = |rules: usize| {
        let mut number = Question::of_type(AnswerType::Number, id!("n"), "N?");
        for rule in 0..rules {
            let next = if rule % 2 == 0 { Next::Complete } else { Next::Continue };
            number = number.when(rule as f64..rule as f64 + 1.5, next);
        }
        let step = empty_step("s").ask(number).ask(text("more")).build().unwrap();
        step.output_schema().to_string().len()
    };
    assert!(size(2_000) < 12 * size(200), "{} and {}", size(200), size(2_000));

    let ranges = Catalog::load(case("outputs/ranges-200")).unwrap();
    assert!(ranges.workflows()[0].steps()[0].output_schema().to_string().len() < 100_000);
}

#[test]
fn a_question_can_be_added_to_the_last_end_or_to_every_end() {
    let two_ends = || {
        let first = Question::yes_no(id!("ok"), "OK?").when(true, Next::Complete);
        empty_step("s").ask(first).ask(text("why")).build().unwrap().into_builder()
    };
    let (mut last, mut every) = (two_ends(), two_ends());
    last.insert_question(Position::Last, text("sign")).unwrap();
    every.insert_at_every_end(text("sign"));
    assert_eq!(outline(&last.build().unwrap()), ["ok: end why", "why: sign", "sign: end"]);
    assert_eq!(outline(&every.build().unwrap()), ["ok: sign why", "why: sign", "sign: end"]);
}
