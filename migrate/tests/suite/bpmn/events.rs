use cuddler_migrate::report::Status;

use super::{asked, built, drawn, instructions, model, runs, runs_of, statuses};
use crate::support::{assert_contains, case, import};

fn event(tag: &str, id: &str, attributes: &str, definition: &str) -> String {
    format!(r#"<{tag} id="{id}" {attributes}>{definition}</{tag}>"#)
}

fn terminate(id: &str) -> String {
    event("endEvent", id, "", "<terminateEventDefinition/>")
}

/// `B` can lead to the event `t`.
fn sub_process(inside: &str) -> String {
    let drawn = drawn("startEvent:i B exclusiveGateway:x endEvent:o", "i>B>x>o x>t");
    format!(r#"<subProcess id="sub">{drawn}{inside}</subProcess>"#)
}

/// Puts declarations before the process.
fn declaring(declarations: &str, model: &str) -> String {
    model.replace("<process ", &format!("{declarations}<process "))
}

#[test]
fn a_terminate_ends_the_branches_beside_it() {
    let catalog = case("bpmn/terminate-in-branch.bpmn").0;
    assert_eq!(asked(&catalog, &["done", "yes"]), ["Vet", "Fraud?"]);
    assert_eq!(asked(&catalog, &["done", "no", "done"]), ["Vet", "Fraud?", "Pay"]);

    let nodes = "A B C parallelGateway:f exclusiveGateway:x exclusiveGateway:y endEvent:o";
    let shared = model(nodes, "s>f>A>x>t x>o f>B>y>t y>C>e", &terminate("t"));
    assert_eq!(runs(&shared), ["ABC", "AB", "A"]);
}

#[test]
fn a_branch_that_always_terminates_comes_last_or_races() {
    let last = model("A B parallelGateway:f", "s>f>A>t f>B>e", &terminate("t"));
    assert_eq!((runs(&last), built(&last).1), (vec!["BA".into()], 0));
    let race = model("A B parallelGateway:f", "s>f>A>t f>B>t", &terminate("t"));
    let catalog = import("m.bpmn", race.replace(r#"<endEvent id="e" name="e"/>"#, "")).0;
    assert_eq!(asked(&catalog, &["yes", "done"]), ["Does “A” finish first?", "A"]);
    assert_eq!(asked(&catalog, &["no", "done"]), ["Does “A” finish first?", "B"]);
}

#[test]
fn a_terminate_passes_event_sub_processes_unless_it_is_the_only_end() {
    let handler =
        event("subProcess", "h", r#"triggeredByEvent="true""#, &drawn("startEvent:i H", "i>H"));
    let more = handler + &terminate("t");
    assert_eq!(runs(&model("A B exclusiveGateway:x", "s>x>A>t x>B>e", &more)), ["A", "B", "BH"]);
    let only = model("A", "s>A>t", &more).replace(r#"<endEvent id="e" name="e"/>"#, "");
    assert_eq!((runs(&only), built(&only).1), (vec!["A".into(), "AH".into()], 0));
}

#[test]
fn an_error_end_goes_to_its_catcher() {
    let (catalog, report) = case("bpmn/error-end.bpmn");
    assert_eq!(asked(&catalog, &["yes", "done"]), ["Paid?", "Ship"]);
    assert_eq!(asked(&catalog, &["no", "done"]), ["Paid?", "Cancel"]);
    assert_eq!(report.count(Status::Approximated), 0);
}

#[test]
fn the_catcher_with_the_same_code_wins_and_any_other_is_asked_about() {
    let error = |id| format!(r#"<errorEventDefinition errorRef="{id}"/>"#);
    let more = sub_process(&event("endEvent", "t", "", &error("E1")))
        + &event(
            "boundaryEvent",
            "any",
            r#"attachedToRef="sub" name="Any""#,
            "<errorEventDefinition/>",
        )
        + &event("boundaryEvent", "same", r#"attachedToRef="sub""#, &error("E2"));
    let errors = r#"<error id="E1" errorCode="42"/><error id="E2" errorCode="42"/>"#;
    let xml = declaring(errors, &model("A C D", "s>sub>A>e any>C same>D", &more));
    let catalog = import("m.bpmn", &xml).0;
    assert_eq!(asked(&catalog, &["done", "error-42", "done"]), ["B", "x", "D"]);
    assert_eq!(asked(&catalog, &["done", "o", "any", "done"])[3], "C");
    assert_eq!(runs(&xml), ["BA", "BC", "BD"]);
}

#[test]
fn escalations_cancellations_and_handlers_are_routes_too() {
    for kind in ["error", "escalation", "cancel"] {
        let definition = format!("<{kind}EventDefinition/>");
        let thrower = event("endEvent", "t", r#"name="t""#, &definition);
        let more = sub_process(&thrower)
            + &event("boundaryEvent", "b", r#"attachedToRef="sub""#, &definition);
        let catalog = import("m.bpmn", model("A C", "s>sub>A>e b>C", &more)).0;
        assert_eq!(asked(&catalog, &["done", "t", "done"]), ["B", "x", "C"], "{kind}");
        assert_eq!(asked(&catalog, &["done", "o", "done"]), ["B", "x", "A"], "{kind}");

        let inside = event("startEvent", "k", "", &definition) + &drawn("H", "k>H");
        let handler = event("subProcess", "h", r#"triggeredByEvent="true""#, &inside);
        assert_eq!(
            runs(&model("A", "s>sub>A>e", &(sub_process(&thrower) + &handler))),
            ["BA", "BH"]
        );
        assert_eq!(
            runs(&model("A", "s>sub>A>e", &sub_process(&(thrower + &handler)))),
            ["BA", "BHA"]
        );
    }
}

#[test]
fn an_uncaught_error_ends_all_and_an_uncaught_escalation_nothing() {
    let with =
        |definition| model("A", "s>sub>A>e", &sub_process(&event("endEvent", "t", "", definition)));
    assert_eq!(runs(&with("<errorEventDefinition/>")), ["BA", "B"]);
    assert_contains(
        import("m.bpmn", with("<errorEventDefinition/>")).1.to_json(),
        &["nothing catches it"],
    );
    assert_eq!(runs(&with("<escalationEventDefinition/>")), ["BA"]);
}

#[test]
fn an_error_that_code_could_throw_too_is_still_asked_about() {
    let error = "<errorEventDefinition/>";
    let more = sub_process(&event("endEvent", "t", r#"name="t""#, error))
        .replace("<task", "<serviceTask")
        + &event("boundaryEvent", "b", r#"attachedToRef="sub""#, error);
    let catalog = import("m.bpmn", model("A C", "s>sub>A>e b>C", &more)).0;
    assert_eq!(asked(&catalog, &["done", "t", "done"]), ["B", "x", "C"]);
    assert_eq!(asked(&catalog, &["done", "o", "error", "done"])[3], "C");
}

#[test]
fn a_definition_by_reference_is_read_as_an_own_one() {
    let (catalog, report) = case("bpmn/timer-by-ref.bpmn");
    assert_contains(instructions(&catalog), &["timer P14D"]);
    assert!(statuses(&report, "x").contains(&Status::Approximated));

    let end = event("endEvent", "t", "", "<eventDefinitionRef>c:T</eventDefinitionRef>");
    let xml = model("A B parallelGateway:f exclusiveGateway:x", "s>f>A>x>t x>e f>B>e", &end);
    assert_eq!(runs(&declaring(r#"<terminateEventDefinition id="T"/>"#, &xml)), ["AB", "A"]);
    assert_contains(
        instructions(&import("m.bpmn", xml).0),
        &["<UNRESOLVED: the event definition “T”"],
    );
}

#[test]
fn links_pair_by_reference_before_name() {
    let catalog = case("bpmn/link-by-target.bpmn").0;
    assert_eq!(asked(&catalog, &["to-a", "done"]), ["Which?", "A"]);
    assert_eq!(asked(&catalog, &["to-b", "done"]), ["Which?", "B"]);

    let link = |tag, id: &str, inside| {
        event(tag, id, "", &event("linkEventDefinition", &format!("{id}d"), r#"name="L""#, inside))
    };
    let with = |source| {
        let more = link("intermediateThrowEvent", "t", "")
            + &link("intermediateThrowEvent", "u", "<target>dd</target>")
            + &link("intermediateCatchEvent", "c", source)
            + &link("intermediateCatchEvent", "d", "");
        model("A B C D exclusiveGateway:x", "s>x>A>t x>B>u c>C>e d>D>e", &more)
    };
    assert_eq!(runs_of(&built(&with("<source>td</source>")).0, 6), ["AC", "BD"]);
    assert_contains(instructions(&built(&with("")).0), &["no single event catches the link “L”"]);
}

#[test]
fn flows_that_leave_a_terminate_do_not_hide_what_follows_its_sub_process() {
    let inside = drawn("startEvent:i B", "i>B>t>B") + &terminate("t");
    let xml = model("A C", "s>sub>A>e sub>C>e", &event("subProcess", "sub", "", &inside));
    assert_eq!(runs(&xml), ["BAC"]);
}
