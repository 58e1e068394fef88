//! A step's outputs: what the users of its answers rely on.

use std::collections::{HashMap, HashSet};

use cuddler_rules::flow::view::Question;

use super::Impact;
use super::log::Log;
use super::pairing::{Pairing, Side};

pub(super) fn compare(pairing: &Pairing<'_>, log: &mut Log) {
    let Pairing { old, new, keys, .. } = pairing;
    let mut by_key: HashMap<&str, Vec<_>> = HashMap::new();
    for pair in &pairing.questions {
        by_key.entry(&old.question(pair.old).output_key).or_default().push(pair);
    }
    for (key, before) in &old.outputs {
        let Some(new_key) = keys.get(key) else {
            log.add(Impact::Breaking, format!("the output `{key}` was removed"));
            continue;
        };
        if new_key != key {
            log.add(Impact::Breaking, format!("the output `{key}` was renamed to `{new_key}`"));
        }
        for pair in &by_key[key.as_str()] {
            compare_values(old.question(pair.old), new.question(pair.new), log);
        }
        let was_always_asked = old.flow.paths().is_one_always_asked(before);
        let is_always_asked = new.flow.paths().is_one_always_asked(&new.outputs[new_key]);
        if was_always_asked && !is_always_asked {
            log.add(Impact::Breaking, format!("the output `{new_key}` is no longer always asked"));
        } else if is_always_asked && !was_always_asked {
            log.add(Impact::Additive, format!("the output `{new_key}` is now always asked"));
        }
    }
    let kept: HashSet<&String> = keys.values().collect();
    for key in new.outputs.keys().filter(|key| !kept.contains(key)) {
        log.add(Impact::Additive, format!("the output `{key}` was added"));
    }
    find_moved_keys(old, new, log);
}

/// Finds each output that is still there, while the question that gave it now gives another.
fn find_moved_keys(old: &Side<'_>, new: &Side<'_>, log: &mut Log) {
    let (before, after) = (titled_keys(old), titled_keys(new));
    let mut newly_titled = HashMap::new();
    for &index in new.outputs.values().flatten() {
        let question = new.question(index);
        if !before.contains(&(&*question.title, &*question.output_key)) {
            newly_titled.entry(&*question.title).or_insert(index);
        }
    }
    for &index in old.outputs.values().flatten() {
        let Question { id, title, output_key: key, .. } = old.question(index);
        if !new.outputs.contains_key(&**key) || after.contains(&(&**title, &**key)) {
            continue;
        }
        let successor = newly_titled.get(&**title).copied().or_else(|| new.asked(id));
        if let Some(Question { output_key: new_key, .. }) =
            successor.map(|index| new.question(index))
            && new_key != key
        {
            let message =
                format!("the answer that was recorded as `{key}` is now recorded as `{new_key}`");
            log.add(Impact::Breaking, message);
        }
    }
}

/// The title and the output key of each question that gives an output.
fn titled_keys<'a>(side: &'a Side<'_>) -> HashSet<(&'a str, &'a str)> {
    let questions = side.outputs.values().flatten().map(|&index| side.question(index));
    questions.map(|question| (&*question.title, &*question.output_key)).collect()
}

fn compare_values(old: &Question<'_>, new: &Question<'_>, log: &mut Log) {
    let key = &new.output_key;
    if old.answer_type != new.answer_type {
        let (old, new) = (old.answer_type, new.answer_type);
        log.add(
            Impact::Breaking,
            format!("the answer type of `{key}` changed from {old} to {new}"),
        );
        return;
    }
    if old.options == new.options {
        return;
    }
    let (before, after) = (labels(old), labels(new));
    let mut newly_labelled = HashMap::new();
    for option in new.options.iter().rev() {
        if before.get(&*option.value) != Some(&&*option.label) {
            newly_labelled.insert(&*option.label, &*option.value);
        }
    }
    let mut renamed = HashSet::new();
    for option in &old.options {
        let (value, label) = (&*option.value, &*option.label);
        if after.get(value) == Some(&label) {
            continue;
        }
        let message = match (after.contains_key(value), newly_labelled.remove(label)) {
            (true, None) => continue,
            (true, Some(moved)) => {
                format!(
                    "the answer {label:?} to `{key}` is now recorded as {moved:?}, not {value:?}"
                )
            }
            (false, Some(moved)) if !before.contains_key(moved) => {
                renamed.insert(moved);
                format!("the option {value:?} of `{key}` was renamed to {moved:?}")
            }
            (false, _) => format!("the option {value:?} of `{key}` was removed"),
        };
        log.add(Impact::Breaking, message);
    }
    for value in new.values() {
        if !before.contains_key(value) && !renamed.contains(value) {
            log.add(Impact::Additive, format!("the option {value:?} of `{key}` was added"));
        }
    }
}

fn labels<'a>(question: &'a Question<'_>) -> HashMap<&'a str, &'a str> {
    question.options.iter().map(|option| (&*option.value, &*option.label)).collect()
}
