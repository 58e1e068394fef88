//! The compiler's nodes as the items of a procedure.

use std::collections::{HashMap, HashSet};
use std::ops::Bound::{Excluded, Included, Unbounded};

use cuddler::{AnswerType, Comparison, Condition, Operand};

use super::compare::date;
use super::field::{Field, Kind};
use super::layout::Layout;
use crate::markdown_text::one_line;
use crate::procedure::{self, Ask, Choice, Jump, Name};
use crate::show_if::{Answers, Item, Number, Section, Target};
use crate::workbook::Sheet;

/// The output key of each item of a section: its field's name, where that is legal and free.
pub(super) fn output_keys(section: &Section, layout: &Layout, fields: &[Field]) -> Vec<String> {
    let name = |item: usize| &*fields[layout.owners[item]].name;
    let names: HashSet<&str> = section.items.clone().map(name).collect();
    let (mut taken, mut repeats) = (HashSet::new(), HashMap::new());
    let key = |item: usize| {
        let legal = name(item).replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        let prefix = if legal.starts_with(char::is_alphabetic) { "" } else { "field_" };
        let base = match layout.items[item] {
            Item::Ask { .. } => format!("{prefix}{legal}"),
            Item::Guard { .. } => format!("{prefix}{legal}_applies"),
            Item::Again { .. } => format!("{prefix}{legal}_another"),
        };
        let (mut key, count) = (base.clone(), repeats.entry(base.clone()).or_insert(1));
        while key != name(item) && names.contains(&*key) || !taken.insert(key.clone()) {
            *count += 1;
            key = format!("{base}_{count}");
        }
        key
    };
    section.items.clone().map(key).collect()
}

/// Adds an item for each node of the section.
pub(super) fn add(
    section: &Section,
    keys: &[String],
    layout: &Layout,
    fields: &[Field],
    sheet: &Sheet,
    items: &mut Vec<procedure::Item>,
) {
    let first = items.len();
    let target = |target| match target {
        Target::Node(node) => procedure::Target::Item(first + node),
        Target::Exit(_) => procedure::Target::EndOfStep,
    };
    let mut asked = HashSet::new();
    for node in &section.nodes {
        let field = &fields[layout.owners[node.item]];
        let key = keys[node.item - section.items.start].clone();
        let mut ask = ask(layout.items[node.item], field);
        ask.output_key = Some(key.clone());
        ask.name = if asked.insert(node.item) { Name::Exact(key) } else { Name::Copy(key) };
        let mut item = procedure::Item::at(sheet.place(field.row));
        for (answers, next) in &node.routes {
            if let Some(condition) = condition(answers, ask.answer, &ask.options) {
                item.jumps.push(Jump { when: condition, to: target(*next) });
            }
        }
        items.push(procedure::Item { ask: Some(ask), then: target(node.default), ..item });
    }
}

fn ask(item: Item, field: &Field) -> Ask {
    match (item, &field.kind) {
        (Item::Ask { .. }, Kind::Ask(own)) => {
            Ask { options: own.options.all().to_vec(), ..Ask::new(own.answer, field.title()) }
        }
        (Item::Again { .. }, _) => Ask::yes_no(format!("Add another “{}”?", field.title())),
        (Item::Ask { .. } | Item::Guard { .. }, _) => {
            let condition = one_line(field.relevant.as_deref().unwrap_or("the answer was “Other”"));
            Ask::yes_no(format!("Does this condition for {} hold? {condition}", field.name))
        }
    }
}

fn condition(answers: &Answers, answer: AnswerType, options: &[Choice]) -> Option<Condition> {
    let value = |option: &usize| Operand::from(options[*option].value.as_str());
    let operand = |number: &Number| match answer {
        AnswerType::Date => Operand::from(date(number.get()).as_str()),
        _ => Operand::from(number.get()),
    };
    let tests: Vec<(Comparison, Operand)> = match answers {
        Answers::Yes => vec![(Comparison::Equals, "yes".into())],
        Answers::No => vec![(Comparison::Equals, "no".into())],
        Answers::Text(text) => vec![(Comparison::Equals, text.as_str().into())],
        Answers::Option(option) => vec![(Comparison::Equals, value(option))],
        Answers::Including(all) => {
            all.iter().map(|option| (Comparison::Includes, value(option))).collect()
        }
        Answers::Between(Included(from), Included(to)) if from == to => {
            vec![(Comparison::Equals, operand(from))]
        }
        Answers::Between(from, to) => {
            let test = |bound: &_, inclusive, exclusive| match bound {
                Included(number) => Some((inclusive, operand(number))),
                Excluded(number) => Some((exclusive, operand(number))),
                Unbounded => None,
            };
            let from = test(from, Comparison::AtLeast, Comparison::GreaterThan);
            from.into_iter().chain(test(to, Comparison::AtMost, Comparison::LessThan)).collect()
        }
    };
    let mut tests = tests.into_iter();
    let (comparison, operand) = tests.next()?;
    Some(tests.fold(Condition::new(comparison, operand), |all, (comparison, operand)| {
        all.and(comparison, operand)
    }))
}
