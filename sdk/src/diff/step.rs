//! Steps and questions.

use std::collections::HashSet;

use cuddler_rules::flow::Place;

use super::gates::Steps;
use super::log::Log;
use super::pairing::{Pairing, Side};
use super::routes::{self, Parting};
use super::{Impact, outputs};
use crate::{Question, Step};

pub(super) fn compare(steps: &Steps<'_>, step: usize, log: &mut Log) {
    let pairing = &steps.pairings[step];
    let (old, new) = (pairing.old.step, pairing.new.step);
    log.file("the script", old.script(), new.script());
    outputs::compare(pairing, log);
    compare_routes(steps, step, log);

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
    for (question, _) in new.flow.gates() {
        if let Some(before) = steps.same_gate(Place { step, question }) {
            let (before, after) = (&old.questions[before], &new.questions[question]);
            compare_wording(before, after, log);
            let has_other_key = before.output_key() != after.output_key();
            log.wording(format_args!("the gate `{}`", after.id), [("key", has_other_key)]);
        }
    }
    for pair in &pairing.questions {
        compare_wording(&old.questions[pair.old], &new.questions[pair.new], log);
    }
}

fn compare_routes(steps: &Steps<'_>, step: usize, log: &mut Log) {
    let Pairing { old, new, .. } = &steps.pairings[step];
    let partings = routes::compare(steps, step);
    let rerouting =
        if is_plain_list(old) && is_plain_list(new) { Impact::Additive } else { Impact::Breaking };
    for &parting in &partings {
        match parting {
            Parting::RunsLess => log.add(
                Impact::Breaking,
                "the step has a new or another condition, so it may not run where it did",
            ),
            Parting::RunsMore if partings.contains(&Parting::RunsLess) => {}
            Parting::RunsMore => {
                log.add(Impact::Additive, "the step lost a condition, so it runs more often");
            }
            Parting::Entry => log.add(rerouting, "the step starts at another question"),
            Parting::Answers(question) => {
                let id = &new.question(question).id;
                log.add(rerouting, format!("some answers to `{id}` lead elsewhere"));
            }
            Parting::Condition(question) => {
                let id = &new.question(question).id;
                log.add(Impact::Breaking, format!("`{id}` is asked under other conditions"));
            }
        }
    }
}

/// Whether a step that runs asks each question once, so that their order changes no result.
fn is_plain_list(side: &Side<'_>) -> bool {
    let paths = side.flow.paths();
    let is_asked_once = |givers: &Vec<usize>| match givers[..] {
        [only] => paths.is_always_asked(only) && !paths.is_in_loop(only),
        _ => false,
    };
    side.outputs.values().all(is_asked_once)
        && side.flow.gates().all(|(gate, _)| paths.comes_before_any_question(gate))
        && paths.first_asked().len() == 1
}

fn compare_wording(old: &Question, new: &Question, log: &mut Log) {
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
            ("stated bounds or unit", old.measure != new.measure),
            ("hints", old.hints != new.hints),
            ("option labels or order", shared_options(old, new) != shared_options(new, old)),
            ("conversation", has_own_conversation && old.conversations() != new.conversations()),
            ("guidance", has_own_guidance && old.guidance() != new.guidance()),
        ],
    );
}
