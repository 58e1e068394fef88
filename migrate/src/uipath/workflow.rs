//! Turns a case into steps.

use cuddler::prelude::*;

use super::account::Account;
use super::entry::{Entry, Schedule};
use super::guards::Flow;
use super::model::{Case, Event, Stage};
use super::questions::{Questions, does_it_apply, questions};
use crate::ids::Ids;
use crate::ledger::Ledger;
use crate::procedure::Procedure;
use crate::report::Place;

pub(super) fn procedure(case: &Case, ledger: &mut Ledger) -> Procedure {
    let flows: Vec<Flow> = case.stages.iter().map(Flow::of).collect();
    let schedule = Schedule::of(case, &flows);
    let mut taken = Ids::default();
    let ids: Vec<Id> = case.stages.iter().map(|stage| taken.claim(&stage.node.name)).collect();
    let ask = |(index, stage): (usize, &Stage)| {
        let gate = (schedule.entries[index] == Entry::Asked)
            .then(|| does_it_apply(stage.title(), &schedule.rules[index]));
        questions(&flows[index], stage.title(), gate.as_deref())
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
            .title(stage.title())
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
    let id = Some(spaced(&case.name)).filter(|name| !name.is_empty());
    Procedure { id, name: case.name.clone(), description, steps, catalog: None }
}

/// `LoanRequest` becomes `Loan Request`, so that its id has words.
fn spaced(name: &str) -> String {
    let mut words = String::new();
    for c in name.chars() {
        words.extend((c.is_uppercase() && words.ends_with(char::is_lowercase)).then_some(' '));
        words.push(c);
    }
    words
}
