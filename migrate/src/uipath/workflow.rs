//! Turns a case into steps, and accounts for each of its parts.

use cuddler::prelude::*;

use super::entry::{Entry, Schedule};
use super::guards::Flow;
use super::model::{Case, Event, Names, Note, Rule, Stage, Standing};
use super::questions::{Questions, questions, title};
use crate::ids::Ids;
use crate::ledger::Ledger;
use crate::markdown_text::escaped;
use crate::procedure::Procedure;
use crate::report::Place;

pub(super) fn procedure(case: &Case, ledger: &mut Ledger) -> Procedure {
    let flows: Vec<Flow> = case.stages.iter().map(Flow::of).collect();
    let schedule = Schedule::of(case, &flows);
    let mut taken = Ids::default();
    let ids: Vec<Id> = case.stages.iter().map(|stage| taken.claim(&stage.node.name)).collect();
    let ask = |(index, stage): (usize, &Stage)| {
        let gate = (schedule.entries[index] == Entry::Asked)
            .then(|| gate_title(stage, &schedule.rules[index]));
        questions(&flows[index], stage_title(stage), gate.as_deref())
    };
    let asked: Vec<Questions> = case.stages.iter().enumerate().map(ask).collect();

    ledger.enter(0, None);
    let mut account = Account { ledger, text: String::new() };
    account.notes(&case.notes);
    for exit in &case.exits {
        account.references(exit, &schedule.names, None);
        if exit.events != [Event::InTurn] || !exit.expressions.is_empty() {
            account.approximated(exit, "a workflow cannot end early or stay open; kept as text");
        }
    }
    let description = account.finish();

    let mut steps = Vec::new();
    for &index in &schedule.order {
        let stage = &case.stages[index];
        account.ledger.enter(0, Some(&ids[index]));
        account.stage(stage, index, &schedule, &flows[index]);
        account.tasks(&flows[index], &asked[index], &schedule.names);
        let mut step = Step::builder(ids[index].clone())
            .title(stage_title(stage))
            .ask_all(asked[index].all.clone());
        if let Entry::Answer { stage, task, answers } = &schedule.entries[index] {
            let Questions { ids: questions, values, .. } = &asked[*stage];
            let values: Vec<&str> =
                answers.iter().map(|answer| values[*task][*answer].as_str()).collect();
            step = step.only_if(ids[*stage].clone(), questions[*task].clone(), values);
        }
        let instructions = account.finish();
        steps.push(if instructions.is_empty() { step } else { step.instructions(instructions) });
    }
    if steps.is_empty() {
        ledger.enter(0, Some(&id!("case")));
        let place = Place::Element { element: "stages".into() };
        let marker = ledger.unresolved(place, &case.name, "the case has no stages");
        let done = Question::yes_no(id!("done"), "Is the case complete?");
        steps.push(Step::builder(id!("case")).title("Case").instructions(marker).ask(done));
    }
    // Every case's file has the same name.
    let id = Some(case.name.clone()).filter(|name| !name.is_empty());
    Procedure { id, name: case.name.clone(), description, steps, catalog: None }
}

fn stage_title(stage: &Stage) -> &str {
    if stage.node.name.is_empty() { "Untitled stage" } else { &stage.node.name }
}

fn gate_title(stage: &Stage, rules: &[Rule]) -> String {
    let rules: Vec<&str> = rules.iter().map(|rule| rule.text.as_str()).collect();
    let starts = (!rules.is_empty()).then(|| format!(" It starts on: {}.", rules.join("; or ")));
    format!("Does “{}” apply?{}", stage_title(stage), starts.unwrap_or_default())
}

/// Writes instructions and the ledger together.
struct Account<'a> {
    ledger: &'a mut Ledger,
    text: String,
}

impl Account<'_> {
    fn stage(&mut self, stage: &Stage, index: usize, schedule: &Schedule, flow: &Flow) {
        let (place, name) = (&stage.node.place, stage_title(stage));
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
            self.ledger.approximated(place.clone(), name, reason);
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
            self.ledger.approximated(place.clone(), name, reason);
        } else {
            self.ledger.mapped(place.clone(), name);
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

    fn tasks(&mut self, flow: &Flow, questions: &Questions, stages: &Names) {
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
            if questions.is_gated[position] {
                let reason =
                    "the answer before it does not settle whether it runs, so a gate question asks";
                self.ledger.approximated(place.clone(), name, reason);
            } else if position > 0
                && flow.guards[position].is_always()
                && !entries.iter().any(waits)
            {
                let reason = "it may run beside the task before it; here they are in sequence";
                self.ledger.approximated(place.clone(), name, reason);
            } else {
                self.ledger.mapped(place.clone(), name);
            }
            entries.iter().for_each(|rule| self.references(rule, stages, Some(&flow.names)));
            self.notes(&task.node.notes);
        }
    }

    fn references(&mut self, rule: &Rule, stages: &Names, tasks: Option<&Names>) {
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

    fn notes(&mut self, notes: &[Note]) {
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
                Standing::Prose => self.ledger.mapped(place.clone(), markdown),
            }
        }
    }

    fn approximated(&mut self, rule: &Rule, reason: &str) {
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

    fn finish(&mut self) -> String {
        std::mem::take(&mut self.text)
    }
}
