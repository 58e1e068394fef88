//! The questions of a stage, and where their answers lead.

use super::guards::{Answers, Facts, Guards};
use super::model::{Event, Rule, Stage, Task};
use crate::ids::Ids;
use crate::procedure::{Ask, Choice, Item, Name, Target, Ticks};

/// What comes next in a stage.
#[derive(Clone, Copy, PartialEq)]
enum Due {
    Task(usize),
    /// The question whether that task applies.
    Applies(usize),
    End,
}

/// The lists have an element for each task.
pub(super) struct Questions<'a> {
    guards: &'a Guards<'a>,
    /// What follows if the task is skipped. `None` unless a question asks whether it applies.
    skips: Vec<Option<Due>>,
    /// What follows each of its answers.
    answers: Vec<Vec<Due>>,
}

impl<'a> Questions<'a> {
    pub(super) fn of(guards: &'a Guards<'a>) -> Self {
        let mut is_in_doubt = vec![false; guards.tasks.len()];
        let next = |from: usize, known: &Facts, is_in_doubt: &mut [bool]| {
            let due = first_to_run(guards, from, known);
            if let Due::Applies(task) = due {
                is_in_doubt[task] = true;
            }
            due
        };
        next(0, &Facts::new(), &mut is_in_doubt);
        let mut questions = Self { guards, skips: Vec::new(), answers: Vec::new() };
        for task in 0..guards.tasks.len() {
            let mut skip = None;
            if is_in_doubt[task] {
                skip = Some(next(task + 1, &[(task, Answers::new())].into(), &mut is_in_doubt));
            }
            let (mut known, mut answers) = (guards.guards[task].facts.clone(), Vec::new());
            for answer in guards.all_answers(task) {
                known.insert(task, [answer].into());
                let ends = guards.endings[task].contains(&answer);
                answers.push(if ends {
                    Due::End
                } else {
                    next(task + 1, &known, &mut is_in_doubt)
                });
            }
            questions.skips.push(skip);
            questions.answers.push(answers);
        }
        questions
    }

    pub(super) fn asks_if_it_applies(&self, task: usize) -> bool {
        self.skips[task].is_some()
    }

    /// Adds the stage's questions, and returns the index of each task's. `applies` is the title of a
    /// first question, whose "no" ends the stage.
    pub(super) fn add(
        &self,
        stage: &Stage,
        applies: Option<String>,
        items: &mut Vec<Item>,
    ) -> Vec<usize> {
        if let Some(title) = applies {
            let ask = Ask::yes_no(title).named(Name::Exact("stage-applies".into()));
            items.push(Item::asking(stage.node.place.clone(), ask).when("no", Target::EndOfStep));
        }
        if self.guards.tasks.is_empty() {
            let ask = Ask::confirmation(format!("Is “{}” complete?", stage.title()));
            items.push(Item::asking(stage.node.place.clone(), ask));
        }
        let (mut indices, mut next) = (Vec::new(), items.len());
        for skip in &self.skips {
            next += usize::from(skip.is_some());
            indices.push(next);
            next += 1;
        }
        let target = |due| match due {
            Due::Task(task) => Target::Item(indices[task]),
            Due::Applies(task) => Target::Item(indices[task] - 1),
            Due::End => Target::EndOfStep,
        };
        for (position, task) in self.guards.tasks.iter().enumerate() {
            if let Some(skip) = self.skips[position] {
                let ask = Ask::yes_no(applies_title(task)).named(Name::Applies(indices[position]));
                items.push(Item::asking(task.node.place.clone(), ask).when("no", target(skip)));
            }
            let (options, answers) = (options(task), &self.answers[position]);
            let mut item = Item::at(task.node.place.clone());
            let usual = answers.last().copied().unwrap_or(Due::End);
            for (option, &due) in options.iter().zip(answers).filter(|(_, due)| **due != usual) {
                item = item.when(&option.value, target(due));
            }
            item.then = target(usual);
            item.ask =
                Some(Ask::one_of(title(task), options).named(Name::Words(task.node.name.clone())));
            items.push(item);
        }
        indices
    }
}

/// Passes over the tasks that `known` rules out. Where it does not tell, a question asks.
fn first_to_run(guards: &Guards, from: usize, known: &Facts) -> Due {
    for (position, guard) in guards.guards.iter().enumerate().skip(from) {
        let facts = || guard.facts.iter().map(|(task, needed)| (known.get(task), needed));
        if facts().any(|(known, needed)| known.is_some_and(|known| known.is_disjoint(needed))) {
            continue;
        }
        let is_met =
            facts().all(|(known, needed)| known.is_some_and(|known| known.is_subset(needed)));
        return if is_met && !guard.is_open { Due::Task(position) } else { Due::Applies(position) };
    }
    Due::End
}

pub(super) fn title(task: &Task) -> &str {
    if task.node.name.is_empty() { "Untitled task" } else { &task.node.name }
}

fn applies_title(task: &Task) -> String {
    let says_more = |rule: &&Rule| rule.events != [Event::InTurn] || !rule.expressions.is_empty();
    let skips = task.skip_if.as_ref().map(|condition| format!(" It is skipped if {condition}."));
    does_it_apply(title(task), task.node.entries.iter().filter(says_more))
        + &skips.unwrap_or_default()
}

/// The title of the question before a stage or a task.
pub(super) fn does_it_apply<'a>(title: &str, rules: impl IntoIterator<Item = &'a Rule>) -> String {
    let rules: Vec<&str> = rules.into_iter().map(|rule| rule.text.as_str()).collect();
    let starts = (!rules.is_empty()).then(|| format!(" It starts on: {}.", rules.join("; or ")));
    format!("Does “{title}” apply?{}", starts.unwrap_or_default())
}

fn options(task: &Task) -> Vec<Choice> {
    if task.choices.is_empty() {
        let ticks = if task.is_required { Ticks::Required } else { Ticks::Optional };
        return Choice::from_labels(ticks.labels().iter().copied());
    }
    let (mut values, mut options) = (Ids::default(), Vec::new());
    for choice in &task.choices {
        let value = values.claim_whole(&choice.label).to_string();
        options.push(Choice { value, label: choice.label.clone() });
    }
    options
}
