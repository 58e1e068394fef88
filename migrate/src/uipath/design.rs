//! Reads `sdd.md`, the design of a case. All its text is kept as it was written.

use std::collections::HashMap;

use super::assignment::person;
use super::design_blocks::{Block, Kind, Table, blocks, heading, plain};
use super::design_rows::{first_word, node, rule, rule_of_row, task_row};
use super::expression::is_condition;
use super::known;
use super::model::{Case, Note, Stage, Standing, Task};
use crate::refusal::Refusal;
use crate::report::Place;

/// It takes both the template's headings and its rule names, since an SOP may well have stages.
pub(super) fn is_design(text: &str) -> bool {
    const RULES: [&str; 4] = [
        "case-entered",
        "required-tasks-completed",
        "required-stages-completed",
        "current-stage-entered",
    ];
    const HEADINGS: [&str; 4] = [
        "case metadata",
        "case exit conditions",
        "stage entry conditions",
        "stage exit conditions",
    ];
    RULES.iter().any(|rule| text.contains(rule))
        && text
            .lines()
            .filter_map(heading)
            .any(|(_, title)| HEADINGS.contains(&&*plain(title).to_lowercase()))
}

pub(super) fn read(text: &str) -> Result<Case, Refusal> {
    let mut reader = Reader::default();
    blocks(text).into_iter().for_each(|block| reader.add(block));
    if reader.case.stages.is_empty() && !is_design(text) {
        return Err(Refusal::new("it is no design of a case", "import it without `--from uipath`"));
    }
    Ok(reader.case)
}

#[derive(Default)]
struct Reader {
    case: Case,
    /// The level of the open stage's heading.
    stage_level: Option<usize>,
    /// The level of the open task's heading, and its index.
    task: Option<(usize, usize)>,
    /// Tasks that the open stage's summary lists, and that have had no section yet.
    listed: HashMap<String, usize>,
    heading: String,
}

impl Reader {
    fn add(&mut self, block: Block) {
        let place = Place::Line { line: block.line };
        let mut standing = Standing::under(&self.heading);
        match &block.kind {
            Kind::Heading { level, title } => {
                standing = Standing::Prose;
                if self.open(*level, title, &place) {
                    if !is_struck(title) {
                        return;
                    }
                    standing = struck();
                }
            }
            Kind::Table(table) => {
                self.table(table);
                if self.reads(table) && is_struck(&block.markdown) {
                    standing = struck();
                } else if self.reads(table) {
                    standing = standing.with_unknown(unknown_in(table));
                }
            }
            Kind::Paragraph if block.markdown.trim() == "---" => return,
            Kind::Paragraph => {
                block.markdown.lines().for_each(|line| self.field(&plain(line)));
                if self.stage_level.is_some() {
                    standing = standing.with_unknown(unknown_fields(&block.markdown));
                }
            }
            Kind::Code => {}
        }
        let note = Note { place, markdown: block.markdown, standing };
        match self.current() {
            (Some(stage), Some(task)) => stage.tasks[task].node.notes.push(note),
            (Some(stage), None) => stage.node.notes.push(note),
            _ => self.case.notes.push(note),
        }
    }

    fn current(&mut self) -> (Option<&mut Stage>, Option<usize>) {
        (self.stage_level.and(self.case.stages.last_mut()), self.task.map(|(_, index)| index))
    }

    /// Whether the heading became the title of a stage or a task.
    fn open(&mut self, level: usize, title: &str, place: &Place) -> bool {
        self.stage_level = self.stage_level.filter(|open| *open < level);
        self.task = self.task.filter(|(open, _)| *open < level);
        self.heading.clear();
        let (label, name) =
            title.split_once(':').or(title.split_once(" — ")).unwrap_or((title, ""));
        let (label, name) = (label.to_lowercase(), name.trim());
        let is_number = |word: &str| word.len() <= 2 || word.contains(|c: char| c.is_ascii_digit());
        let words: Vec<&str> = label.split_whitespace().filter(|word| !is_number(word)).collect();
        match (&words[..], self.stage_level.and(self.case.stages.last_mut())) {
            (["stage"] | ["secondary" | "exception", "stage"], _) if !name.is_empty() => {
                self.case.stages.push(Stage::new(node(place, name), words.len() > 1));
                (self.stage_level, self.task, self.listed) = (Some(level), None, HashMap::new());
            }
            (["task"], Some(stage)) if !name.is_empty() => {
                let node = node(place, name);
                let index = self.listed.remove(&node.name).unwrap_or(stage.tasks.len());
                match stage.tasks.get_mut(index) {
                    Some(task) => task.node = node,
                    None => stage.tasks.push(Task::new(node)),
                }
                self.task = Some((level, index));
            }
            _ => {
                if level == 1 && self.case.name.is_empty() {
                    self.case.name = if label == "sdd" { name } else { title }.into();
                }
                self.heading = title.into();
                return false;
            }
        }
        true
    }

    fn field(&mut self, line: &str) {
        let Some((key, value)) = line.trim_start_matches("- ").split_once(':') else { return };
        let (key, lower) = (key.to_lowercase(), value.trim().to_lowercase());
        let is_sla = self.is_under_sla();
        let (Some(stage), task) = self.current() else { return };
        match (key.as_str(), task.map(|index| &mut stage.tasks[index])) {
            (key, None) if is_sla => stage.sla.read_field(key, &lower),
            ("recipient", Some(task)) if task.owner.is_none() => task.owner = person(value),
            ("type" | "stage kind", None) => {
                stage.is_secondary |=
                    lower.starts_with("exception") || lower.starts_with("secondary");
            }
            ("type", Some(task)) if task.kind.is_empty() => task.kind = first_word(&lower),
            ("required", Some(task)) => task.is_required = !lower.starts_with("no"),
            ("skip condition", Some(task)) if is_condition(value) => {
                task.skip_if = Some(value.trim().into())
            }
            ("entry condition", Some(task)) if is_condition(value) => {
                task.node.entries.push(rule(task.node.place.clone(), value.trim(), ""));
            }
            _ => {}
        }
    }

    fn is_under_sla(&self) -> bool {
        self.heading.split(' ').any(|word| word.eq_ignore_ascii_case("sla"))
    }

    /// Whether its rows become rules, tasks or buttons.
    fn reads(&self, table: &Table) -> bool {
        let in_stage = ["task name", "task", "button", "run only once", "skip condition"];
        table.has("when")
            || self.stage_level.is_some() && in_stage.iter().any(|name| table.has(name))
    }

    fn table(&mut self, table: &Table) {
        let is_exit = self.heading.to_lowercase().contains("exit") || table.has("exit type");
        let is_sla = self.is_under_sla() && table.has("sla") && table.has("unit");
        let rules = table.rows().filter(|_| table.has("when")).map(rule_of_row);
        let Some(stage) = self.stage_level.and(self.case.stages.last_mut()) else {
            self.case.exits.extend(rules);
            let name = table.rows().find_map(|row| match row.cells {
                [key, name] if key.eq_ignore_ascii_case("case name") => Some(name),
                _ => None,
            });
            self.case.name = name.unwrap_or(&self.case.name).clone();
            return;
        };
        match self.task {
            Some((_, index)) => {
                stage.tasks[index].node.entries.extend(rules);
                table.rows().for_each(|row| task_row(&mut stage.tasks[index], row));
            }
            None if table.has("task name") || table.has("task") => {
                for row in table.rows() {
                    let name = [row.get("task name"), row.get("task")].concat();
                    if is_condition(&name) {
                        let mut task = Task::new(node(&Place::Line { line: row.line }, &name));
                        task.kind = first_word(&row.get("type").to_lowercase());
                        task_row(&mut task, row);
                        self.listed.entry(task.node.name.clone()).or_insert(stage.tasks.len());
                        stage.tasks.push(task);
                    }
                }
            }
            None if is_sla => stage.sla.read_table(table),
            None if is_exit => stage.exits.extend(rules),
            None => stage.node.entries.extend(rules),
        }
    }
}

fn is_struck(markdown: &str) -> bool {
    ["~~", "<del>", "<s>"].iter().any(|mark| markdown.contains(mark))
}

fn struck() -> Standing {
    Standing::Defect("struck text was read as if it still held; delete or restore it".into())
}

/// Its unknown columns and types of exit.
fn unknown_in(table: &Table) -> Vec<String> {
    let columns = table.columns().iter().filter(|name| !known::is_column(name)).cloned();
    let exits = table.rows().map(|row| first_word(row.get("exit type")));
    columns.chain(exits.filter(|kind| !known::is_plain_exit(kind))).collect()
}

/// The unknown labels of lines such as `**Type:** action`.
fn unknown_fields(markdown: &str) -> Vec<String> {
    let mut unknown = Vec::new();
    for line in markdown.lines() {
        let Some(bold) = line.trim_start_matches(['-', ' ']).strip_prefix("**") else { continue };
        let Some((label, rest)) = bold.split_once("**") else { continue };
        let label = label.strip_suffix(':').or(rest.starts_with(':').then_some(label));
        unknown.extend(label.filter(|label| !known::is_field(label.trim())).map(Into::into));
    }
    unknown
}
