//! Turns a case into a procedure.

use super::account::Account;
use super::assignment;
use super::entry::{Entry, Schedule};
use super::guards::Guards;
use super::model::{Case, Event};
use super::questions::{Questions, does_it_apply};
use crate::ledger::Ledger;
use crate::procedure::{Ask, Heading, Item, Name, Procedure, Requirement};
use crate::report::Place;
use cuddler::__meaning::Logic;
use cuddler::{Comparison, Condition};

pub(super) fn procedure(case: &Case, ledger: &mut Ledger) -> Procedure {
    let guards: Vec<Guards> = case.stages.iter().map(Guards::of).collect();
    let schedule = Schedule::of(case, &guards);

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

    let mut items: Vec<Item> = Vec::new();
    // For each stage, the item of each of its tasks.
    let mut task_items = vec![Vec::new(); case.stages.len()];
    for &index in &schedule.order {
        let stage = &case.stages[index];
        let questions = Questions::of(&guards[index]);
        account.ledger.enter(0, Some(items.len()));
        account.stage(stage, index, &schedule, &guards[index]);
        account.tasks(&guards[index], &questions, &schedule.names);

        let mut heading = Heading::new(stage.title()).assigned(assignment::of(stage));
        heading.name = Name::Words(stage.node.name.clone());
        if let Entry::Answer { stage, task, answers } = &schedule.entries[index] {
            heading
                .only_if
                .extend(requirement(&items, &task_items[*stage], *task, answers).map(Logic::test));
        }
        items.push(Item::opening(stage.node.place.clone(), heading, account.finish()));
        let applies = (schedule.entries[index] == Entry::Asked)
            .then(|| does_it_apply(stage.title(), &schedule.rules[index]));
        task_items[index] = questions.add(stage, applies, &mut items);
    }
    if items.is_empty() {
        ledger.enter(0, Some(0));
        let place = Place::Element { element: "stages".into() };
        let marker = ledger.unresolved(place.clone(), &case.name, "the case has no stages");
        let ask = Some(Ask::confirmation("Is the case complete?"));
        items.push(Item { ask, ..Item::opening(place, Heading::new("Case"), marker) });
    }
    // Every case's file has the same name.
    let id = Some(spaced(&case.name)).filter(|name| !name.is_empty());
    Procedure { id, name: case.name.clone(), description, items, ..Procedure::default() }
}

fn requirement<'a>(
    items: &[Item],
    task_items: &[usize],
    task: usize,
    answers: impl IntoIterator<Item = &'a usize>,
) -> Option<Requirement> {
    let item = *task_items.get(task)?;
    let options = &items[item].ask.as_ref()?.options;
    let values = answers.into_iter().map(|&answer| options[answer].value.clone()).collect();
    let any_of = Vec::into_iter(values)
        .map(|value: String| Condition::new(Comparison::Equals, value))
        .collect();
    Some(Requirement { item, any_of })
}

/// `LoanRequest` becomes `Loan Request`, so that its id has words.
fn spaced(name: &str) -> String {
    let mut words = String::new();
    for c in name.chars() {
        if c.is_uppercase() && words.ends_with(char::is_lowercase) {
            words.push(' ');
        }
        words.push(c);
    }
    words
}
