use cuddler::builder::StepBuilder;
use cuddler::prelude::*;
use cuddler_tests::sample::{empty_step, step, text, workflow};

use crate::builders::outline;
use crate::{assert_contains, broken};

fn review() -> StepBuilder {
    let decision = Question::select_one(id!("decision"), "Your decision?")
        .options([("ok", "Approved"), ("no", "Rejected")]);
    let flags = Question::select_many(id!("flags"), "Flags?").option("late", "Late");
    empty_step("review").ask(decision).ask(flags).ask(Question::number(id!("cost"), "Cost?"))
}

#[test]
fn a_gate_is_a_first_question_that_states_its_condition_twice() {
    let pay = step("pay").only_if(id!("review"), id!("decision"), "ok");
    let flow = workflow("w", [review(), pay]).build().unwrap();
    let pay = flow.step("pay").unwrap();
    assert_eq!(outline(pay), ["only-if: end note", "note: end"]);

    let gate = &pay.questions()[0];
    let words = r#"the answer to "Your decision?" in the step "Step review" is "Approved""#;
    assert_contains(gate.title(), &[words]);
    assert_contains(gate.guidance()[0].instruction(), &[words]);
    assert_eq!(
        gate.guidance()[0].input(),
        r#"{"onlyIf":{"stepId":"review","questionId":"decision","anyOf":[{"equals":"ok"}]}}"#
    );
}

#[test]
fn several_gates_are_chained_and_take_free_ids() {
    let pay = empty_step("pay")
        .only_if(id!("review"), id!("flags"), "late")
        .only_if(id!("review"), id!("cost"), 100..)
        .ask(text("only-if"));
    let flow = workflow("w", [review(), pay]).build().unwrap();
    let pay = &flow.steps()[1];
    assert_eq!(
        outline(pay),
        ["only-if-2: end only-if-3", "only-if-3: end only-if", "only-if: end"]
    );
    assert_eq!(pay.questions()[0].gate().unwrap().conditions()[0].to_string(), "includes \"late\"");
}

#[test]
fn the_reference_and_its_type_are_checked() {
    let fault = |gated: StepBuilder| {
        let result = workflow("w", [review(), gated, step("later")]).build();
        let message = result.as_ref().unwrap_err().to_string();
        assert_eq!(broken(result), [Rule::BrokenGate]);
        message
    };
    let pay = || step("pay");
    assert_contains(
        fault(pay().only_if(id!("reveiw"), id!("cost"), 1)),
        &["did you mean `review`?"],
    );
    assert_contains(
        fault(pay().only_if(id!("later"), id!("note"), "x")),
        &["does not come before"],
    );
    assert_contains(
        fault(pay().only_if(id!("review"), id!("costs"), 1)),
        &["did you mean `cost`?"],
    );
    assert_contains(fault(pay().only_if(id!("review"), id!("cost"), "high")), &["with the text"]);
    assert_contains(
        fault(pay().only_if(id!("review"), id!("decision"), "fine")),
        &["not one of its options"],
    );
    assert_contains(fault(pay().only_if(id!("review"), id!("cost"), 3..3)), &["never run"]);
}

#[test]
fn routes_default_texts_and_gates_follow_a_renamed_option() {
    let with_value = |value: &str| {
        let decision = Question::select_one(id!("decision"), "Decision?")
            .options([(value, "Approved"), ("other", "Other")])
            .when(value, text("by"));
        let pay = step("pay").only_if(id!("review"), id!("decision"), value);
        workflow("w", [empty_step("review").ask(decision), pay]).build().unwrap()
    };
    let mut draft = with_value("yes").into_builder();
    draft.questions_mut().for_each(|question| question.rename_option("yes", "approved"));
    assert_eq!(draft.build().unwrap(), with_value("approved"));
}
