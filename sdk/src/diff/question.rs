//! One question: the answers that it takes, and its texts.

use super::change::Change;
use super::log::Log;
use super::{Impact, options};
use crate::Question;
use crate::builder::gate;
use crate::words::{self, Prompt, Range};

pub(super) fn compare<'a>(old: &Question, new: &'a Question, log: &mut Log<'a>) {
    if old.answer_type == new.answer_type {
        options::compare(old, new, log);
    } else {
        let (before, after) = (old.answer_type.as_str(), new.answer_type.as_str());
        log.question(
            new,
            Impact::Breaking,
            Change::value("answer type", Some(before), Some(after)),
        );
    }
    compare_bounds(old, new, log);
    if old.id != new.id {
        log.add(Impact::Wording, Change::renamed("question", old.id.as_str(), new.id.as_str()));
    }
    compare_title(old, new, log);
    compare_prompts(old, new, log);
}

/// For gates that do the same. `is_echo` if there is another change that our words would follow.
pub(super) fn compare_gates<'a>(
    old: &Question,
    new: &'a Question,
    is_echo: bool,
    log: &mut Log<'a>,
) {
    if !is_echo || !gate::has_our_title(old) || !gate::has_our_title(new) {
        compare_title(old, new, log);
    }
    let name = format!("key of the gate `{}`", new.id);
    log.value(&name, Some(&old.output_key()), Some(&new.output_key()));
    compare_prompts(old, new, log);
}

fn compare_bounds<'a>(old: &Question, new: &'a Question, log: &mut Log<'a>) {
    let (before, after) = (Range::of(old), Range::of(new));
    if before != after {
        let [before, after] = [before, after].map(|range| Some(range?.to_string()));
        let change = Change::value("range", before.as_deref(), after.as_deref());
        log.question(new, Impact::Breaking, change);
        // Prompts that were left with the old range are not read as ours, yet say what they said.
        if old.conversations() == new.conversations() && old.guidance() == new.guidance() {
            return;
        }
    }
    if old.unit() != new.unit() && !still_says_unit(old, new) && !still_says_unit(new, old) {
        // In another unit, the same amount is another number.
        let is_replaced = old.unit().is_some() && new.unit().is_some();
        let impact = if is_replaced { Impact::Breaking } else { Impact::Wording };
        log.question(new, impact, Change::value("unit", old.unit(), new.unit()));
    }
    if old.is_whole() != new.is_whole() && old.answer_type == new.answer_type {
        let [before, after] = [old, new].map(|question| {
            if question.is_whole() { "whole numbers only" } else { "fractions allowed" }
        });
        log.question(new, Impact::Breaking, Change::value("numbers", Some(before), Some(after)));
    }
}

/// A unit is not read from prompts that someone has edited, though they may still give it.
fn still_says_unit(usual: &Question, edited: &Question) -> bool {
    let (Some(unit), None) = (usual.unit(), edited.unit()) else { return false };
    whole_conversation(edited).contains(&format!(", in {unit}."))
}

fn compare_title(old: &Question, new: &Question, log: &mut Log<'_>) {
    log.text(&format!("title of `{}`", new.id), Some(old.title()), Some(new.title()));
}

/// Default prompts only echo a change that is reported already. One that gives way to the author's
/// own is shown, since it is what was said before.
fn compare_prompts<'a>(old: &Question, new: &'a Question, log: &mut Log<'a>) {
    let mut compare = |name: &str,
                       own: fn(&Question) -> Option<String>,
                       whole: fn(&Question) -> Option<String>| {
        let (before, after) = match (own(old), own(new)) {
            (before, after) if before == after => return,
            (Some(before), Some(after)) => (Some(before), Some(after)),
            _ => (whole(old), whole(new)),
        };
        if before != after {
            let change = Change::text(name, before.as_deref(), after.as_deref());
            log.question(new, Impact::Wording, change);
        }
    };
    compare("hint", hints, hints);
    if old.conversations() != new.conversations() {
        let own = |question: &Question| joined(words::own_messages(question));
        compare("conversation", own, |question| Some(whole_conversation(question)));
    }
    if old.guidance() != new.guidance() {
        compare("guidance", own_guidance, |question| Some(whole_guidance(question)));
    }
}

fn hints(question: &Question) -> Option<String> {
    (!question.hints.is_empty()).then(|| question.hints.join("\n"))
}

fn whole_conversation(question: &Question) -> String {
    let mut lines = Vec::new();
    for message in question.conversations().iter().flatten() {
        lines.push(format!("{}: {}", words::speaker(message.role()), message.content()));
    }
    lines.join("\n")
}

/// Without the hints.
fn whole_guidance(question: &Question) -> String {
    let (entries, mut lines) = (question.guidance(), Vec::new());
    for entry in &entries[..entries.len() - question.hints.len()] {
        lines.extend([entry.instruction(), entry.input(), entry.output()]);
    }
    lines.retain(|line| !line.is_empty());
    lines.join("\n")
}

fn own_guidance(question: &Question) -> Option<String> {
    let mut entries = question.guidance().into_owned();
    entries.truncate(entries.len() - question.hints.len());
    if gate::has_our_guidance(question) {
        entries.remove(0);
    } else if let (Some(_), Some(first)) = (question.gate(), entries.first_mut()) {
        first.input.clear();
    }
    joined(words::own_guidance(question, &entries))
}

fn joined(prompts: Vec<Prompt>) -> Option<String> {
    let lines = prompts.into_iter().map(|Prompt { name, text }| format!("{name}: {text}"));
    Some(Vec::from_iter(lines).join("\n")).filter(|text| !text.is_empty())
}
