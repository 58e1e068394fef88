//! What `build()` refuses.

use cuddler::prelude::*;
use cuddler::{ErrorKind, Severity};
use cuddler_tests::sample::{catalog, empty_step, step, text, workflow};

use crate::{assert_contains, broken};

fn faults_of(question: impl Into<Question>) -> Vec<Rule> {
    broken(empty_step("s").ask(question).build())
}

#[test]
fn unrelated_faults_arrive_together_with_the_authors_lines() {
    let line = line!() as usize;
    let question = Question::number(id!("n"), "N?")
        .when(f64::NAN, Next::Complete)
        .when(1, Next::goto(id!("nots")));
    let steps = [empty_step("a").ask(question).ask(text("notes")), step("b").title("")];
    let error = catalog([workflow("w", steps)]).exported_at("yesterday").build().unwrap_err();

    assert_eq!(error.kind(), ErrorKind::Invalid);
    assert_eq!(error.diagnostics().len(), 4, "{error}");
    assert_contains(
        format!("{error:?}"),
        &["4 faults", "NaN", "did you mean `notes`?", "title is empty", "yesterday"],
    );
    let dangling = error.diagnostics().iter().find(|d| d.rule() == Rule::DanglingRoute).unwrap();
    assert_eq!(dangling.origin().file(), Some(file!()));
    assert_eq!(dangling.origin().line().unwrap(), line + 3);
}

#[test]
fn a_repeated_step_id_names_both_origins() {
    let titled = |title: &str| Step::builder(Id::slug(title)).title(title).ask(text("ok"));
    let steps = [titled("Sign-off").origin("plan.xlsx row 4"), titled("Sign off")];
    let error = workflow("w", steps).build().unwrap_err();
    assert_contains(error, &["AUT-SEM-003", "`sign-off`", "plan.xlsx row 4", file!()]);
}

#[test]
fn a_named_origin_covers_the_parts_of_a_step() {
    let error =
        empty_step("s").origin("row 9").ask(Question::date(id!("d"), " ")).build().unwrap_err();
    assert_eq!(error.diagnostics()[0].origin().to_string(), "row 9");
}

#[test]
fn asset_ids_must_differ_and_windows_must_accept_the_names() {
    let scripted = |flow, name| workflow(flow, [step(name).script("ls")]);
    let error = catalog([scripted("a-b", "c"), scripted("a", "b-c")]).build().unwrap_err();
    assert_contains(error, &["SDK-007", "a-b-c-script"]);
    assert_contains(
        step("con").build().unwrap_err(),
        &["SDK-008", "Windows reserves the name `con`"],
    );
    assert_eq!(broken(workflow("lpt1", [step("a")]).build()), [Rule::WindowsName]);
}

#[test]
fn each_routing_fault_is_reported_once() {
    let yes_no = || Question::yes_no(id!("q"), "Q?");
    let number = || Question::number(id!("q"), "Q?");
    let done = || Next::Complete;
    assert_eq!(faults_of(yes_no().when("maybe", done())), [Rule::UnfitCondition]);
    assert_eq!(
        faults_of(yes_no().when(Condition::new(Comparison::AtLeast, 1), done())),
        [Rule::UnfitCondition]
    );
    assert_eq!(
        faults_of(Question::percentage(id!("q"), "Q?").when(101.., done())),
        [Rule::UnfitCondition]
    );
    assert_eq!(faults_of(yes_no().when(true, done()).when(true, text("f"))), [Rule::DeadRule]);
    assert_eq!(
        faults_of(number().when(..5, done()).when(5..9, done()).when(2..=8, done())),
        [Rule::DeadRule]
    );
    assert_eq!(faults_of(number().when(5..5, done())), [Rule::DeadRule]);
    assert_eq!(faults_of(yes_no().option("yes", "Again")), [Rule::DuplicateOption]);
    assert_eq!(faults_of(yes_no().when(true, text("q"))), [Rule::DuplicateQuestion]);
    assert_eq!(faults_of(yes_no().when([true, false], Next::goto(id!("q")))), [Rule::NoWayOut]);
    assert_eq!(faults_of(yes_no().when(Vec::<&str>::new(), done())), [Rule::DeadRule]);
    assert_eq!(faults_of(number().output_key("1st")), [Rule::SchemaViolation]);
    assert_eq!(faults_of(number().conversation([])), [Rule::SchemaViolation]);
    assert_eq!(faults_of(number().when(f64::INFINITY.., done())), [Rule::SchemaViolation]);
    assert_eq!(faults_of(Question::select_one(id!("q"), "Q?").dynamic()), [Rule::SchemaViolation]);
    assert_eq!(
        faults_of(Question::of_type(AnswerType::Date, id!("q"), "Q?").option("a", "A")),
        [Rule::SchemaViolation]
    );
    assert_eq!(broken(step("s").entry(id!("gone")).build()), [Rule::UnknownEntry]);

    let cut_off =
        empty_step("s").ask(yes_no().when([true, false], done())).ask(text("a")).ask(text("b"));
    assert_eq!(broken(cut_off.build()), [Rule::UnreachableQuestion]);
}

#[test]
fn dates_are_whole_days() {
    let question = Question::date(id!("d"), "D?")
        .when(..=date!("2028-02-29"), Next::Complete)
        .when(date!("2028-03-01").., Next::Complete);
    assert_eq!(
        broken(empty_step("s").ask(question).ask(text("never")).build()),
        [Rule::UnreachableQuestion]
    );
}

#[test]
fn an_output_key_may_be_shared_only_across_branches() {
    let keyed = |id| Question::short_text(id, "K?").output_key("key");
    let split = || Question::yes_no(id!("q"), "Q?").when(true, keyed(id!("a")));
    assert!(empty_step("s").ask(split().otherwise(keyed(id!("b")))).build().is_ok());
    assert_eq!(
        broken(empty_step("s").ask(split()).ask(keyed(id!("b"))).build()),
        [Rule::DuplicateOutputKey]
    );
}

#[test]
fn a_select_many_has_one_follow_up() {
    let many = || Question::select_many(id!("q"), "Q?").options([("a", "A"), ("b", "B")]);
    assert_eq!(
        faults_of(many().when("a", text("x")).when("b", text("y"))),
        [Rule::OverlappingFollowUps]
    );
    assert!(empty_step("s").ask(many().when(["a", "b"], text("x"))).build().is_ok());
}

#[test]
fn only_our_own_rules_can_be_allowed_and_only_where_they_were_broken() {
    let dangling = Question::date(id!("d"), "D?").otherwise(Next::goto(id!("gone")));
    assert_eq!(faults_of(dangling.allow(Rule::DanglingRoute)), [Rule::DanglingRoute]);

    let twice = Question::yes_no(id!("q"), "Q?").option("no", "Never");
    let built = catalog([workflow("w", [empty_step("s").ask(twice)])])
        .allow(Rule::DuplicateOption)
        .build()
        .unwrap();
    assert_eq!(built.warnings()[0].severity(), Severity::Warning);
    let moved = built.workflows()[0].steps()[0].clone().into_builder();
    assert!(moved.clone().build().is_ok());
    let another = Question::yes_no(id!("r"), "R?").option("no", "Never");
    assert_eq!(broken(moved.ask(another).build()), [Rule::DuplicateOption]);
}

#[test]
fn chosen_paths_stay_inside_and_apart() {
    for path in
        ["../x.process.json", "/x.process.json", "a\\x.process.json", "C:/x.process.json", "x.json"]
    {
        assert_eq!(
            broken(step("s").questionnaire_path(path).build()),
            [Rule::SchemaViolation],
            "{path}"
        );
    }
    let at = |name, path| step(name).questionnaire_path(path);
    let pair = |second| workflow("w", [at("a", "x.process.json"), at("b", second)]).build();
    assert_eq!(broken(pair("x.process.json")), [Rule::PathCollision]);
    assert_eq!(broken(pair("x.process.json/y.process.json")), [Rule::PathCollision]);
    assert_eq!(broken(pair("X.process.json")), [Rule::WindowsName]);
    let shared = |flow| workflow(flow, [at("a", "a.process.json")]);
    assert!(catalog([shared("v"), shared("w")]).build().is_ok());
}

#[test]
fn a_catalog_checks_its_own_parts() {
    let start = || catalog([workflow("w", [step("s")])]);
    assert_eq!(
        broken(start().workflow(workflow("w", [step("t")])).build()),
        [Rule::DuplicateWorkflow]
    );
    assert_eq!(broken(start().source_repository("not a uri").build()), [Rule::SchemaViolation]);
    assert_eq!(broken(catalog([]).build()), [Rule::SchemaViolation]);
    for json in ["[]", "{", r#"{"$schema": "other"}"#, r#"{"a": 1, "a": 2}"#] {
        assert_eq!(
            broken(start().adjunct(Adjunct::new(AdjunctKind::Skill, json)).build()),
            [Rule::WrongAdjunct]
        );
    }
}
