use cuddler_migrate::report::Status;

use super::{asked, built, drawn, instructions, model, runs, runs_of, statuses};
use crate::support::{assert_contains, case, import};

fn conditional(from: &str, to: &str, condition: &str) -> String {
    format!(
        r#"<sequenceFlow id="to{to}" sourceRef="{from}" targetRef="{to}"><conditionExpression>{condition}</conditionExpression></sequenceFlow>"#
    )
}

#[test]
fn a_lone_condition_is_asked() {
    let (catalog, report) = case("bpmn/single-conditional.bpmn");
    assert_eq!(asked(&catalog, &["done", "no"]), ["Check", "Does “approved” apply?"]);
    assert_eq!(asked(&catalog, &["done", "yes", "done"])[2], "Refund");
    assert!(statuses(&report, "Check_Refund").contains(&Status::Approximated));

    let after = |tag, condition| {
        runs(&model(&format!("A B {tag}:x"), "s>A>x B>e", &conditional("x", "B", condition)))
    };
    for tag in ["exclusiveGateway", "inclusiveGateway", "intermediateCatchEvent"] {
        assert_eq!(after(tag, "ok"), ["AB", "A"], "{tag}");
    }
    assert_eq!(after("exclusiveGateway", "${true}"), ["AB"]);
    assert_eq!(after("parallelGateway", "ok"), ["AB"]);
}

#[test]
fn a_default_is_taken_only_if_no_other_flow_is() {
    let catalog = case("bpmn/inclusive-default.bpmn").0;
    assert_eq!(runs_of(&catalog, 6), ["AB", "A", "B", "D"]);
    assert_eq!(asked(&catalog, &["no", "no", "done"]), ["Does “a” apply?", "Does “b” apply?", "D"]);

    let flows =
        conditional("T", "D", "") + &conditional("T", "A", "a") + &conditional("T", "B", "b");
    let more = format!(r#"<task id="T" name="T" default="toD"/>{flows}"#);
    let past_the_join = model("A B C D inclusiveGateway:j", "s>T A>j B>j>C>e D>e", &more);
    assert_eq!(runs(&past_the_join), ["TABC", "TAC", "TBC", "TD"]);
}

#[test]
fn an_empty_branch_counts_as_taken() {
    let (empty, full) = (conditional("f", "j", "a"), conditional("f", "B", "b"));
    for flows in [empty.clone() + &full, full + &empty] {
        let more = format!(r#"<inclusiveGateway id="f" default="toD"/>{flows}"#)
            + &conditional("f", "D", "");
        assert_eq!(
            runs(&model("B C D inclusiveGateway:j", "s>f B>j D>j>C>e", &more)),
            ["BC", "C", "DC"]
        );
    }
}

#[test]
fn a_flow_without_a_condition_is_always_taken_beside_those_with_one() {
    let nodes = "A B inclusiveGateway:f inclusiveGateway:j";
    assert_eq!(runs(&model(nodes, "s>f>A>j B>j>e", &conditional("f", "B", "b"))), ["AB", "A"]);
}

#[test]
fn the_tasks_of_an_ad_hoc_sub_process_are_optional() {
    let xml = model(
        "C",
        "s>sub>C>e",
        &format!(r#"<adHocSubProcess id="sub">{}</adHocSubProcess>"#, drawn("A B", "")),
    );
    assert_eq!((runs(&xml), built(&xml).1), (["ABC", "AC", "BC", "C"].map(String::from).into(), 0));
}

#[test]
fn joins_that_a_sequence_cannot_keep_are_approximated() {
    let join = |split| {
        let xml = model(&format!("A B {split}:f parallelGateway:j"), "s>f>A>j f>B>j>e", "");
        statuses(&import("m.bpmn", xml).1, "j")
    };
    assert_eq!(join("parallelGateway"), [Status::Mapped]);
    assert!(join("exclusiveGateway").contains(&Status::Approximated));
    let early = model(
        "A B exclusiveGateway:x parallelGateway:f parallelGateway:j",
        "s>f>A>x>j x>e f>B>j>e",
        "",
    );
    assert_contains(
        instructions(&import("m.bpmn", early).0),
        &["“A” can leave before the branches join"],
    );
}
