//! Steps and questions.

use std::collections::{HashMap, HashSet};

use super::log::Log;
use super::outputs::{self, StepOutputs};
use super::{Impact, routes};
use crate::{Id, Next, Question, Step};

pub(super) fn compare(old: &Step, new: &Step, log: &mut Log) {
    log.file("the script", old.script(), new.script());
    let (before, after) = (StepOutputs::of(old), StepOutputs::of(new));
    let pairs = pair(old, new, &outputs::compare(&before, &after, log));
    compare_routes([before.entry(), after.entry()], &pairs, log);

    let titles = |step: &Step| (step.title.clone(), step.manifest_title().to_owned());
    let summaries =
        |step: &Step| (step.summary.clone(), step.manifest_summary().map(str::to_owned));
    log.wording(
        "the step",
        [
            ("title", titles(old) != titles(new)),
            ("summary", summaries(old) != summaries(new)),
            ("instructions", old.instructions != new.instructions),
            (
                "paths",
                (&old.questionnaire_path, &old.script_path)
                    != (&new.questionnaire_path, &new.script_path),
            ),
        ],
    );
    pairs.into_iter().for_each(|(old, new)| compare_wording(old, new, log));
}

/// The questions that give the same output before and after: by id, or else in order.
fn pair<'a>(
    old: &'a Step,
    new: &'a Step,
    kept_keys: &HashMap<String, String>,
) -> Vec<(&'a Question, &'a Question)> {
    let old_ids: HashSet<&Id> = old.questions.iter().map(Question::id).collect();
    let by_id: HashMap<&Id, &Question> =
        new.questions.iter().map(|question| (question.id(), question)).collect();
    let mut spare: HashMap<String, Vec<&Question>> = HashMap::new();
    for question in new.questions.iter().rev().filter(|question| !old_ids.contains(question.id())) {
        spare.entry(question.output_key().into_owned()).or_default().push(question);
    }
    let partner = |before: &'a Question| {
        let key = kept_keys.get(&*before.output_key())?;
        let same = by_id.get(before.id()).copied().filter(|after| after.output_key() == **key);
        Some((before, same.or_else(|| spare.get_mut(key)?.pop())?))
    };
    old.questions.iter().filter_map(partner).collect()
}

fn compare_routes(entries: [&Id; 2], pairs: &[(&Question, &Question)], log: &mut Log) {
    let new_ids: HashMap<&Id, &Id> = pairs.iter().map(|(old, new)| (old.id(), new.id())).collect();
    let kept: HashSet<&Id> = new_ids.values().copied().collect();
    // A route into a question that came or went is part of that change.
    let differ =
        |before: &Next, after: &Next| match (before.id().map(|id| new_ids.get(id)), after.id()) {
            (Some(None), _) => false,
            (_, Some(id)) if !kept.contains(id) => false,
            (before, after) => before.flatten().copied() != after,
        };
    let [old_entry, new_entry] = entries.map(|id| Next::goto(id.clone()));
    if differ(&old_entry, &new_entry) {
        log.add(Impact::Additive, "the step starts at another question");
    }
    for (before, after) in pairs {
        if routes::outcomes(before, after).any(|(before, after)| differ(before, after)) {
            log.add(Impact::Additive, format!("some answers to `{}` lead elsewhere", after.id));
        }
    }
}

pub(super) fn compare_wording(old: &Question, new: &Question, log: &mut Log) {
    fn shared_options<'a>(question: &'a Question, other: &Question) -> Vec<(&'a str, &'a str)> {
        let values: HashSet<&str> = other.options.iter().map(|option| option.value()).collect();
        question
            .options
            .iter()
            .map(|option| (option.value(), option.label()))
            .filter(|option| values.contains(option.0))
            .collect()
    }
    // Default prompts only echo a change that is reported already.
    let has_own_conversation = !old.conversations.is_empty() || !new.conversations.is_empty();
    let has_own_guidance = (&old.for_ai, &old.guidance) != (&new.for_ai, &new.guidance);
    log.wording(
        format_args!("the question `{}`", new.id),
        [
            ("id", old.id != new.id),
            ("title", old.title != new.title),
            ("option labels or order", shared_options(old, new) != shared_options(new, old)),
            ("conversation", has_own_conversation && old.conversations() != new.conversations()),
            ("guidance", has_own_guidance && old.guidance() != new.guidance()),
        ],
    );
}
