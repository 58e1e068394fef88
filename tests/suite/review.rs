//! What a diff tells a reviewer: each edit once, in words, with its old and new value.

use cuddler::builder::{StepBuilder, WorkflowBuilder};
use cuddler::diff::{Diff, DifferenceKind, Impact};
use cuddler::prelude::*;
use cuddler::{Guidance, When};
use cuddler_tests::files::{self, scratch};
use cuddler_tests::purchasing::Purchasing;
use cuddler_tests::sample::{catalog, catalog_of, empty_step, id, step, text, workflow};
use serde_json::{Value, json};

use crate::assert_contains;

/// Its lines, without the verdict.
fn lines(diff: &Diff) -> Vec<String> {
    diff.to_string().lines().take(diff.differences().len()).map(String::from).collect()
}

/// The command compares files, which must read as the catalogs that they were written from do.
fn between(old: &Catalog, new: &Catalog) -> Diff {
    let [loaded_old, loaded_new] = [old, new].map(|catalog| {
        let out = scratch();
        Catalog::load(catalog.emit(&out).unwrap().folder()).unwrap()
    });
    let diff = Diff::between(old, new);
    assert_eq!(Diff::between(&loaded_old, &loaded_new).to_json(), diff.to_json());
    diff
}

fn purchase(change: impl FnOnce(&mut WorkflowBuilder)) -> Diff {
    let mut draft = Purchasing::catalog().into_builder();
    change(draft.workflow_mut("purchase").unwrap());
    between(&Purchasing::catalog(), &draft.build().unwrap())
}

fn in_step(id: &str, change: impl FnOnce(&mut StepBuilder)) -> Diff {
    purchase(|workflow| change(workflow.step_mut(id).unwrap()))
}

fn asking(step: &str, id: &str, change: impl FnOnce(&mut Question)) -> Diff {
    in_step(step, |step| change(step.question_mut(id).unwrap()))
}

fn with_instructions(old: &str, new: &str) -> Diff {
    let [old, new] = [old, new].map(|text| catalog_of([step("s").instructions(text)]));
    Diff::between(&old, &new)
}

#[test]
fn edits_to_the_purchasing_example_read_as_they_were_meant() {
    let total = |from: u32| When::answer_in(id!("approve"), id!("total"), from..);
    let edits = [
        ("another owner", in_step("approve", |s| s.edit(|s| s.owner("Finance")))),
        ("no due time", in_step("approve", |s| s.edit(|s| s.clear_due()))),
        ("a lower range", asking("approve", "total", |q| q.edit(|q| q.range(1..=50_000)))),
        ("another unit", asking("approve", "total", |q| q.edit(|q| q.unit("dollars")))),
        ("whole numbers", asking("approve", "total", |q| q.edit(|q| q.whole()))),
        (
            "a new title on a question that gates read",
            asking("approve", "total", |q| q.edit(|q| q.title("What is the price?"))),
        ),
        ("another hint", asking("approve", "total", |q| q.edit(|q| q.hint("Count delivery.")))),
        (
            "a range in a repeated group",
            in_step("request", |s| {
                for line in s.questions_mut().filter(|q| q.id().as_str().ends_with("quantity")) {
                    line.edit(|q| q.range(1..=100));
                }
            }),
        ),
        (
            "a lower threshold",
            in_step("countersign", |s| s.edit(|s| s.clear_only_if().only_when(total(5000)))),
        ),
        ("no condition", in_step("countersign", |s| s.edit(|s| s.clear_only_if()))),
        ("a further condition", in_step("vet", |s| s.edit(|s| s.only_when(total(100))))),
        ("no stop", in_step("approve", |s| s.edit(|s| s.clear_stop_if()))),
        (
            "a new stop",
            in_step("request", |s| s.edit(|s| s.stop_if(id!("needs"), "personal-data"))),
        ),
        (
            "a narrower stop",
            in_step("vet", |s| s.edit(|s| s.clear_stop_if().stop_if(id!("cleared"), false))),
        ),
        ("a question for all", in_step("request", |s| s.always_ask("seats").unwrap())),
        ("a first question for all", in_step("vet", |s| s.always_ask("agreement-signed").unwrap())),
        (
            "a further condition on a question",
            asking("approve", "free-licence", |q| q.edit(|q| q.only_if(id!("total"), ..500))),
        ),
        (
            "an optional question",
            asking("order", "number", |q| q.edit(|q| q.optional("Is there a number?"))),
        ),
        (
            "no way back",
            asking("approve", "decision", |q| {
                q.edit(|q| {
                    q.clear_routes()
                        .when("rejected", Next::goto(id!("reason")))
                        .otherwise(Next::Complete)
                });
            }),
        ),
        (
            "a renamed option that gates read",
            asking("approve", "decision", |q| q.rename_option("rejected", "refused")),
        ),
        ("a new option", asking("request", "needs", |q| q.edit(|q| q.option("travel", "Travel")))),
        (
            "a new question",
            in_step("order", |s| {
                let cost = Question::number(id!("shipping"), "What does shipping cost?")
                    .range(0..=900)
                    .unit("euros");
                let is_hardware = When::answer_in(id!("request"), id!("needs"), "hardware");
                s.insert_question(Position::Last, cost.only_when(is_hardware)).unwrap();
            }),
        ),
        (
            "a renamed step that gates read",
            purchase(|w| {
                w.rename_step("approve", id!("sign-off")).unwrap();
                w.step_mut("sign-off")
                    .unwrap()
                    .edit(|s| s.title("Sign the purchase off").due("2 working days"));
            }),
        ),
        (
            "a new step",
            purchase(|w| {
                let audit = empty_step("audit")
                    .owner("Audit")
                    .only_when(total(100_000))
                    .ask(text("finding"));
                w.insert_step(Position::Before(id!("order")), audit).unwrap();
            }),
        ),
        ("a removed step with a stop", purchase(|w| drop(w.remove_step("countersign").unwrap()))),
        (
            "steps in another order",
            purchase(|w| w.move_step("receiver", Position::Before(id!("order"))).unwrap()),
        ),
        (
            "questions in another order",
            in_step("receiver", |s| s.move_question("name", Position::Last).unwrap()),
        ),
    ];
    let text =
        edits.map(|(name, diff)| format!("# {name}\n{}\n", lines(&diff).join("\n"))).join("\n");
    let golden = cuddler_tests::outside::checkout().join("tests/golden/outputs");
    cuddler_tests::golden::assert_pinned(golden, [("diff-purchasing.txt", text)]);
}

/// The purchasing example with a text replaced throughout one step's file.
fn edited_as_text(step: &str, from: &str, to: &str) -> Vec<String> {
    let out = scratch();
    let emitted = Purchasing::catalog().emit(&out).unwrap();
    let path = emitted.folder().join(format!("purchase/{step}.process.json"));
    files::write(&path, files::text(&path).replace(from, to));
    lines(&Diff::between(&Purchasing::catalog(), &Catalog::load(emitted.folder()).unwrap()))
}

#[test]
fn a_stop_that_is_edited_in_one_step_is_a_change_to_that_step_alone() {
    let [line] = &edited_as_text("order", r#"\"rejected"#, r#"\"approved"#)[..] else {
        panic!("not one line")
    };
    assert_contains(
        line,
        &["breaking  purchase/order: condition: ", "is not “Rejected”", "is not “Approved”"],
    );
}

#[test]
fn words_that_are_edited_without_their_rule_are_shown() {
    let gate = edited_as_text("countersign", "least 10000", "least 5000");
    assert_eq!(gate.len(), 1);
    assert_contains(&gate[0], &["wording ", "title of `only-if`", "at least [-10000-]{+5000+}"]);

    let prompts = edited_as_text("approve", "to 1000000", "to 50000");
    assert_eq!(prompts.len(), 2, "{prompts:?}");
    for (line, name) in prompts.iter().zip(["conversation: ", "guidance: "]) {
        assert_contains(line, &[name, "to [-1000000-]{+50000+}, in euros"]);
    }
}

#[test]
fn questions_that_swap_their_keys_are_two_changes() {
    let with = |keys: [&str; 2]| {
        let a = Question::short_text(id!("a"), "What is a?").output_key(keys[0]);
        let b = Question::short_text(id!("b"), "What is b?").output_key(keys[1]);
        catalog_of([empty_step("s").ask(a).ask(b)])
    };
    let expected = [
        "breaking  flow/s: the answer to “What is a?” is now recorded as `y`, not `x`",
        "breaking  flow/s: the answer to “What is b?” is now recorded as `x`, not `y`",
    ];
    assert_eq!(lines(&between(&with(["x", "y"]), &with(["y", "x"]))), expected);
}

#[test]
fn hundreds_of_conditions_that_all_change_are_each_named() {
    let with = |answer: bool| {
        let mut step = step("s");
        for n in 0..200 {
            let (source, other) = (id(format!("a{n}")), format!("b{n}"));
            step = step.ask(Question::yes_no(source.clone(), format!("A{n}?")));
            step = step
                .ask(text(&format!("c{n}")))
                .ask(Question::date(id(&other), format!("B{n}?")).only_if(source, answer));
        }
        catalog_of([step])
    };
    let diff = Diff::between(&with(true), &with(false));
    assert_eq!(diff.differences().len(), 200, "{diff}");
    assert_contains(
        diff,
        &["(`b199`), condition: Only if “A199?” is “Yes” → Only if “A199?” is “No”"],
    );
}

#[test]
fn a_change_in_the_middle_of_a_long_list_is_shown() {
    let with = |names: Vec<u32>| catalog_of(names.iter().map(|n| step(&format!("s{n}"))));
    let mut swapped = Vec::from_iter(0..700);
    swapped.swap(350, 351);
    let diff = Diff::between(&with(Vec::from_iter(0..700)), &with(swapped));
    assert_contains(&lines(&diff)[0], &["order of steps: … ", "s349, ", "[-", "{+", "s352"]);
}

#[test]
fn json_has_both_values_and_null_where_there_is_none() {
    let diff = in_step("approve", |step| step.edit(|step| step.owner("Finance").clear_due()));
    let json: Value = diff.to_json().parse().unwrap();
    let values = |n: usize| {
        json!(["kind", "before", "after"].map(|key| json["changes"][n].get(key).unwrap()))
    };
    assert_eq!(values(0), json!(["changed", "Budget holder", "Finance"]));
    assert_eq!(values(1), json!(["removed", "3 working days", null]));
}

#[test]
fn a_long_text_is_shown_by_the_words_that_differ() {
    let (head, tail) = ("Read the form. ".repeat(20), "Then file it. ".repeat(20));
    let [old, new] =
        ["within ten days", "within two working days"].map(|it| format!("{head}Pay {it}.\n{tail}"));
    let diff = with_instructions(&old, &new);
    let change = &diff.differences()[0];
    assert_eq!(
        change.message(),
        r"instructions: … Read the form. Pay within [-ten-]{+two working+} days.\nThen file it. Then …"
    );
    assert_eq!((change.before(), change.after()), (Some(&*old), Some(&*new)));
    assert_contains(diff.to_markdown(), &["within <del>ten</del><ins>two working</ins> days"]);

    let [old, new] = ["十", "五"].map(|days| format!("请先阅读。\n请在{days}个工作日内完成审批。"));
    assert_contains(with_instructions(&old, &new), &["请在[-十-]{+五+}个工作日"]);
}

#[test]
fn huge_texts_with_nothing_in_common_are_compared() {
    let [old, new] = [7, 11]
        .map(|step| (0..200_000).map(|n| format!("w{} ", n * step % 9973)).collect::<String>());
    let diff = with_instructions(&old, &new);
    assert_eq!(diff.differences()[0].after(), Some(&*new));
}

#[test]
fn users_text_stays_text() {
    let diff =
        with_instructions("a\nb", "a\n<img src=x>|[c](http://d) www.e.org @f *g* \u{1b}[2J\u{9b}");
    let markdown = diff.to_markdown();
    let cell = markdown.lines().last().unwrap().split(" | ").nth(2).unwrap();
    for active in ["<img", "[", "://", "www.", "@", "*"] {
        assert!(!cell.contains(active), "{active} in {cell}");
    }
    assert_eq!(cell.matches('|').count(), 1);
    for output in [markdown.clone(), diff.to_string(), diff.to_json()] {
        assert!(!output.contains(['\u{1b}', '\u{9b}']), "{output:?}");
    }
}

#[test]
fn a_renamed_workflow_has_its_changes_inside() {
    let mut draft = Purchasing::catalog().into_builder();
    draft.rename_workflow("purchase", id!("buy")).unwrap();
    draft.workflow_mut("buy").unwrap().step_mut("order").unwrap().edit(|step| step.owner("Stores"));
    let diff = between(&Purchasing::catalog(), &draft.build().unwrap());
    let expected = [
        "breaking  buy: the workflow `purchase` was renamed to `buy`",
        "wording   buy/order: owner: Purchasing → Stores",
    ];
    assert_eq!(lines(&diff), expected);
    assert_contains(diff.to_json(), &[r#""kind": "renamed""#, r#""before": "purchase""#]);
}

#[test]
fn unlike_content_is_removed_and_added() {
    let kinds = |diff: Diff| Vec::from_iter(diff.differences().iter().map(|each| each.kind()));
    let expected = [DifferenceKind::Removed, DifferenceKind::Added];
    let done = |name: &str, title: &str| {
        empty_step(name).title(title).ask(Question::yes_no(id!("done"), "Is it done?"))
    };
    let [old, new] = [done("mop", "Mop the floor"), done("lock", "Lock the door")]
        .map(|last| catalog_of([done("sweep", "Sweep up"), last]));
    assert_eq!(kinds(between(&old, &new)), expected);

    let [old, new] = [("hire", "salary"), ("audit", "finding")].map(|(name, question)| {
        catalog([workflow(name, [empty_step(name).ask(text(question))])]).build().unwrap()
    });
    assert_eq!(kinds(between(&old, &new)), expected);
}

#[test]
fn thousands_of_renamed_steps_each_find_their_partner() {
    let steps = |prefix: &str, more: &str| {
        let title = |n| format!("Check valve {n}{more}");
        catalog_of((0..3000).map(|n| step(&format!("{prefix}-{n}")).title(title(n))))
    };
    for more in ["", " again"] {
        let diff = Diff::between(&steps("a", ""), &steps("b", more));
        let breaking = diff.differences().iter().filter(|each| each.impact() == Impact::Breaking);
        let expected = (0..3000).map(|n| format!("the step `a-{n}` was renamed to `b-{n}`"));
        assert!(breaking.map(|each| each.message()).eq(expected));
    }
}

#[test]
fn a_condition_that_takes_in_a_new_option_is_additive() {
    let with = |kinds: &[&str]| {
        let options = ["loss"].iter().chain(kinds).map(|kind| (*kind, kind.to_uppercase()));
        let what = Question::select_many(id!("what"), "What happened?").options(options);
        let police = step("police").only_if(id!("report"), id!("what"), kinds.to_vec());
        catalog_of([empty_step("report").ask(what), police])
    };
    let expected = [
        "additive  flow/report: “What happened?” (`what`), the option “FRAUD” (\"fraud\") was added",
        "additive  flow/police: condition: Only if “What happened?” includes “THEFT” → \
         Only if “What happened?” includes “THEFT” or “FRAUD”",
    ];
    assert_eq!(lines(&between(&with(&["theft"]), &with(&["theft", "fraud"]))), expected);
}

#[test]
fn gates_in_other_words_are_read_by_what_they_do() {
    let with = |least: u32| {
        let gate = |name: &str, question: &str, least: u32| {
            let any_of = [json!({"atLeast": least})];
            let input = json!({"onlyIf": {"stepId": "s", "questionId": question, "anyOf": any_of}});
            Question::yes_no(id(name), "Well?").guidance(Guidance::new(
                "Look.",
                input.to_string(),
                "yes or no",
            ))
        };
        let numbers = ["a", "b"].map(|name| Question::number(id(name), name.to_uppercase()));
        let either = empty_step("t")
            .ask(gate("one", "a", least).when(true, Next::goto(id!("note"))))
            .ask(gate("two", "b", 1).when(true, Next::Complete))
            .ask(text("note"));
        catalog_of([empty_step("s").ask_all(numbers), either])
    };
    let expected = "breaking  flow/t: condition: Only if “A” is at least 5 or “B” is not at least 1 → \
                    Only if “A” is at least 6 or “B” is not at least 1";
    assert_eq!(lines(&between(&with(5), &with(6))), [expected]);
}

#[test]
fn a_label_that_now_means_another_option_is_breaking() {
    let with = |labels: [&str; 2]| {
        let pick =
            Question::select_one(id!("pick"), "Which?").options(["a", "b"].into_iter().zip(labels));
        catalog_of([empty_step("s").ask(pick)])
    };
    let diff = between(&with(["Post", "Mail"]), &with(["Letter", "post"]));
    let expected = "breaking  flow/s: “Which?” (`pick`), the answer “Post” is now recorded as \"b\", not \"a\"";
    assert_eq!(lines(&diff)[0], expected);
}
