//! Reads `caseplan.json`: the old shape with a `root`, and the flat one.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use super::assignment::{Sla, recipient};
use super::expression::Literal;
use super::known::{self, unknown_keys};
use super::model::{Case, Choice, Event, Node, Note, Rule, Stage, Standing, Task};
use super::plan_json::{element, name, string, tasks};
use super::plan_rules::Index;
use super::plan_text::{bullet, notes, prose};
use crate::ledger::Ledger;
use crate::markdown_text::one_line;
use crate::refusal::Refusal;
use crate::source::json;
use crate::source::json::list;

pub(super) fn is_plan(text: &str) -> bool {
    ["\"case-management:", "\"uipath.case.", "\"caseIdentifierType\""]
        .iter()
        .any(|sign| text.contains(sign))
}

pub(super) fn read(text: &str, ledger: &mut Ledger) -> Result<Case, Refusal> {
    let plan = json::parse(text, ledger)?;
    let root = plan.get("root").unwrap_or(&plan);
    if !plan
        .get("nodes")
        .map_or(root.get("metadata").is_some() || plan.get("root").is_some(), Value::is_array)
    {
        return Err(Refusal::new("it has no list of `nodes`", "import the case's caseplan.json"));
    }
    let index = Index::new(&plan);
    let mut case = Case { name: one_line(string(&root["name"])), ..Case::default() };
    let exits = ["caseExitConditions", "caseExitRules"];
    let taken = ["name", "nodes", "edges", "root", "data", "metadata", exits[0], exits[1]];
    let outer = plan.get("root").map(|_| &plan);
    for part in [root, &root["metadata"], &root["data"]].into_iter().chain(outer) {
        case.notes.extend(notes("case", part, &taken, known::CASE));
        for key in exits {
            case.exits.extend(index.rules("Case ends", "case", &part[key], &mut case.notes));
        }
    }

    let mut triggers = HashSet::new();
    for node in list(&plan["nodes"]) {
        let (id, kind) = (string(&node["id"]), string(&node["type"]).to_lowercase());
        if kind.ends_with("stage") {
            case.stages.push(stage(&index, node));
            continue;
        }
        let (label, standing) = if kind.ends_with("trigger") {
            triggers.insert(id);
            ("Trigger", Standing::Unsayable("triggers"))
        } else if kind.ends_with("note") {
            ("Note", Standing::Prose)
        } else {
            ("Node", Standing::Defect(format!("the node {id} has the unknown type {kind:?}")))
        };
        let markdown = bullet(label, &prose(&node["data"]));
        case.notes.push(Note { place: element(id), markdown, standing });
    }
    add_edges(&index, &plan["edges"], &triggers, &mut case);
    ledger.enter(0, None);
    ledger.dropped(element("layout"), "positions, sizes and styles", "a catalog has no diagram");
    Ok(case)
}

fn stage(index: &Index<'_>, source: &Value) -> Stage {
    let (id, data) = (string(&source["id"]), &source["data"]);
    let is_secondary =
        string(&source["type"]).ends_with("ExceptionStage") || data["stageType"] == "secondary";
    let mut stage = Stage::new(Node::new(element(id), id, &name(source, data)), is_secondary);
    let mut kept =
        notes(id, data, &["label", "tasks", "entryConditions", "exitConditions"], known::STAGE);
    kept.extend(notes(id, source, &["id", "type", "data"], ""));
    if !matches!(string(&data["stageType"]), "" | "primary" | "secondary") {
        kept.push(unknown_note(id, "stageType", &data["stageType"]));
    }
    stage.node.entries = index.rules("Starts", id, &data["entryConditions"], &mut kept);
    stage.exits = index.rules("Ends", id, &data["exitConditions"], &mut kept);
    stage.node.notes = kept;
    stage.sla = Sla::of_plan(data);
    stage.tasks = tasks(source).map(|each| task(index, each)).collect();
    stage
}

fn task(index: &Index<'_>, source: &Value) -> Task {
    let (id, data) = (string(&source["id"]), &source["data"]);
    let mut task = Task::new(Node::new(element(id), id, &name(source, source)));
    let mut kept =
        notes(id, source, &["id", "displayName", "data", "entryConditions"], known::TASK);
    kept.extend(notes(id, data, &[], known::TASK_DATA));
    task.node.entries = index.rules("Starts", id, &source["entryConditions"], &mut kept);
    task.node.notes = kept;
    task.kind = string(&source["type"]).into();
    task.owner = recipient(data);
    task.is_required = source["isRequired"] != false;
    task.is_placeholder = data.as_object().is_none_or(|data| data.is_empty());
    task.skip_if =
        source["skipCondition"].as_str().filter(|s| !s.trim().is_empty()).map(Into::into);
    let outputs = list(&data["outputs"]);
    task.writes = outputs.iter().map(|output| string(&output["var"]).into()).collect();
    if task.kind == "action" {
        let mut offers = outputs.iter().chain([data]).map(choices);
        task.choices = offers.find(|choices| !choices.is_empty()).unwrap_or_default();
        for option in outputs.iter().chain([data]).flat_map(options) {
            for key in unknown_keys(option, known::OPTION) {
                task.node.notes.push(unknown_note(id, &key, &option[&key]));
            }
        }
    }
    task
}

fn unknown_note(owner: &str, key: &str, value: &Value) -> Note {
    let (text, place) = (prose(value), element(&format!("{owner}.{key}")));
    Note { place, markdown: bullet(key, &text), standing: Standing::Unknown(vec![key.into()]) }
}

fn add_edges(index: &Index<'_>, edges: &Value, triggers: &HashSet<&str>, case: &mut Case) {
    let stages: HashMap<String, usize> =
        case.stages.iter().enumerate().map(|(at, stage)| (stage.node.id.clone(), at)).collect();
    let mut ways_out: HashMap<&str, usize> = HashMap::new();
    for edge in list(edges) {
        *ways_out.entry(string(&edge["source"])).or_default() += 1;
    }
    for edge in list(edges) {
        let (from, to) = (string(&edge["source"]), string(&edge["target"]));
        let (place, label) = (element(string(&edge["id"])), string(&edge["data"]["label"]));
        let text = one_line(&format!("from “{}” {label}", index.name_of(from)));
        let mut note = Note {
            place: place.clone(),
            markdown: bullet("Reached", &text),
            standing: Standing::Prose,
        };
        let Some(&target) = stages.get(to) else {
            note.standing = Standing::Defect(format!("an edge leads to {to:?}, which is no stage"));
            case.notes.push(note);
            continue;
        };
        let mut events = vec![Event::CaseEntered];
        if !triggers.contains(from) {
            events = vec![Event::StageExited(from.into())];
            // Nothing in an edge says which of several is taken.
            events.extend((ways_out.get(from) > Some(&1)).then_some(Event::Outside));
        }
        case.stages[target].edges.push(Rule::new(place, text, events));
        let kept = &mut case.stages[target].node.notes;
        kept.push(note);
        for (part, known) in [(edge, known::EDGE), (&edge["data"], known::EDGE_DATA)] {
            for key in unknown_keys(part, known) {
                kept.push(unknown_note(string(&edge["id"]), &key, &part[&key]));
            }
        }
    }
}

fn options(output: &Value) -> &[Value] {
    list(output.get("options").unwrap_or(&output["enum"]))
}

fn choices(output: &Value) -> Vec<Choice> {
    let choice = |option: &Value| {
        let value = option.get("value").unwrap_or(option);
        let literal = value.as_str().map(|text| Literal::Text(text.into()));
        let literal = literal.or_else(|| Literal::parse(&value.to_string()));
        let sets = output["var"].as_str().map(String::from).zip(literal).into_iter().collect();
        let mut labels = [&option["label"], value].into_iter().map(|text| one_line(&prose(text)));
        Some(Choice { label: labels.find(|label| !label.is_empty())?, sets })
    };
    options(output).iter().filter_map(choice).collect()
}
