//! The compiler's nodes as the questions of a step.

use std::collections::{HashMap, HashSet};
use std::ops::Bound::{Excluded, Included, Unbounded};

use cuddler::{AnswerType, Comparison, Condition, Id, Next, Operand, Question};

use super::compare::date;
use super::layout::Layout;
use super::survey::{Field, Kind};
use crate::ids::Ids;
use crate::markdown_text::one_line;
use crate::show_if::{Answers, Item, Number, Section, Target};

/// The output key of each item of a section: its field's name, where that is legal and free.
pub(super) fn output_keys(section: &Section, layout: &Layout, fields: &[Field]) -> Vec<String> {
    let name = |item: usize| &*fields[layout.owners[item]].name;
    let names: HashSet<&str> = section.items.clone().map(name).collect();
    let (mut taken, mut repeats) = (HashSet::new(), HashMap::new());
    let key = |item: usize| {
        let legal = name(item).replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        let prefix = if legal.starts_with(char::is_alphabetic) { "" } else { "field_" };
        let base = match layout.items[item] {
            Item::Ask(_) => format!("{prefix}{legal}"),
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

pub(super) fn of(
    section: &Section,
    keys: &[String],
    layout: &Layout,
    fields: &[Field],
) -> Vec<Question> {
    let key = |item: usize| &keys[item - section.items.start];
    // First copies claim their ids first, so that no copy takes that of another field.
    let mut ids = Ids::default();
    let mut own: Vec<Option<Id>> = keys.iter().map(|key| Some(ids.claim_whole(key))).collect();
    let ids: Vec<Id> = (section.nodes.iter())
        .map(|node| {
            own[node.item - section.items.start]
                .take()
                .unwrap_or_else(|| ids.claim_whole(key(node.item)))
        })
        .collect();
    let next = |target| match target {
        Target::Node(node) => Next::goto(ids[node].clone()),
        Target::Exit(_) => Next::Complete,
    };
    let questions = section.nodes.iter().zip(&ids).map(|(node, id)| {
        let field = &fields[layout.owners[node.item]];
        let yes_no =
            [("yes", "Yes"), ("no", "No")].map(|(value, label)| (value.into(), label.into()));
        let (answer, options, title) = match (layout.items[node.item], &field.kind) {
            (Item::Ask(_), Kind::Ask(ask)) => (ask.answer, ask.options(), field.title()),
            (Item::Again { .. }, _) => {
                (AnswerType::SelectOne, &yes_no[..], format!("Add another “{}”?", field.title()))
            }
            _ => {
                let condition = one_line(field.relevant.unwrap_or("the answer was “Other”"));
                (
                    AnswerType::SelectOne,
                    &yes_no[..],
                    format!("Does this condition for {} hold? {condition}", field.name),
                )
            }
        };
        let mut question = Question::of_type(answer, id.clone(), title)
            .output_key(key(node.item))
            .origin(format_args!("survey row {}", field.row.number))
            .options(options.iter().cloned());
        for (answers, target) in &node.routes {
            if let Some(condition) = condition(answers, answer, options) {
                question = question.when(condition, next(*target));
            }
        }
        question.otherwise(next(node.default)).into()
    });
    questions.collect()
}

fn condition(
    answers: &Answers,
    answer: AnswerType,
    options: &[(String, String)],
) -> Option<Condition> {
    let value = |option: &usize| Operand::from(options[*option].0.as_str());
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
