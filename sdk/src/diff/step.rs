//! One step that both versions have.

use std::borrow::Cow;

use cuddler_rules::flow::Place;
use cuddler_rules::json;

use super::change::Change;
use super::log::Log;
use super::pairing::Pair;
use super::workflow::Versions;
use super::{Impact, asking, conditions, outputs, question};
use crate::{Id, Step};

/// `has_other_stops` if a stop of the workflow has been logged as breaking.
pub(super) fn compare<'a>(
    versions: &Versions<'a>,
    step: usize,
    has_other_stops: bool,
    log: &mut Log<'a>,
) {
    let pairing = &versions.steps.pairings[step];
    let (old, new) = (pairing.old.step, pairing.new.step);
    let is_edited = versions.is_edited[step];
    if !is_edited && versions.partings[step].is_empty() {
        return;
    }
    if old.id != new.id {
        log.add(Impact::Breaking, Change::renamed("step", old.id.as_str(), new.id.as_str()));
    }
    compare_texts(old, new, log);
    compare_files(old, new, [versions.old.workflow.id(), versions.new.workflow.id()], log);

    let has_other_questions = asking::compare(versions, step, log);
    conditions::compare_step(versions, step, has_other_stops || has_other_questions, log);
    outputs::compare(versions, step, log);
    for pair in &pairing.questions {
        question::compare(&old.questions[pair.old], &new.questions[pair.new], log);
    }
    for (gate, _) in new.flow.gates() {
        if let Some(before) = versions.steps.same_gate(Place { step, question: gate }) {
            let is_echo = !versions.partings[step].is_empty()
                || !versions.steps.read_the_same_words(step, Pair { old: before, new: gate });
            question::compare_gates(&old.questions[before], &new.questions[gate], is_echo, log);
        }
    }
}

fn compare_texts(old: &Step, new: &Step, log: &mut Log<'_>) {
    log.text("title", Some(old.title()), Some(new.title()));
    if old.manifest_title.is_some() || new.manifest_title.is_some() {
        log.text("title in the manifest", Some(old.manifest_title()), Some(new.manifest_title()));
    }
    log.text("summary", old.summary(), new.summary());
    if old.manifest_summary.is_some() || new.manifest_summary.is_some() {
        log.text("summary in the manifest", old.manifest_summary(), new.manifest_summary());
    }
    let (before, after) = (old.assignment(), new.assignment());
    log.value("owner", before.owner, after.owner);
    log.value("due", before.due, after.due);
    log.text("instructions", before.rest, after.rest);
}

/// A usual path follows the ids, whose change is reported already.
fn compare_files(old: &Step, new: &Step, [old_flow, new_flow]: [&Id; 2], log: &mut Log<'_>) {
    if old.script() != new.script() {
        let [before, after] = [old, new].map(|step| step.script().map(script_text));
        let (before, after) = (before.as_deref(), after.as_deref());
        if before == after {
            let change = Change::new("the script changed in its encoding".into(), before, after);
            log.add(Impact::Wording, change);
        }
        log.file("the script", before, after);
    }
    if old.questionnaire_path != new.questionnaire_path {
        let (before, after) =
            (old.questionnaire_path_in(old_flow), new.questionnaire_path_in(new_flow));
        log.value("path", Some(&before), Some(&after));
    }
    if old.script_path != new.script_path
        && let (Some(before), Some(after)) =
            (old.script_path_in(old_flow), new.script_path_in(new_flow))
    {
        log.value("path of the script", Some(&before), Some(&after));
    }
}

/// PowerShell writes UTF-16 as well as UTF-8.
fn script_text(bytes: &[u8]) -> Cow<'_, str> {
    json::decode(bytes).unwrap_or_else(|_| String::from_utf8_lossy(bytes))
}
