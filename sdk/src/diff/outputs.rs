//! A step's outputs: what the users of its answers rely on.

use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};

use cuddler_rules::flow::view::Question;

use super::Impact;
use super::change::Change;
use super::log::Log;
use super::pairing::{Pairing, Side};
use super::sentence::Sentence;
use super::workflow::Versions;
use crate::words::{self, Range, quoted};

pub(super) fn compare(versions: &Versions<'_>, step: usize, log: &mut Log<'_>) {
    let Pairing { old, new, keys, .. } = &versions.steps.pairings[step];
    for (key, givers) in in_written_order(old) {
        match keys.get(key) {
            // If another question has taken the key, `find_moved_keys` says so.
            Some(_) if new.outputs.contains_key(key) => {}
            Some(new_key) => log.add(Impact::Breaking, Change::renamed("output", key, new_key)),
            None => {
                let sentence = outline(&old.step.questions[givers[0]], "removed");
                log.add(Impact::Breaking, Change::new(sentence, Some(key), None));
            }
        }
    }

    let (voice, index) = (&versions.new, versions.steps.indices[step].new);
    let conditions = LazyCell::new(|| words::of_questions(voice.workflow, index));
    let kept: HashSet<&String> = keys.values().collect();
    for (key, givers) in in_written_order(new) {
        if kept.contains(key) {
            continue;
        }
        let mut sentence = outline(&new.step.questions[givers[0]], "added");
        if let [only] = givers[..]
            && let Some(condition) = conditions[only].as_ref().and_then(|it| voice.only_if(it))
        {
            sentence = sentence.and("; condition: ").text(&condition);
        }
        log.add(Impact::Additive, Change::new(sentence, None, Some(key)));
    }
    find_moved_keys(old, new, log);
}

fn in_written_order<'s>(side: &'s Side<'_>) -> Vec<(&'s String, &'s Vec<usize>)> {
    let mut outputs = Vec::from_iter(&side.outputs);
    outputs.sort_by_key(|(_, givers)| givers[0]);
    outputs
}

/// A question that was added or removed.
fn outline(question: &crate::Question, verb: &str) -> Sentence {
    let mut sentence =
        Sentence::from(format!("the output `{}` was {verb}: ", question.output_key()))
            .quoted(question.title())
            .and(format!(", {}", question.answer_type));
    let labels = Vec::from_iter(question.options.iter().map(|option| quoted(option.label())));
    let options = (!labels.is_empty()).then(|| labels.join(", "));
    let range = Range::of(question).map(|range| range.to_string());
    for (name, value) in
        [("options", options.as_deref()), ("range", range.as_deref()), ("unit", question.unit())]
    {
        if let Some(value) = value {
            sentence = sentence.and(format!("; {name}: ")).text(value);
        }
    }
    sentence
}

/// Finds each output that is still there, while the question that gave it now gives another.
fn find_moved_keys(old: &Side<'_>, new: &Side<'_>, log: &mut Log<'_>) {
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
            let sentence = Sentence::from("the answer to ")
                .quoted(title)
                .and(format!(" is now recorded as `{new_key}`, not `{key}`"));
            log.add(Impact::Breaking, Change::new(sentence, Some(key), Some(new_key)));
        }
    }
}

/// The title and the output key of each question that gives an output.
fn titled_keys<'a>(side: &'a Side<'_>) -> HashSet<(&'a str, &'a str)> {
    let questions = side.outputs.values().flatten().map(|&index| side.question(index));
    questions.map(|question| (&*question.title, &*question.output_key)).collect()
}
