use cuddler::builder::{StepBuilder, WorkflowBuilder};
use cuddler::diff::{Bump, Diff};
use cuddler::prelude::*;
use cuddler::{Guidance, Operand};
use cuddler_tests::files::scratch;
use cuddler_tests::sample::{self, catalog_of, empty_step, step, text};
use serde_json::json;

use crate::assert_contains;

fn changes(diff: &Diff) -> Vec<String> {
    diff.differences().iter().map(|each| format!("{}: {}", each.impact(), each.message())).collect()
}

fn in_workflow(change: impl FnOnce(&mut WorkflowBuilder)) -> Diff {
    let old = sample::rich().version(version!("2.3.0")).build().unwrap();
    let mut draft = old.clone().into_builder().version(version!("2.3.1"));
    change(draft.workflow_mut("intake").unwrap());
    Diff::between(&old, &draft.build().unwrap())
}

fn in_step(change: impl FnOnce(&mut StepBuilder)) -> Diff {
    in_workflow(|workflow| change(workflow.step_mut("triage").unwrap()))
}

#[test]
fn a_renamed_key_a_removed_option_and_a_typo_are_two_breaks_and_a_patch() {
    let diff = in_step(|step| {
        step.question_mut("seats").unwrap().edit(|question| question.output_key("places"));
        step.question_mut("channels").unwrap().remove_option("mail");
        step.question_mut("due").unwrap().edit(|question| question.title("Due when?"));
    });
    let expected = [
        "breaking: the output `seats` was renamed to `places`",
        "breaking: “Channels?” (`channels`), the option “Mail” (\"mail\") was removed",
        "wording: title of `due`: “Due?” → “Due when?”",
    ];
    assert_eq!(changes(&diff), expected);
    assert_eq!((diff.required_bump(), diff.is_bump_enough()), (Bump::Major, false));
    assert_contains(diff.to_markdown(), &["to 3.0.0 or later", "| breaking | `intake/triage` |"]);
}

#[test]
fn each_kind_of_change_is_named_once() {
    let edit =
        |id, change: fn(&mut Question)| in_step(|step| change(step.question_mut(id).unwrap()));
    let ending_from = |least: u32| {
        let number = Question::number(id!("n"), "N?").when(least.., Next::Complete);
        catalog_of([empty_step("s").ask(number).ask(text("a")).ask(text("b"))])
    };
    for (diff, expected) in [
        (
            in_step(|s| s.insert_question(Position::First, text("x")).unwrap()),
            "additive: the output `x` was added: “What is x?”, short-text",
        ),
        (
            in_step(|s| drop(s.remove_question("handle"))),
            "breaking: the output `handle` was removed: “Handle?”, long-text",
        ),
        (
            in_step(|s| {
                s.replace_question(
                    "rush-reason",
                    Question::date(id!("rush-reason"), "What is rush-reason?"),
                )
                .unwrap()
            }),
            "breaking: “What is rush-reason?” (`rush-reason`), answer type: short-text → date",
        ),
        (
            edit("channels", |q| q.rename_option("chat", "im")),
            "breaking: “Channels?” (`channels`), the option “Chat” (\"chat\") was renamed to \"im\"",
        ),
        (
            edit("channels", |q| q.edit(|q| q.option("fax", "Fax"))),
            "additive: “Channels?” (`channels`), the option “Fax” (\"fax\") was added",
        ),
        (
            Diff::between(&ending_from(100), &ending_from(50)),
            "breaking: “What is a?” (`a`), “What is b?” (`b`), condition: Only if “N?” is less \
             than 100 → Only if “N?” is less than 50",
        ),
        (
            in_workflow(|w| drop(w.remove_step("fix"))),
            "breaking: the step `fix` was removed: “Step fix”; condition: Only if “What kind?” is \
             “Support”; asks “What is note?”",
        ),
        (
            in_workflow(|w| w.insert_step(Position::First, step("x")).unwrap()),
            "additive: the step `x` was added: “Step x”; asks “What is note?”",
        ),
        (in_workflow(|w| w.edit(|w| w.name("Other"))), "wording: name: “Flow intake” → “Other”"),
    ] {
        assert_eq!(changes(&diff), [expected]);
    }
}

#[test]
fn an_output_that_may_now_be_skipped_is_breaking() {
    let with = |first: Question| catalog_of([empty_step("s").ask(first).ask(text("b")), step("t")]);
    let asked = || Question::yes_no(id!("a"), "A?");
    let diff =
        Diff::between(&with(asked().into()), &with(asked().when(false, Next::Complete).into()));
    assert_eq!(
        changes(&diff),
        ["breaking: “What is b?” (`b`), condition: (none) → Only if “A?” is “Yes”"]
    );

    let gated = catalog_of([step("s"), step("t").only_if(id!("s"), id!("note"), "x")]);
    assert_eq!(
        Diff::between(&catalog_of([step("s"), step("t")]), &gated).required_bump(),
        Bump::Major
    );
}

#[test]
fn another_way_to_say_the_same_lists_no_change_but_is_another_package() {
    let number = || Question::number(id!("n"), "N?");
    let old = empty_step("s").ask(number().when(..5, Next::Complete)).ask(text("b"));
    let new = empty_step("s")
        .write_format()
        .ask(number().when(5.0.., Next::Continue).otherwise(Next::Complete))
        .ask(text("b"));
    let diff = Diff::between(&catalog_of([old]), &catalog_of([new]));
    assert_eq!((diff.differences(), diff.required_bump()), (&[][..], Bump::Patch));
}

#[test]
fn an_option_value_stays_text_in_markdown() {
    let diff = in_step(|step| {
        step.question_mut("channels").unwrap().rename_option("mail", "a|<b>\"`\n@x")
    });
    assert_contains(diff.to_markdown(), &["\"a&#124;&#60;b&#62;&#92;\"&#96;&#92;n&#64;x\" |\n"]);
}

#[test]
fn publishing_warns_of_too_small_a_bump() {
    let folder = scratch();
    let publish = |name, version| {
        let catalog = catalog_of([step(name)]).into_builder().version(version).build().unwrap();
        Feed::at(&folder).publish(&catalog).unwrap().warnings().first().cloned()
    };
    assert_eq!(publish("a", version!("1.0.0")), None);
    assert_eq!(publish("b", version!("2.0.0")), None);
    assert_contains(publish("c", version!("2.0.1")).unwrap(), &["2.0.0 to 2.0.1 is too small"]);
}

#[test]
fn a_gate_is_compared_by_what_it_does() {
    let in_gate = |change: fn(&mut Question)| {
        in_workflow(|w| change(w.step_mut("fix").unwrap().question_mut("only-if").unwrap()))
    };
    let retitled = in_gate(|gate| gate.edit(|gate| gate.title("Support?")));
    assert_eq!(retitled.required_bump(), Bump::Patch);
    assert_contains(retitled, &["title of `only-if`", "{+Support+}"]);
    assert_eq!(
        changes(&in_gate(|gate| gate.edit(|gate| gate.clear_routes()))),
        ["breaking: condition: Only if “What kind?” is “Support” → (none)"]
    );
    let renamed = in_step(|step| {
        step.rename_question("request-kind", id!("kind")).unwrap();
        step.question_mut("kind").unwrap().edit(|question| question.output_key("requestKind"));
    });
    assert_eq!(renamed.required_bump(), Bump::Patch, "{renamed}");
}

#[test]
fn an_output_that_no_path_asks_any_more_is_gone() {
    let diff = in_step(|step| {
        step.edit(|step| step.allow(Rule::UnreachableQuestion));
        step.question_mut("due").unwrap().edit(|question| question.clear_routes());
    });
    assert_eq!(
        changes(&diff),
        ["breaking: the output `rushReason` was removed: “What is rush-reason?”, short-text"]
    );
}

#[test]
fn a_gate_is_the_same_however_its_number_is_spelled() {
    let gated = |spelling| {
        let limit = Condition::new(Comparison::AtLeast, Operand::spelled(spelling).unwrap());
        let first = empty_step("s").ask(Question::number(id!("n"), "N?"));
        catalog_of([first, step("t").only_if(id!("s"), id!("n"), limit)])
    };
    assert!(Diff::between(&gated("5"), &gated("5.00")).required_bump() <= Bump::Patch);
    assert_eq!(Diff::between(&gated("5"), &gated("5.01")).required_bump(), Bump::Major);
}

/// A gate on `source`, then a note, with every rule allowed.
fn behind_a_gate(title: &str, source: &str, if_not: Next) -> Catalog {
    let input =
        json!({"onlyIf": {"stepId": "s", "questionId": source, "anyOf": [{"equals": "yes"}]}});
    let first = empty_step("s")
        .ask(Question::yes_no(id!("asked"), "Asked?").otherwise(Next::Complete))
        .ask(Question::yes_no(id!("unasked"), "Unasked?"));
    let gate = Question::yes_no(id!("gate"), "Well?")
        .guidance(Guidance::new("Look.", input.to_string(), "yes or no"))
        .when(false, if_not);
    let second = empty_step("t").title(title).ask(gate).ask(text("note"));
    let draft = sample::catalog([sample::workflow("flow", [first, second])]);
    Rule::ALL.iter().fold(draft, |draft, &rule| draft.allow(rule)).build().unwrap()
}

#[test]
fn a_gate_on_a_question_that_is_never_asked_stays_the_same() {
    let [old, new] = ["A", "B"].map(|title| behind_a_gate(title, "unasked", Next::Complete));
    assert_eq!(changes(&Diff::between(&old, &new)), ["wording: title: “A” → “B”"]);
}

#[test]
fn a_gate_that_now_leads_in_a_circle_is_breaking() {
    let circling = |title| behind_a_gate(title, "asked", Next::goto(id!("gate")));
    let ending = behind_a_gate("A", "asked", Next::Complete);
    assert_eq!(Diff::between(&ending, &circling("A")).required_bump(), Bump::Major);
    assert_eq!(Diff::between(&circling("A"), &circling("B")).required_bump(), Bump::Patch);
}

#[test]
fn a_late_rule_of_a_long_select_many_counts() {
    let ending_on = |count: usize| {
        let options = (0..150).map(|n| (format!("v{n}"), "Value"));
        let values: Vec<String> = (0..count).map(|n| format!("v{n}")).collect();
        let pick = Question::select_many(id!("pick"), "Which?").options(options);
        catalog_of([empty_step("s").ask(pick.when(values, Next::Complete)).ask(text("b"))])
    };
    let diff = Diff::between(&ending_on(120), &ending_on(121));
    assert_eq!((diff.differences().len(), diff.required_bump()), (1, Bump::Major));
}

#[test]
fn a_moved_adjunct_is_a_change() {
    let with = |adjunct| catalog_of([step("s")]).into_builder().adjunct(adjunct).build().unwrap();
    let usual = Adjunct::new(AdjunctKind::Skill, "{}");
    let moved = usual.clone().with_path("extra/skill.manifest.json");
    let diff = Diff::between(&with(usual), &with(moved));
    assert_eq!(
        changes(&diff),
        ["wording: path of skill.manifest.json: skill.manifest.json → extra/skill.manifest.json"]
    );
}
