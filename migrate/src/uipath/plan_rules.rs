//! The entry and exit conditions of a plan, as rules and in words.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use super::expression::is_condition;
use super::known::{self, unknown_keys};
use super::model::{Event, Note, Rule, Standing};
use super::plan_json::{element, name, one_or_many, string, tasks};
use super::plan_text::{bullet, prose};
use crate::markdown_text::one_line;
use crate::report::Place;
use crate::source::json::list;

/// What a rule or an edge may refer to.
pub(super) struct Index<'a> {
    /// Of stages and tasks, by id.
    names: HashMap<&'a str, String>,
    escalations: HashSet<&'a str>,
}

impl<'a> Index<'a> {
    pub(super) fn new(plan: &'a Value) -> Self {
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

    pub(super) fn name_of<'b>(&'b self, id: &'b str) -> &'b str {
        self.names.get(id).map_or(id, String::as_str)
    }

    /// One rule for each alternative of each condition, with its text added to `kept`.
    pub(super) fn rules(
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
            let mut unknown = unknown_keys(condition, known::CONDITION);
            let kind = string(&condition["type"]);
            unknown.extend((!known::is_plain_exit(kind)).then(|| kind.into()));
            for alternative in list(&condition["rules"]) {
                for part in one_or_many(alternative) {
                    unknown.extend(unknown_keys(part, known::RULE));
                }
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
                standing: standing.with_unknown(unknown),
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
}
