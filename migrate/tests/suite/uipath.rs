use cuddler::Catalog;
use cuddler_migrate::SourceKind;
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
