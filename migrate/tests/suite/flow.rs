//! Jumps, stops, loops and conditional actions, judged by running the imported workflow.

use std::collections::BTreeSet;

use cuddler::run::Session;
use cuddler::{AnswerType, Catalog, Question, Step, Workflow};
use cuddler_migrate::Importer;
use cuddler_migrate::report::{Report, Status};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::{assert_contains, case, import, import_with, titles};

const NAMES: [&str; 6] = ["Open", "Wash", "Rinse", "Drain", "Label", "Store"];

fn workflow(catalog: &Catalog) -> &Workflow {
    &catalog.workflows()[0]
}

fn any_answer(question: &Question) -> Value {
    match question.answer_type() {
        AnswerType::SelectOne => json!(question.options()[0].value()),
        AnswerType::Number | AnswerType::Percentage => json!(1),
        AnswerType::Date => json!("2027-01-01"),
        _ => json!("text"),
    }
}

/// The titles that are asked. Each `(words, value)` answers the next question with those words.
fn run(catalog: &Catalog, answers: &[(&str, &str)]) -> Vec<String> {
    let (mut session, mut asked, mut answers) =
        (Session::new(workflow(catalog)), Vec::new(), answers);
    while let Some((step, question)) = session.current() {
        let is_confirmation = question.title() == "Is this step done?";
        asked.push(if is_confirmation { step.title() } else { question.title() }.to_owned());
        assert!(asked.len() < 60, "{asked:#?}");
        match answers {
            [(words, value), rest @ ..] if question.title().contains(words) => {
                session.answer(*value).unwrap();
                answers = rest;
            }
            _ => session.answer(any_answer(question)).unwrap(),
        }
    }
    assert!(answers.is_empty(), "{answers:?} is left after {asked:#?}");
    asked
}

/// Every way from one of the `NAMES` to another that is not the next, as in `2>5` or `3>end`.
fn jumps(catalog: &Catalog) -> String {
    fn walk(
        session: &mut Session<'_>,
        at: usize,
        path: &mut Vec<String>,
        found: &mut BTreeSet<String>,
    ) {
        let Some((step, question)) = session.current() else {
            found.extend((at < NAMES.len()).then(|| format!("{at}>end")));
            return;
        };
        let number = |title: &str| Some(NAMES.iter().position(|name| title.starts_with(name))? + 1);
        let is_entered =
            path.last().is_none_or(|last| !last.starts_with(&format!("{}/", step.id())));
        let here =
            number(question.title()).or(number(step.title()).filter(|_| is_entered)).unwrap_or(at);
        found.extend((here != at && here != at + 1).then(|| format!("{at}>{here}")));
        let place = format!("{}/{}", step.id(), question.id());
        if path.contains(&place) {
            return;
        }
        path.push(place);
        let mut answers: Vec<Value> =
            question.options().iter().map(|it| json!(it.value())).collect();
        let is_tick = question.id() == "done" || answers.contains(&json!("done"));
        if question.routes().is_empty() && (is_tick || answers.is_empty()) {
            answers = vec![any_answer(question)];
        }
        for answer in answers {
            session.answer(answer).unwrap();
            walk(session, here, path, found);
            session.back();
        }
        path.pop();
    }
    let mut found = BTreeSet::new();
    walk(&mut Session::new(workflow(catalog)), 0, &mut Vec::new(), &mut found);
    Vec::from_iter(found).join(" ")
}

/// Six steps, each with its text after its name.
fn list(texts: &[(usize, &str)]) -> String {
    let mut source = String::from("# Jars\n\n## Procedure\n\n");
    for (number, name) in (1..).zip(NAMES) {
        let text = texts.iter().find(|(step, _)| *step == number).map_or("", |(_, text)| text);
        source += &format!("{number}. {name} the jar. {}\n", text.replace('\n', "\n   "));
    }
    source
}

fn markers(report: &Report) -> usize {
    report.count(Status::Unresolved)
}

#[test]
fn cases_that_exclude_each_other_are_one_select() {
    let (catalog, report) = case("prose/goto.md");
    let which = "Which of these applies?";
    let approved = run(&catalog, &[(which, "the-request-is-approved")]);
    assert_eq!(approved, ["Review the request", which, "Pay the refund"]);
    let rejected = run(&catalog, &[(which, "the-request-is-rejected")]);
    assert_eq!(rejected, ["Review the request", which, "Send the rejection letter"]);
    assert_eq!(workflow(&catalog).steps()[0].questions()[1].options().len(), 2);
    assert_eq!(markers(&report) + report.count(Status::Approximated), 0);
}

#[test]
fn a_loop_a_stop_and_a_conditional_action() {
    let (catalog, report) = case("prose/loop-stop-action.md");
    let steps = workflow(&catalog).steps();
    assert_eq!((steps.len(), steps[0].id().as_str()), (4, "place-test-weight-on-scale"));
    assert_eq!(steps[0].questions()[0].output_key(), "done");
    let (place, off) =
        ("Place the test weight on the scale.", "If the reading is off, recalibrate");
    let (still, worn) = ("Is it still off?", "Is the label worn?");
    let asked = run(&catalog, &[(off, "yes"), (off, "no"), (still, "no"), (worn, "no")]);
    assert_eq!(asked.iter().filter(|title| *title == place).count(), 2);
    assert_eq!(asked[1], "Record the reading in grams.");
    assert_eq!(asked[asked.len() - 3..], [still, worn, "Release the scale for use."]);
    let stopped = run(&catalog, &[(off, "no"), (still, "yes")]);
    assert_eq!(stopped.last().unwrap(), "If it is still off, stop and call the supervisor.");
    let replaced = run(&catalog, &[(off, "no"), (still, "no"), (worn, "yes")]);
    assert_eq!(replaced[replaced.len() - 2], "If the label is worn, replace it.");
    assert_eq!(markers(&report), 0);
}

#[test]
fn a_question_may_name_its_answers() {
    let labels = |catalog: &Catalog| {
        let questions = workflow(catalog).steps()[0].questions();
        let question = questions.iter().find(|it| it.title().contains(" or ")).unwrap();
        question.options().iter().map(|option| option.label()).collect::<Vec<_>>().join("|")
    };
    let (catalog, _) = case("prose/either-question.md");
    assert_eq!(labels(&catalog), "card|out of pocket");
    assert_eq!(
        run(&catalog, &[("optional", "no")]).last().unwrap(),
        "This step is optional. Will you do it?"
    );
    for (question, expected) in [
        ("Was it sent by post or by hand?", "by post|by hand"),
        ("Is the customer new or existing?", "new|existing"),
        ("Is this a repair or a replacement?", "a repair|a replacement"),
        ("Which size: small, medium, or large?", "small|medium|large"),
        ("Are there any leaks or cracks?", ""),
        ("Was it signed by the owner or a deputy?", ""),
    ] {
        assert_eq!(labels(&import("a.md", list(&[(1, &format!("\n- {question}"))])).0), expected);
    }
}

#[test]
fn each_wording_gives_its_route() {
    let mut wrong = Vec::new();
    for line in include_str!("../cases/prose/wordings.txt").lines().filter(|line| !line.is_empty())
    {
        let (expected, text) = line.split_once('|').unwrap();
        let (catalog, report) = import("a.md", list(&[(3, &text.trim().replace("\\n", "\n"))]));
        let found = jumps(&catalog) + if markers(&report) > 0 { " marker" } else { "" };
        if found.trim() != expected.trim() {
            wrong.push(format!("{line}: {found}"));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn the_answer_leads_the_right_way() {
    for (text, question, answer, next) in [
        ("If it is dry, go to step 5.", "Is it dry?", "yes", "Label"),
        ("Unless it is wet, go to step 5.", "Is it wet?", "no", "Label"),
        (
            "Check whether the lid is tight. If not, go to step 6.",
            "Is the lid tight?",
            "no",
            "Store",
        ),
        (
            "\n- Does it leak?\n  - If yes, go to 6.\n  - If no, go to 4.",
            "Does it leak?",
            "yes",
            "Store",
        ),
        ("Repeat steps 2 to 3 until the water is clear.", "Is the water clear?", "yes", "Drain"),
        ("If it is full, complete the next step.", "Is it full?", "no", "Label"),
        ("If it is oily, add soap. Otherwise, drain it.", "Is it oily?", "no", "Drain it"),
    ] {
        let asked = run(&import("a.md", list(&[(3, text)])).0, &[(question, answer)]);
        let at = asked.iter().position(|title| title == question).unwrap();
        assert!(asked[at + 1].starts_with(next), "{text}: {asked:#?}");
    }
}

#[test]
fn a_jump_from_a_skipped_step_is_not_taken() {
    let source =
        list(&[(1, "If it is clean, go to step 3."), (2, "If it is cracked, go to step 6.")]);
    let (catalog, _) = import("a.md", source);
    assert_eq!((titles(&catalog).len(), jumps(&catalog).as_str()), (6, "1>3 2>6"));
}

#[test]
fn a_later_step_is_skipped_by_an_answer_given_earlier() {
    let source = list(&[(1, "If it is marked, skip steps 3 and 4."), (4, "If it is heavy, stop.")]);
    let (catalog, _) = import("a.md", source);
    assert_eq!(jumps(&catalog), "2>5 4>end");
    assert_eq!(
        run(&catalog, &[("marked", "yes")])[..4],
        ["Is it marked?", "Open the jar.", "Wash the jar.", "Label the jar."]
    );
}

#[test]
fn a_jump_may_land_inside_a_loop_or_leave_it() {
    let source = list(&[
        (1, "If it is clean, go to step 3."),
        (3, "If it is cracked, stop."),
        (4, "If it is heavy, go back to step 2."),
    ]);
    assert_eq!(jumps(&import("a.md", source).0), "1>3 3>end 4>2");
}

#[test]
fn a_step_that_is_jumped_over_may_lead_back_without_asking() {
    let source = list(&[(3, "If it is clean, go to step 5."), (4, "Return to step 2.")]);
    let (catalog, report) = import("a.md", source);
    let asked = run(&catalog, &[("clean", "no"), ("clean", "yes")]);
    assert_eq!(asked[4..6], ["Drain the jar.", "Wash the jar."]);
    assert_eq!(markers(&report), 0);
}

#[test]
fn a_target_is_the_number_that_the_reader_sees() {
    let mut source = String::new();
    for (number, name) in [0, 10, 20, 30, 40, 50].into_iter().zip(NAMES) {
        let text = if number == 0 { "If it is new, skip to Step 30." } else { "Take care." };
        source += &format!("## Step {number}: {name}\n\n{text}\n\n");
    }
    assert_eq!(jumps(&import("a.md", source).0), "1>4");
    let parts = "\n1. Fill it.\n2. Shake it.\n3. Repeat steps 1-2 until it is clear.";
    let (catalog, _) = import("a.md", list(&[(4, parts)]));
    let asked = run(&catalog, &[("Is it clear?", "no")]);
    assert_eq!(
        (titles(&catalog).len(), asked.iter().filter(|it| *it == "Fill it.").count()),
        (6, 2)
    );
}

#[test]
fn parts_that_are_called_steps_are_meant_first() {
    let parts = "**Step 1: Look.** If it is dry, proceed to Step 3.\n\n**Step 2: Dry it.**\n\n1. Wipe.\n2. Wait.\n3. Turn it.\n\n**Step 3: Close it.**";
    let mut source = String::from("# Jars\n\n## Steps\n\n");
    for (number, name) in (1..).zip(NAMES) {
        source += &format!(
            "### {number}. {name}\n\n{}\n\n",
            if number == 5 { parts } else { "Take care." }
        );
    }
    let (catalog, _) = import("a.md", source);
    assert_eq!((titles(&catalog).len(), jumps(&catalog).as_str()), (6, ""));
    assert!(!run(&catalog, &[("Is it dry?", "yes")]).contains(&"Wipe.".into()));
}

#[test]
fn a_list_is_counted_as_markdown_shows_it() {
    let source = list(&[(4, "If it is light, go back to step 3.")]);
    for written in [&["3."][..], &["2.", "3.", "4.", "5.", "6."]] {
        let source = written
            .iter()
            .fold(source.clone(), |all, number| all.replace(&format!("\n{number}"), "\n1."));
        assert_eq!(jumps(&import("a.md", source).0), "4>3");
    }
}

#[test]
fn the_words_just_around_the_steps_may_jump() {
    let before = list(&[]).replace("1. Open", "If it is clean, skip to step 4.\n\n1. Open");
    assert_eq!(
        run(&import("a.md", before).0, &[("clean", "yes")])[..2],
        ["Is it clean?", "Drain the jar."]
    );
    let after = list(&[]) + "\nRepeat steps 4 to 6 for each jar.\n\n## History\n\nRepeat step 1.\n";
    assert_eq!(jumps(&import("a.md", after).0), "6>4");
}

#[test]
fn many_stops_give_each_step_few_gates() {
    let source: String =
        (1..=300).map(|n| format!("{n}. Test valve {n}. If it leaks, stop.\n")).collect();
    let (catalog, _) = import("a.md", source);
    let gates = |step: &Step| step.questions().iter().filter(|it| it.gate().is_some()).count();
    assert_eq!(workflow(&catalog).steps().iter().map(gates).max(), Some(1));
    assert_eq!(run(&catalog, &[("leaks", "no"), ("leaks", "yes")]).len(), 4);
}

#[test]
fn steps_can_be_kept_apart() {
    let importer = Importer::new().keep_steps_apart(true);
    let source =
        list(&[(1, "If it is clean, go to step 4."), (3, "If it foams, go back to step 2.")]);
    let (catalog, report) = import_with(&importer, "a.md", source).unwrap();
    assert_eq!((titles(&catalog).len(), jumps(&catalog).as_str(), markers(&report)), (6, "1>4", 1));
    let instructions = workflow(&catalog).steps()[2].instructions().unwrap();
    assert_contains(instructions, &["<UNRESOLVED: \"If it foams, go back to step 2\""]);

    let csv = table("If no", &[(1, "4"), (3, "2")]);
    let (catalog, report) = import_with(&importer, "a.csv", csv).unwrap();
    assert_eq!((titles(&catalog).len(), jumps(&catalog).as_str(), markers(&report)), (6, "1>4", 1));
}

fn table(header: &str, cells: &[(usize, &str)]) -> String {
    let mut csv = format!("Step,Action,{header}\n");
    for (number, name) in (1..).zip(NAMES) {
        let cell = cells.iter().find(|(row, _)| *row == number).map_or("", |(_, cell)| cell);
        csv += &format!("{number},{name} the jar,\"{cell}\"\n");
    }
    csv
}

#[test]
fn cells_jump_as_prose_does() {
    for (header, cell, expected) in [
        ("Notes", "If it is dry, go to step 5.", "3>5"),
        ("Notes", "Use the soap from step 2.", ""),
        ("If no", "Repeat steps 2-3", "3>2"),
        ("If no", "Stop and call the lab", "3>end"),
        ("If yes", "No further action is needed", "3>end"),
        ("If yes", "Skip the next step", "3>5"),
        ("Next", "If it is dry, go to 6. Otherwise go to 4.", "3>6"),
    ] {
        let csv = table(header, &[(3, cell)]);
        let markdown: String = csv
            .replace("the jar,", "the jar|")
            .lines()
            .enumerate()
            .map(|(index, line)| {
                let line = if index == 0 {
                    line.replace(',', "|") + "\n-|-|-"
                } else {
                    line.replacen(',', "|", 1)
                };
                format!("|{}|\n", line.replace('"', ""))
            })
            .collect();
        for (name, source) in [("a.csv", csv), ("a.md", markdown)] {
            let (catalog, report) = import(name, source);
            assert_eq!(
                (jumps(&catalog).as_str(), markers(&report)),
                (expected, 0),
                "{name}: {cell}"
            );
        }
    }
}

#[test]
fn a_row_may_be_conditional() {
    let (catalog, _) = import(
        "a.csv",
        "Step,Action\n1,Open it\n2,\"If the seal is worn, replace it\"\n3,Shut it\n",
    );
    assert_eq!(titles(&catalog).len(), 3);
    assert_eq!(run(&catalog, &[("worn", "no")]), ["Open it", "Is the seal worn?", "Shut it"]);
}

const SENTENCES: &str = "(|If it is (red|wet), |If (yes|no), |Otherwise,? |Check whether it fits\\. |Is it hot\\? )\
    (|dry it|stop|(go to|repeat|skip|complete) step [1-7]|repeat steps [1-3] to [2-6] until it shines|skip this step|go to [1-6]\\.[ab])[.:] ?\
    (|\n- |\n1\\. |\n  - |\n\nCount: ___\n\n|\n\n)";

proptest! {
    #![proptest_config(cuddler_tests::random::seeded(40))]

    #[test]
    fn any_prose_gives_a_valid_catalog(
        texts in prop::collection::vec(prop::collection::vec(SENTENCES, 0..4), 6),
        keep_apart: bool,
    ) {
        let texts: Vec<String> = texts.iter().map(|sentences| sentences.concat()).collect();
        let texts: Vec<(usize, &str)> = (1..).zip(texts.iter().map(String::as_str)).collect();
        let importer = Importer::new().keep_steps_apart(keep_apart);
        for (name, source) in [("a.md", list(&texts)), ("a.csv", table("Notes", &texts))] {
            let (catalog, _) = import_with(&importer, name, source).unwrap();
            prop_assert!(!keep_apart || titles(&catalog).len() == 6);
        }
    }

    #[test]
    fn forward_jumps_give_exactly_their_routes(targets in prop::collection::vec(0..8_usize, 5)) {
        let (mut texts, mut expected) = (Vec::new(), Vec::new());
        for (from, to) in (1..).zip(targets).filter(|(from, to)| *to > from + 1) {
            let (order, name) = if to == 7 { ("stop".into(), "end".into()) } else { (format!("go to step {to}"), to.to_string()) };
            texts.push((from, format!("If it is red, {order}.")));
            expected.push(format!("{from}>{name}"));
        }
        let texts: Vec<(usize, &str)> = texts.iter().map(|(from, text)| (*from, text.as_str())).collect();
        prop_assert_eq!(jumps(&import("a.md", list(&texts)).0), expected.join(" "));
    }
}

#[test]
fn a_stop_after_a_task_is_read_from_the_answer_that_led_to_the_task() {
    let source = "1. Inspect the frame. If the frame is cracked, tell the customer and stop.\n\
        2. Check the brakes. If the pads are fine, go to step 4.\n3. Replace the pads.\n4. Ride.\n";
    let (catalog, _) = import("a.md", source);
    let gates = catalog.workflows()[0].steps()[3].questions().iter().filter_map(|it| it.gate());
    let read = Vec::from_iter(gates.map(|gate| gate.question().to_string()));
    assert_eq!(read, ["is-the-frame-cracked"]);
}
