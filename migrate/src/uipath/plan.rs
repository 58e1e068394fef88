//! Reads `caseplan.json`: the old shape with a `root`, and the flat one.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use super::expression::{Literal, is_condition};
use super::model::{Case, Choice, Event, Node, Note, Rule, Stage, Standing, Task};
use super::plan_text::{bullet, notes, prose};
use crate::ledger::Ledger;
use crate::markdown_text::one_line;
use crate::procedure::Refusal;
use crate::report::Place;

pub(super) fn is_plan(text: &str) -> bool {
    ["\"case-management:", "\"uipath.case.", "\"caseIdentifierType\""]
        .iter()
        .any(|sign| text.contains(sign))
}

pub(super) fn read(text: &str, ledger: &mut Ledger) -> Result<Case, Refusal> {
    let plan: Value = serde_json::from_str(text).map_err(refusal)?;
    let root = plan.get("root").unwrap_or(&plan);
    if !plan
        .get("nodes")
        .map_or(root.get("metadata").is_some() || plan.get("root").is_some(), Value::is_array)
    {
        return Err(Refusal::new("it has no list of `nodes`", "import the case's caseplan.json"));
    }
    let reader = Reader::new(&plan);
    let mut case = Case { name: one_line(string(&root["name"])), ..Case::default() };
    let exits = ["caseExitConditions", "caseExitRules"];
    let taken = ["name", "nodes", "edges", "root", "data", "metadata", exits[0], exits[1]];
    let outer = plan.get("root").map(|_| &plan);
    for part in [root, &root["metadata"], &root["data"]].into_iter().chain(outer) {
        case.notes.extend(notes("case", part, &taken));
        for key in exits {
            case.exits.extend(reader.rules("Case ends", "case", &part[key], &mut case.notes));
        }
    }

    let mut triggers = HashSet::new();
    for node in list(&plan["nodes"]) {
        let (id, kind) = (string(&node["id"]), string(&node["type"]).to_lowercase());
        if kind.ends_with("stage") {
            case.stages.push(reader.stage(node));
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
    reader.add_edges(&plan["edges"], &triggers, &mut case);
    ledger.enter(0, None);
    ledger.dropped(element("layout"), "positions, sizes and styles", "a catalog has no diagram");
    Ok(case)
}

fn refusal(error: serde_json::Error) -> Refusal {
    let (line, column) = (error.line(), error.column());
    let refusal = if error.to_string().starts_with("recursion limit") {
        Refusal::past_limit(&format!("128 levels of nesting at line {line} column {column}"))
    } else {
        Refusal::damaged(error)
    };
    refusal.at(Place::Line { line })
}

struct Reader<'a> {
    /// Of stages and tasks, by id.
    names: HashMap<&'a str, String>,
    escalations: HashSet<&'a str>,
}

impl<'a> Reader<'a> {
    fn new(plan: &'a Value) -> Self {
        let (mut names, mut escalations) = (HashMap::new(), HashSet::new());
        for node in list(&plan["nodes"]) {
            names.insert(string(&node["id"]), name(node, &node["data"]));
            names.extend(tasks(node).map(|task| (string(&task["id"]), name(task, task))));
        }
        let mut values = vec![plan];
        while let Some(value) = values.pop() {
            escalations
                .extend(list(&value["escalationRule"]).iter().map(|each| string(&each["id"])));
            values.extend(
                list(value).iter().chain(value.as_object().into_iter().flat_map(|o| o.values())),
            );
        }
        Self { names, escalations }
    }

    fn name_of<'b>(&'b self, id: &'b str) -> &'b str {
        self.names.get(id).map_or(id, String::as_str)
    }

    fn stage(&self, source: &Value) -> Stage {
        let (id, data) = (string(&source["id"]), &source["data"]);
        let is_secondary =
            string(&source["type"]).ends_with("ExceptionStage") || data["stageType"] == "secondary";
        let mut stage = Stage::new(Node::new(element(id), id, &name(source, data)), is_secondary);
        let mut kept = notes(id, data, &["label", "tasks", "entryConditions", "exitConditions"]);
        stage.node.entries = self.rules("Starts", id, &data["entryConditions"], &mut kept);
        stage.exits = self.rules("Ends", id, &data["exitConditions"], &mut kept);
        stage.node.notes = kept;
        stage.tasks = tasks(source).map(|task| self.task(task)).collect();
        stage
    }

    fn task(&self, source: &Value) -> Task {
        let (id, data) = (string(&source["id"]), &source["data"]);
        let mut task = Task::new(Node::new(element(id), id, &name(source, source)));
        let mut kept = notes(id, source, &["id", "displayName", "data", "entryConditions"]);
        kept.extend(notes(id, data, &[]));
        task.node.entries = self.rules("Starts", id, &source["entryConditions"], &mut kept);
        task.node.notes = kept;
        task.kind = string(&source["type"]).into();
        task.is_required = source["isRequired"] != false;
        task.is_placeholder = data.as_object().is_none_or(|data| data.is_empty());
        task.skip_if =
            source["skipCondition"].as_str().filter(|s| !s.trim().is_empty()).map(Into::into);
        let outputs = list(&data["outputs"]);
        task.writes = outputs.iter().map(|output| string(&output["var"]).into()).collect();
        if task.kind == "action" {
            let mut offers = outputs.iter().chain([data]).map(choices);
            task.choices = offers.find(|choices| !choices.is_empty()).unwrap_or_default();
        }
        task
    }

    /// One rule for each alternative of each condition, with its text added to `kept`.
    fn rules(
        &self,
        label: &str,
        owner: &str,
        conditions: &Value,
        kept: &mut Vec<Note>,
    ) -> Vec<Rule> {
        let mut rules = Vec::new();
        for condition in list(conditions) {
            let place = element(condition["id"].as_str().unwrap_or(owner));
            let (first, mut standing) = (rules.len(), Standing::Prose);
            for alternative in list(&condition["rules"]) {
                let mut rule = self.rule(place.clone(), one_or_many(alternative));
                rule.interrupts = condition["isInterrupting"] == true;
                rule.completes = condition["marksStageComplete"] != false;
                rule.exit_to =
                    condition["exitToStageId"].as_str().filter(|id| !id.is_empty()).map(Into::into);
                rules.push(rule);
                let named = one_or_many(alternative)
                    .iter()
                    .filter_map(|part| part["escalationId"].as_str());
                for id in named.filter(|id| !self.escalations.contains(id)) {
                    standing = Standing::Defect(format!("the case has no escalation {id:?}"));
                }
            }
            let texts: Vec<&str> = rules[first..].iter().map(|rule| rule.text.as_str()).collect();
            let text = format!("{} ({})", texts.join("; or "), self.details(condition, &["rules"]));
            kept.push(Note {
                place,
                markdown: bullet(label, text.trim_end_matches(" ()")),
                standing,
            });
        }
        rules
    }

    fn rule(&self, place: Place, parts: &[Value]) -> Rule {
        const KEYS: [&str; 5] = [
            "selectedStageId",
            "selectedStageIds",
            "selectedTasksIds",
            "rule",
            "conditionExpression",
        ];
        let (mut rule, mut words) = (Rule::new(place, String::new(), Vec::new()), Vec::new());
        for part in parts {
            let ids = KEYS[..3].iter().flat_map(|key| one_or_many(&part[key]));
            let selected: Vec<String> = ids.filter_map(Value::as_str).map(Into::into).collect();
            let (kind, expression) = (string(&part["rule"]), string(&part["conditionExpression"]));
            words.extend((!words.is_empty()).then(|| "and".into()));
            words.push(kind.to_owned());
            words.extend(selected.iter().map(|id| format!("“{}”", self.name_of(id))));
            words.push(self.details(part, &KEYS));
            if is_condition(expression) {
                words.push(format!("if {expression}"));
                rule.expressions.push(expression.into());
            }
            rule.events.extend(Event::of_rule(kind, selected));
        }
        Rule { text: one_line(&words.join(" ")), ..rule }
    }

    fn details(&self, object: &Value, taken: &[&str]) -> String {
        let members = object.as_object().into_iter().flatten();
        let details = members
            .filter(|(key, _)| *key != "id" && !taken.contains(&key.as_str()))
            .map(|(key, value)| (key, prose(value)))
            .filter(|(_, text)| !text.is_empty())
            .map(|(key, text)| format!("{key}: {}", self.name_of(&text)));
        details.collect::<Vec<_>>().join(", ")
    }

    fn add_edges(&self, edges: &Value, triggers: &HashSet<&str>, case: &mut Case) {
        let stages: HashMap<String, usize> = case
            .stages
            .iter()
            .enumerate()
            .map(|(index, stage)| (stage.node.id.clone(), index))
            .collect();
        let mut ways_out: HashMap<&str, usize> = HashMap::new();
        for edge in list(edges) {
            *ways_out.entry(string(&edge["source"])).or_default() += 1;
        }
        for edge in list(edges) {
            let (from, to) = (string(&edge["source"]), string(&edge["target"]));
            let (place, label) = (element(string(&edge["id"])), string(&edge["data"]["label"]));
            let text = one_line(&format!("from “{}” {label}", self.name_of(from)));
            let mut note = Note {
                place: place.clone(),
                markdown: bullet("Reached", &text),
                standing: Standing::Prose,
            };
            let Some(&target) = stages.get(to) else {
                note.standing =
                    Standing::Defect(format!("an edge leads to {to:?}, which is no stage"));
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
            case.stages[target].node.notes.push(note);
        }
    }
}

fn choices(output: &Value) -> Vec<Choice> {
    let options = list(output.get("options").unwrap_or(&output["enum"]));
    let choice = |option: &Value| {
        let value = option.get("value").unwrap_or(option);
        let literal = value.as_str().map(|text| Literal::Text(text.into()));
        let literal = literal.or_else(|| Literal::parse(&value.to_string()));
        let sets = output["var"].as_str().map(String::from).zip(literal).into_iter().collect();
        let mut labels = [&option["label"], value].into_iter().map(|text| one_line(&prose(text)));
        Some(Choice { label: labels.find(|label| !label.is_empty())?, sets })
    };
    options.iter().filter_map(choice).collect()
}

/// They are in lanes, or in the oldest plans in one list.
fn tasks(stage: &Value) -> impl Iterator<Item = &Value> {
    list(&stage["data"]["tasks"]).iter().flat_map(one_or_many)
}

fn name(node: &Value, data: &Value) -> String {
    let names =
        [&data["label"], &data["displayName"], &node["id"]].map(|name| one_line(string(name)));
    names.into_iter().find(|name| !name.is_empty()).unwrap_or_default()
}

fn element(id: &str) -> Place {
    Place::Element { element: id.into() }
}

fn string(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn one_or_many(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}
