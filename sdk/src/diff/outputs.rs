//! A step's outputs: what the users of its answers rely on. Copies of a question share one.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::Impact;
use super::log::Log;
use crate::outputs::flow::Flow;
use crate::{Id, Question, Step};

#[derive(Default)]
struct Output<'a> {
    question_indices: Vec<usize>,
    types: BTreeSet<&'static str>,
    /// Labels by value.
    options: BTreeMap<&'a str, &'a str>,
}

pub(super) struct StepOutputs<'a> {
    step: &'a Step,
    by_key: BTreeMap<String, Output<'a>>,
    flow: Flow<'a>,
}

impl<'a> StepOutputs<'a> {
    pub(super) fn of(step: &'a Step) -> Self {
        let mut by_key: BTreeMap<String, Output<'a>> = BTreeMap::new();
        let flow = Flow::of(step);
        // This leaves out gates, and questions that no path asks.
        let is_reachable = flow.graph.reachable(|_| false);
        for (index, question) in
            step.questions.iter().enumerate().filter(|(index, _)| is_reachable[*index])
        {
            let output = by_key.entry(question.output_key().into_owned()).or_default();
            output.question_indices.push(index);
            output.types.insert(question.answer_type.as_str());
            output
                .options
                .extend(question.options.iter().map(|option| (option.value(), option.label())));
        }
        Self { step, by_key, flow }
    }

    /// The first question after the gates.
    pub(super) fn entry(&self) -> &'a Id {
        self.step.questions[self.flow.entry].id()
    }

    fn is_always_asked(&self, output: &Output<'_>) -> bool {
        match output.question_indices[..] {
            [only] => self.flow.is_always_asked(only),
            ref copies => !self.flow.graph.reachable(|node| copies.binary_search(&node).is_ok())
                [self.flow.graph.end()],
        }
    }
}

/// Returns the new name of each old key that is still there.
pub(super) fn compare(
    old: &StepOutputs<'_>,
    new: &StepOutputs<'_>,
    log: &mut Log,
) -> HashMap<String, String> {
    let new_questions: HashMap<&Id, &Question> =
        new.step.questions.iter().map(|question| (question.id(), question)).collect();
    let mut added: BTreeSet<&String> =
        new.by_key.keys().filter(|key| !old.by_key.contains_key(*key)).collect();
    let mut kept = HashMap::new();
    for (key, before) in &old.by_key {
        let same_question = new_questions.get(old.step.questions[before.question_indices[0]].id());
        let renamed = || added.take(&same_question?.output_key().into_owned());
        let Some(new_key) = Some(key).filter(|key| new.by_key.contains_key(*key)).or_else(renamed)
        else {
            log.add(Impact::Breaking, format!("the output `{key}` was removed"));
            continue;
        };
        if new_key != key {
            log.add(Impact::Breaking, format!("the output `{key}` was renamed to `{new_key}`"));
        }
        let after = &new.by_key[new_key];
        compare_values(new_key, before, after, log);
        match (old.is_always_asked(before), new.is_always_asked(after)) {
            (true, false) => log
                .add(Impact::Breaking, format!("the output `{new_key}` is no longer always asked")),
            (false, true) => {
                log.add(Impact::Additive, format!("the output `{new_key}` is now always asked"))
            }
            _ => {}
        }
        kept.insert(key.clone(), new_key.clone());
    }
    for key in added {
        log.add(Impact::Additive, format!("the output `{key}` was added"));
    }
    kept
}

fn compare_values(key: &str, old: &Output<'_>, new: &Output<'_>, log: &mut Log) {
    if old.types != new.types {
        let [old, new] =
            [old, new].map(|output| Vec::from_iter(output.types.iter().copied()).join(" or "));
        return log.add(
            Impact::Breaking,
            format!("the answer type of `{key}` changed from {old} to {new}"),
        );
    }
    let mut added: Vec<_> =
        new.options.iter().filter(|(value, _)| !old.options.contains_key(*value)).collect();
    for (value, label) in old.options.iter().filter(|(value, _)| !new.options.contains_key(*value))
    {
        let change = match added.iter().position(|option| option.1 == label) {
            Some(index) => format!("was renamed to {:?}", added.remove(index).0),
            None => "was removed".into(),
        };
        log.add(Impact::Breaking, format!("the option {value:?} of `{key}` {change}"));
    }
    for (value, _) in added {
        log.add(Impact::Additive, format!("the option {value:?} of `{key}` was added"));
    }
}
