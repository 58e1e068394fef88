//! Who works in a stage, and its SLA. Both stay in its text too.

use serde_json::Value;

use super::design_blocks::Table;
use super::model::Stage;
use super::plan_text::{duration, spelled};
use crate::procedure::Assignment;
use crate::source::json::list;

/// A stage's SLA.
#[derive(Default)]
pub(super) struct Sla {
    usual: Option<String>,
    /// Another length holds under some condition.
    has_exceptions: bool,
}

impl Sla {
    /// From the `data` of a stage in a plan.
    pub(super) fn of_plan(data: &Value) -> Self {
        let mut sla = Self { usual: duration(&data["sla"]), has_exceptions: false };
        for rule in list(&data["slaRules"]) {
            match rule["expression"].as_str().map(str::trim) {
                None | Some("" | "=js:true") => sla.usual = duration(rule).or(sla.usual),
                Some(_) => sla.has_exceptions |= duration(rule).is_some(),
            }
        }
        sla
    }

    /// A table under the stage's SLA heading in a design.
    pub(super) fn read_table(&mut self, table: &Table) {
        for row in table.rows() {
            let length = written(&format!("{} {}", row.get("sla"), row.get("unit")));
            if table.has("expression") && !matches!(row.get("expression"), "=js:true" | "true") {
                self.has_exceptions |= length.is_some();
            } else if self.usual.is_none() {
                self.usual = length;
            }
        }
    }

    /// A line such as `**Duration:** 2 d` under that heading.
    pub(super) fn read_field(&mut self, key: &str, value: &str) {
        match key {
            "duration" | "sla" => self.usual = written(value).or(self.usual.take()),
            "sla type" => self.has_exceptions |= value.trim().starts_with("condition"),
            _ => {}
        }
    }
}

/// `2 d` in words.
fn written(length: &str) -> Option<String> {
    let (count, unit) = length.trim().split_once(' ')?;
    spelled(count.parse().ok()?, unit.trim())
}

/// A persona or a recipient such as `Role: Clerk`, unless it is no person.
pub(super) fn person(text: &str) -> Option<String> {
    let name = match text.split_once(':') {
        Some((kind, _)) if kind.trim().eq_ignore_ascii_case("expression") => return None,
        Some((_, name)) => name,
        None => text,
    };
    Assignment::value(name).filter(|name| !name.eq_ignore_ascii_case("system"))
}

/// The `recipient` of a task in a plan. One that is only an id tells a reader nothing.
pub(super) fn recipient(data: &Value) -> Option<String> {
    let recipient = &data["recipient"];
    let name = recipient.get("Value").or(recipient.get("value")).unwrap_or(recipient).as_str()?;
    let is_id = name.chars().all(|c| c.is_ascii_hexdigit() || c == '-');
    person(name).filter(|_| !is_id)
}

pub(super) fn of(stage: &Stage) -> Assignment {
    let mut tasks = Vec::new();
    for task in &stage.tasks {
        tasks.push(Assignment { owner: task.owner.clone(), due: None });
    }
    let exception =
        if stage.sla.has_exceptions { ", unless another of its SLA rules holds" } else { "" };
    let due = stage.sla.usual.as_ref().map(|usual| format!("{usual}{exception}"));
    Assignment { due, ..Assignment::shared(&tasks) }
}
