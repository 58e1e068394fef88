use cuddler::Error;
use cuddler::builder::StepBuilder;
use cuddler::prelude::*;
use cuddler_tests::sample::{self, empty_step, step, text, workflow};

use crate::assert_contains;
use crate::builders::outline;

/// `a`, then `b` only after "yes", then `c`.
fn changed(change: impl FnOnce(&mut StepBuilder) -> Result<(), Error>) -> String {
    let first = Question::yes_no(id!("a"), "A?").when(true, text("b"));
    let mut draft = empty_step("s").ask(first).ask(text("c")).build().unwrap().into_builder();
    change(&mut draft).unwrap();
    let step = draft.build().unwrap();
    format!("{} | {}", step.entry(), outline(&step).join(", "))
}

#[test]
fn questions_are_inserted_into_the_routing() {
    let inserted = |position| changed(|draft| draft.insert_question(position, text("x")));
    assert_eq!(inserted(Position::First), "x | x: a, a: b c, b: c, c: end");
    assert_eq!(inserted(Position::Before(id!("a"))), "x | x: a, a: b c, b: c, c: end");
    assert_eq!(inserted(Position::Before(id!("c"))), "a | a: b x, b: x, x: c, c: end");
    assert_eq!(inserted(Position::After(id!("b"))), "a | a: b c, b: x, x: c, c: end");
    assert_eq!(inserted(Position::Last), "a | a: b c, b: c, c: x, x: end");
}

#[test]
fn questions_are_removed_moved_replaced_and_renamed_with_their_routes() {
    assert_eq!(changed(|draft| draft.remove_question("c").map(drop)), "a | a: b end, b: end");
    assert_eq!(
        changed(|draft| draft.move_question("c", Position::First)),
        "c | c: a, a: b end, b: end"
    );
    assert_eq!(changed(|draft| draft.replace_question("b", text("x"))), "a | a: x c, x: c, c: end");
    assert_eq!(changed(|draft| draft.rename_question("c", id!("z"))), "a | a: b z, b: z, z: end");
}

#[test]
fn gates_follow_renamed_steps_and_questions() {
    let named = |source: &str, question: &str| {
        let gated = step("second").only_if(sample::id(source), sample::id(question), "x");
        let asked = Question::short_text(sample::id(question), "Q?");
        workflow("w", [empty_step(source).title("First").ask(asked), gated])
    };
    for mut draft in [named("old", "q"), named("old", "q").build().unwrap().into_builder()] {
        draft.rename_step("old", id!("new")).unwrap();
        draft.step_mut("new").unwrap().rename_question("q", id!("r")).unwrap();
        assert_eq!(draft.build().unwrap(), named("new", "r").build().unwrap());
    }
}

#[test]
fn steps_and_workflows_are_added_replaced_moved_and_removed() -> Result<(), Error> {
    let mut draft = sample::catalog(["u", "v"].map(|id| workflow(id, ["a", "b", "c"].map(step))));
    draft.insert_workflow(Position::First, workflow("t", [step("a")]))?;
    draft.replace_workflow("t", workflow("s", [step("a")]))?;
    draft.move_workflow("s", Position::After(id!("u")))?;
    drop(draft.remove_workflow("v")?);
    draft.rename_workflow("u", id!("main"))?;
    let main = draft.workflow_mut("main")?;
    main.insert_step(Position::Before(id!("b")), step("x"))?;
    main.move_step("a", Position::Last)?;
    main.replace_step("b", step("y"))?;
    drop(main.remove_step("c")?);
    main.step_mut("x")?.edit(|step| step.title("New"));
    assert_contains(main.step_mut("z").unwrap_err(), &["`main` has no step `z`"]);
    assert_contains(main.rename_step("x", id!("y")).unwrap_err(), &["already has a step `y`"]);

    let catalog = draft.build()?;
    assert!(catalog.workflows().iter().map(Workflow::id).eq(["main", "s"]));
    assert!(catalog.workflows()[0].steps().iter().map(Step::title).eq(["New", "Step y", "Step a"]));
    Ok(())
}

#[test]
fn a_draft_shows_its_texts_so_far() {
    let step = step("s").summary("Summary").instructions("Notes");
    assert_eq!(
        (step.get_title(), step.get_summary(), step.get_instructions()),
        ("Step s", Some("Summary"), Some("Notes"))
    );
    let flow = workflow("w", [step]);
    assert_eq!((flow.get_name(), flow.get_description()), ("Flow w", "A workflow."));
    let catalog = sample::catalog([flow]);
    assert_eq!((catalog.get_name(), catalog.get_description()), ("Operations", "A catalog."));
}
