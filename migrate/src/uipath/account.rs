//! Writes instructions and the ledger together, so that each part of a case is in both.

use super::entry::{Entry, Schedule};
use super::guards::Guards;
use super::model::{Event, Names, Node, Note, Rule, Stage, Standing};
use super::questions::{Questions, title};
use crate::ledger::{Doubt, Ledger};
use crate::markdown_text::escaped;
use crate::report::Place;

pub(super) struct Account<'a> {
    pub(super) ledger: &'a mut Ledger,
    pub(super) text: String,
}

impl Account<'_> {
    pub(super) fn stage(
        &mut self,
        stage: &Stage,
        index: usize,
        schedule: &Schedule,
        flow: &Guards,
    ) {
        let (place, name) = (&stage.node.place, stage.title());
        let (entry, rules) = (&schedule.entries[index], &schedule.rules[index]);
        let previous =
            schedule.positions[index].checked_sub(1).map(|position| schedule.order[position]);
        let is_beside = previous.is_some_and(|previous| {
            !schedule.leaders[index].contains(&previous)
                && schedule.entries[previous] == *entry
                && *entry != Entry::Asked
        });
        if stage.is_secondary {
            let reason = "a secondary stage can start at any time; here it follows the main stages";
            self.node(&stage.node, name, Some(reason));
        } else if rules.is_empty() && previous.is_some() {
            self.unresolved(
                place,
                name,
                "nothing says when this stage runs, so its place is that in the file",
            );
        } else if is_beside {
            let reason =
                "nothing orders this stage and the one before it, so they may run side by side";
            self.write(&format!("Note: {reason}."));
            self.node(&stage.node, name, Some(reason));
        } else {
            self.node(&stage.node, name, None);
        }
        self.notes(&stage.node.notes);

        for rule in stage.node.entries.iter().chain(&stage.edges).chain(&stage.exits) {
            self.references(rule, &schedule.names, Some(&flow.names));
        }
        for rule in rules {
            let reason = match entry {
                _ if schedule.leads_back(rule, index) => {
                    "a step cannot be entered again; kept as text"
                }
                _ if rule.interrupts => "a step cannot interrupt another; it runs in its turn",
                Entry::Answer { .. } => {
                    "it depends on an earlier step's answer, so `only_if` gates the step"
                }
                Entry::Asked => "no single answer settles it, so a gate question quotes it",
                Entry::Always => continue,
            };
            self.approximated(rule, reason);
        }
        for (exit, is_routed) in stage.exits.iter().zip(&flow.routed_exits) {
            if !is_routed && (exit.events != [Event::InTurn] || !exit.expressions.is_empty()) {
                self.approximated(
                    exit,
                    "the step ends after its last question; this exit is kept as text",
                );
            }
        }
    }

    pub(super) fn tasks(&mut self, flow: &Guards, questions: &Questions, stages: &Names) {
        for (position, task) in flow.tasks.iter().enumerate() {
            let (place, name, entries) = (&task.node.place, title(task), &task.node.entries);
            self.write(&format!("##### {}", escaped(name)));
            let waits = |rule: &Rule| {
                rule.text.starts_with("runs-sequentially")
                    || rule
                        .tasks()
                        .any(|name| flow.names.find(name).map(|task| task + 1) == Some(position))
            };
            if !task.has_known_kind() {
                self.unresolved(place, name, &format!("the task type {:?} is unknown", task.kind));
            } else if task.is_placeholder {
                self.unresolved(place, name, "the task is a placeholder, with nothing to run yet");
            }
            if questions.asks_if_it_applies(position) {
                let reason =
                    "the answer before it does not settle whether it runs, so a gate question asks";
                self.node(&task.node, name, Some(reason));
            } else if position > 0
                && flow.guards[position].is_always()
                && !entries.iter().any(waits)
            {
                let reason = "it may run beside the task before it; here they are in sequence";
                self.node(&task.node, name, Some(reason));
            } else {
                self.node(&task.node, name, None);
            }
            entries.iter().for_each(|rule| self.references(rule, stages, Some(&flow.names)));
            self.notes(&task.node.notes);
        }
    }

    /// The line of a stage or a task, which is in doubt if any of its notes is.
    fn node(&mut self, node: &Node, name: &str, approximation: Option<&str>) {
        let mut doubts =
            Vec::from_iter(approximation.map(|reason| Doubt::Approximated(reason.into())));
        for note in &node.notes {
            if let Standing::Unknown(keys) = &note.standing {
                doubts.push(Doubt::Approximated(not_understood(keys)));
            }
        }
        if let Some(marker) = self.ledger.judge(node.place.clone(), name, &doubts) {
            self.write(&marker);
        }
    }

    pub(super) fn references(&mut self, rule: &Rule, stages: &Names, tasks: Option<&Names>) {
        for name in
            rule.stages().chain(rule.exit_to.as_deref()).filter(|name| stages.find(name).is_none())
        {
            self.unresolved(
                &rule.place,
                &rule.text,
                &format!("{name:?} names no single stage of the case"),
            );
        }
        for name in
            rule.tasks().filter(|name| tasks.is_some_and(|tasks| tasks.find(name).is_none()))
        {
            self.unresolved(
                &rule.place,
                &rule.text,
                &format!("{name:?} names no single task of this stage"),
            );
        }
    }

    pub(super) fn notes(&mut self, notes: &[Note]) {
        for Note { place, markdown, standing } in notes {
            self.write(markdown);
            match standing {
                Standing::Defect(reason) => self.unresolved(place, markdown, reason),
                _ if markdown.contains("<UNRESOLVED") => {
                    // The source's own marker is in the text already.
                    let _ = self.ledger.unresolved(
                        place.clone(),
                        markdown,
                        "the source leaves it unresolved",
                    );
                }
                Standing::Unsayable(topic) => {
                    let reason = format!("the standard has no {topic}; kept as text");
                    self.ledger.approximated(place.clone(), markdown, reason);
                }
                Standing::Unknown(keys) => {
                    self.ledger.approximated(place.clone(), markdown, not_understood(keys));
                }
                Standing::Prose => self.ledger.mapped(place.clone(), markdown),
            }
        }
    }

    pub(super) fn approximated(&mut self, rule: &Rule, reason: &str) {
        self.ledger.approximated(rule.place.clone(), &rule.text, reason);
    }

    fn unresolved(&mut self, place: &Place, text: &str, reason: &str) {
        let marker = self.ledger.unresolved(place.clone(), text, reason);
        self.write(&marker);
    }

    fn write(&mut self, block: &str) {
        let is_in_list = block.starts_with("- ")
            && self.text.lines().next_back().is_some_and(|line| line.starts_with("- "));
        if !self.text.is_empty() {
            self.text.push_str(if is_in_list { "\n" } else { "\n\n" });
        }
        self.text.push_str(block);
    }

    pub(super) fn finish(&mut self) -> String {
        std::mem::take(&mut self.text)
    }
}

fn not_understood(keys: &[String]) -> String {
    const MOST_KEYS: usize = 8;
    let keys = keys[..keys.len().min(MOST_KEYS)].join("`, `");
    format!("`{keys}` is only kept as text, and could change what happens")
}
