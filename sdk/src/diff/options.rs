//! The options of a question. A reply may give an option's value or its label.

use std::collections::{HashMap, HashSet};

use super::Impact;
use super::change::Change;
use super::log::Log;
use super::sentence::Sentence;
use crate::{Question, SelectOption};

pub(super) fn compare<'a>(old: &Question, new: &'a Question, log: &mut Log<'a>) {
    if pairs(old).eq(pairs(new)) {
        return;
    }
    let (before, after): (HashMap<_, _>, HashMap<_, _>) =
        (pairs(old).collect(), pairs(new).collect());
    let (old_names, new_names) = (Names::of(old), Names::of(new));
    let mut say = |impact, change| log.question(new, impact, change);

    let mut renamed = HashSet::new();
    for (value, label) in pairs(old) {
        let Some(&new_label) = after.get(value) else {
            let is_new = |moved: &&str| !before.contains_key(moved) && !renamed.contains(moved);
            let change = match new_names.meanings(label).iter().take(2).copied().find(is_new) {
                Some(moved) => {
                    renamed.insert(moved);
                    let sentence = named(value, label).and(" was renamed to ").text(&json(moved));
                    Change::new(sentence, Some(value), Some(moved)).renaming()
                }
                None => Change::new(named(value, label).and(" was removed"), Some(value), None),
            };
            say(Impact::Breaking, change);
            continue;
        };
        let moved = [label, value].into_iter().find_map(|reply| {
            let other = new_names.other_meaning(reply, value, &old_names)?;
            let is_replaced = new_names.meanings(reply).len() == 1;
            let verb = if is_replaced { " is now recorded as " } else { " could now mean " };
            let sentence = Sentence::from("the answer ").quoted(reply).and(verb).text(&json(other));
            let sentence = sentence.and(if is_replaced { ", not " } else { " as well as " });
            Some(Change::new(sentence.text(&json(value)), Some(value), Some(other)))
        });
        if let Some(change) = moved {
            say(Impact::Breaking, change);
        }
        if label != new_label {
            let name = Sentence::from("label of ").text(&json(value));
            say(Impact::Wording, Change::text(name, Some(label), Some(new_label)));
        }
    }
    for (value, label) in pairs(new) {
        if !before.contains_key(value) && !renamed.contains(value) {
            let sentence = named(value, label).and(" was added");
            say(Impact::Additive, Change::new(sentence, None, Some(value)));
        }
    }

    let order = |question, other: &HashMap<&str, &str>| {
        let values = pairs(question).map(|(value, _)| value);
        Vec::from_iter(values.filter(|value| other.contains_key(value))).join(", ")
    };
    let (old_order, new_order) = (order(old, &after), order(new, &before));
    if old_order != new_order {
        say(Impact::Wording, Change::value("order of options", Some(&old_order), Some(&new_order)));
    }
}

/// The value and the label of each option.
fn pairs(question: &Question) -> impl Iterator<Item = (&str, &str)> {
    question.options.iter().map(|option| (option.value(), option.label()))
}

fn json(value: &str) -> String {
    serde_json::Value::from(value).to_string()
}

fn named(value: &str, label: &str) -> Sentence {
    Sentence::from("the option ").quoted(label).and(" (").text(&json(value)).and(")")
}

/// The values that each reply could mean. As at the prompt, case and spacing do not count.
struct Names<'a>(HashMap<String, Vec<&'a str>>);

impl<'a> Names<'a> {
    fn of(question: &'a Question) -> Self {
        let mut names: HashMap<String, Vec<&str>> = HashMap::new();
        for SelectOption { value, label, .. } in &question.options {
            names.entry(folded(label)).or_default().push(value);
            names.entry(folded(value)).or_default().push(value);
        }
        for values in names.values_mut() {
            values.sort_unstable();
            values.dedup();
        }
        Self(names)
    }

    fn meanings(&self, reply: &str) -> &[&'a str] {
        self.0.get(&folded(reply)).map_or(&[], Vec::as_slice)
    }

    /// What a reply that meant only `value` in `old` could mean here.
    fn other_meaning(&self, reply: &str, value: &str, old: &Names<'_>) -> Option<&'a str> {
        if old.meanings(reply).len() > 1 {
            return None;
        }
        self.meanings(reply).iter().copied().find(|other| *other != value)
    }
}

fn folded(name: &str) -> String {
    Vec::from_iter(name.split_whitespace()).join(" ").to_lowercase()
}
