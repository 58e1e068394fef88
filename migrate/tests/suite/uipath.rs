use cuddler::Catalog;
use cuddler_migrate::SourceKind;
use cuddler_migrate::report::{Report, Status};
use serde_json::{Value, json};

use crate::support::{assert_contains, import, outline, refusal, titles};

const DESIGN: &str = r#"# SDD — Loans
### Stage 1: Lend
#### Stage Entry Conditions
| IF | WHEN |
|---|---|
| `=js:(vars.verdict === "Lend" || vars.verdict === "Short")` | `selected-stage-completed("Inspect")` |
##### Task 1.1: Hand over (`t04`)
**Type:** action
### Stage 2: Inspect
#### Stage Entry Conditions
| WHEN | IF |
|---|---|
| case-entered | — |
#### Stage Exit Conditions
| WHEN | IF | Marks Stage Complete |
|---|---|---|
| selected-tasks-completed("Judge") | =js:vars.verdict === 'Scrap' | No |
##### Task 2.1: Judge
**Type:** action
| Button | Maps To |
|---|---|
| Scrap | verdict = "Scrap" |
| Mend | verdict = "Mend" |
| Lend | verdict = "Lend" |
##### Task 2.2: Repair
**Type:** rpa
| WHEN | IF |
|---|---|
| selected-tasks-completed("Judge") | =js:vars.verdict === "Mend" |
##### Task 2.3: Weigh
**Type:** rpa
**Folder Path:** <UNRESOLVED>
| WHEN | IF |
|---|---|
| current-stage-entered | =js:heavy(vars.tool) |
"#;

fn stage(id: &str, mut data: Value) -> Value {
    data["label"] = id.into();
    json!({"id": id, "type": "case-management:Stage", "data": data})
}

fn plan(nodes: &[Value]) -> String {
    json!({"name": "Loans", "nodes": nodes}).to_string()
}

fn questions(catalog: &Catalog, step: usize) -> Vec<String> {
    outline(&catalog.workflows()[0].steps()[step])
}

#[test]
fn a_design_gives_ordered_steps_with_routes_and_gates() {
    let (catalog, report) = import("sdd.md", DESIGN);
    assert_eq!(titles(&catalog), ["Inspect", "Lend"]);
    assert_eq!(
        questions(&catalog, 0),
        [
            "judge: end repair weigh-applies",
            "repair: weigh-applies",
            "weigh-applies: end weigh",
            "weigh: end"
        ]
    );
    assert_eq!(questions(&catalog, 1), ["only-if: end hand-over", "hand-over: end"]);
    assert_contains(report.to_json(), &["`only_if` gates", "the source leaves it unresolved"]);
}

#[test]
fn an_sop_with_stages_is_no_case() {
    let (_, report) = import(
        "sdd.md",
        "# Loans\n## Stage 1: Ask\nAsk.\n### Stage Entry Conditions\nOpen.\n## Stage 2: Lend\nLend.",
    );
    assert_eq!(report.files()[0].kind(), Some(SourceKind::Markdown));
}

#[test]
fn an_old_plan_is_ordered_by_its_edges_and_m_is_months() {
    let sla = json!({"slaRules": [{"count": 2, "unit": "m"}]});
    let plan = json!({
        "root": {"name": "Loans"},
        "nodes": [stage("Return", sla), stage("Lend", json!({}))],
        "edges": [{"id": "e", "source": "Lend", "target": "Return"}],
    });
    let (catalog, report) = import("old.json", plan.to_string());
    assert_eq!(titles(&catalog), ["Lend", "Return"]);
    assert_contains(report.to_json(), &["2 months", "no SLAs"]);
}

#[test]
fn options_of_a_new_plan_gate_a_later_stage() {
    let output = json!({"var": "fit", "options": [{"value": "y", "label": "Fit"}, {"value": "n", "label": "Unfit"}]});
    let judge =
        json!({"id": "t", "displayName": "Judge", "type": "action", "data": {"outputs": [output]}});
    let rule = json!({"rule": "selected-stage-completed", "selectedStageIds": ["Inspect"], "conditionExpression": "=js:vars.fit !== 'n'"});
    let lend = stage("Lend", json!({"entryConditions": [{"rules": [[rule]]}]}));
    let (catalog, _) =
        import("caseplan.case", plan(&[lend, stage("Inspect", json!({"tasks": [[judge]]}))]));
    assert_eq!(questions(&catalog, 1), ["only-if: end done", "done: end"]);
}

#[test]
fn defects_and_unknowns_are_unresolved() {
    let rules = json!([[{"rule": "selected-stage-completed", "selectedStageId": "Gone"}], [{"rule": "sla-status-change", "escalationId": "any"}]]);
    let tasks = json!([{"id": "a", "type": "magic"}, {"id": "b", "type": "rpa", "data": {}}]);
    let nodes = [
        stage("Lend", json!({"entryConditions": [{"rules": rules}], "tasks": tasks})),
        stage("Loose", json!({})),
    ];
    assert_contains(
        import("caseplan.json", plan(&nodes)).1,
        &[
            "\"Gone\" names no",
            "no escalation \"any\"",
            "\"magic\" is unknown",
            "placeholder",
            "nothing says when",
        ],
    );
    assert_contains(import("caseplan.json", plan(&[])).1, &["no stages"]);
}

#[test]
fn bad_json_is_refused_with_line_and_column() {
    assert_contains(refusal("caseplan.json", "{\n\"nodes\": [}"), &["damaged", "line 2 column 11"]);
    assert_contains(
        refusal("caseplan.json", format!("{{\"a\":{}", "[".repeat(200))),
        &["128", "line 1 column"],
    );
}

#[test]
fn json_may_nest_128_levels() {
    let nested = |levels: usize| {
        format!(
            r#"{{"nodes": [], "a": {}"deep"{}}}"#,
            "[".repeat(levels - 1),
            "]".repeat(levels - 1)
        )
    };
    assert_contains(import("caseplan.json", nested(128)).0.workflows()[0].description(), &["deep"]);
    assert_contains(refusal("caseplan.json", nested(129)), &["128 levels"]);
}

#[test]
fn a_repeated_key_is_warned_of() {
    let (_, report) = import("caseplan.json", "{\"nodes\": [{\"id\": \"a\",\n\"id\": \"b\"}]}");
    assert_contains(report, &["the key \"id\" is repeated at line 2"]);
}

/// The status and the reason of the line with this text.
fn verdict(report: &Report, text: &str) -> (Status, String) {
    let item = report.files()[0].items().iter().find(|item| item.text() == text).unwrap();
    (item.status(), item.reason().unwrap_or_default().into())
}

#[test]
fn an_unknown_key_of_a_plan_puts_its_stage_or_task_in_doubt() {
    let output = json!({"var": "fit", "options": [{"value": "y"}, {"value": "n"}]});
    let judge = json!({"id": "t", "displayName": "Judge", "type": "action", "isRequired": true,
        "elementId": "e", "data": {"priority": "High", "outputs": [output]}});
    let data = json!({"description": "Look.", "tasks": [[judge]],
        "entryConditions": [{"id": "c", "rules": [[{"rule": "case-entered"}]]}],
        "exitConditions": [{"type": "exit-only", "rules": [[{"rule": "required-tasks-completed"}]]}]});
    let trigger = json!({"id": "go", "type": "case-management:Trigger"});
    let edge = json!({"id": "e", "source": "go", "target": "Inspect", "data": {}, "zIndex": 1});
    let clean =
        json!({"name": "Loans", "nodes": [stage("Inspect", data), trigger], "edges": [edge]});
    let report = import("caseplan.json", clean.to_string()).1;
    assert_eq!(
        (verdict(&report, "Inspect").0, verdict(&report, "Judge").0),
        (Status::Mapped, Status::Mapped)
    );

    for (pointer, key, item) in [
        ("", "unless", "- unless: wait-for-user"),
        ("/nodes/0", "unless", "Inspect"),
        ("/nodes/0/data", "unless", "Inspect"),
        ("/nodes/0/data", "stageType", "Inspect"),
        ("/nodes/0/data/entryConditions/0", "unless", "Inspect"),
        ("/nodes/0/data/entryConditions/0/rules/0/0", "unless", "Inspect"),
        ("/nodes/0/data/exitConditions/0", "type", "Inspect"),
        ("/edges/0/data", "unless", "Inspect"),
        ("/nodes/0/data/tasks/0/0", "unless", "Judge"),
        ("/nodes/0/data/tasks/0/0/data", "unless", "Judge"),
        ("/nodes/0/data/tasks/0/0/data/outputs/0/options/1", "unless", "Judge"),
    ] {
        let mut plan = clean.clone();
        plan.pointer_mut(pointer).unwrap()[key] = "wait-for-user".into();
        let (catalog, report) = import("caseplan.json", plan.to_string());
        let (status, reason) = verdict(&report, item);
        assert_eq!(status, Status::Approximated, "{pointer}");
        assert_contains(reason, &[if key == "type" { "wait-for-user" } else { key }]);
        let workflow = &catalog.workflows()[0];
        let text = [workflow.description(), workflow.steps()[0].instructions().unwrap()].concat();
        assert_contains(text, &["wait-for-user"]);
    }
}

#[test]
fn an_unknown_field_or_column_of_a_design_puts_its_stage_or_task_in_doubt() {
    let judged = |from: &str, to: &str, item: &str| {
        assert_eq!(verdict(&import("sdd.md", DESIGN).1, item).0, Status::Mapped);
        let (status, reason) = verdict(&import("sdd.md", DESIGN.replace(from, to)).1, item);
        assert_eq!(status, Status::Approximated);
        reason
    };
    let field = judged("Task 2.1: Judge\n", "Task 2.1: Judge\n**Quorum:** 2\n", "Judge");
    let column = judged("| Button | Maps To |", "| Button | Maps To | Only For |", "Judge");
    let exit = judged("Marks Stage Complete", "Exit Type", "Inspect");
    assert_contains(field + &column + &exit, &["`Quorum`", "`only for`", "`No`"]);
}

#[test]
fn struck_tasks_and_buttons_of_a_design_get_a_marker() {
    for (from, to) in [(": Repair", ": ~~Repair~~"), ("| Mend |", "| ~~Mend~~ |")] {
        assert_contains(import("sdd.md", DESIGN.replace(from, to)).1, &["struck text"]);
    }
}

#[test]
fn an_sla_is_spelled_out_however_its_count_is_written() {
    for count in [json!(1), json!(1.0), json!("1")] {
        let lend = stage("Lend", json!({"slaRules": [{"count": count, "unit": "m"}]}));
        assert_contains(import("caseplan.json", plan(&[lend])).1.to_json(), &["(1 month)"]);
    }
}
