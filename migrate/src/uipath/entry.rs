//! The order of the stages, and when each one runs.

use super::guards::{Answers, Guards};
use super::model::{Case, Event, Names, Rule, Stage};
use super::order::{Constraints, execution_order};

#[derive(Clone, PartialEq)]
pub(super) enum Entry {
    Always,
    /// Only after one of these answers in an earlier stage.
    Answer {
        stage: usize,
        task: usize,
        answers: Answers,
    },
    /// A person has to tell.
    Asked,
}

/// Everything is indexed like the case's stages.
pub(super) struct Schedule {
    pub(super) order: Vec<usize>,
    pub(super) positions: Vec<usize>,
    pub(super) names: Names,
    /// The entry conditions of each stage; failing those, the exits and edges that lead to it.
    pub(super) rules: Vec<Vec<Rule>>,
    pub(super) leaders: Vec<Vec<usize>>,
    pub(super) entries: Vec<Entry>,
}

impl Schedule {
    pub(super) fn of(case: &Case, flows: &[Guards]) -> Self {
        let names = Names::of(case.stages.iter().map(|stage| &stage.node));
        let mut handovers = vec![Vec::new(); case.stages.len()];
        for Stage { node, exits, .. } in &case.stages {
            for exit in exits {
                let Some(target) = exit.exit_to.as_ref().and_then(|id| names.find(id)) else {
                    continue;
                };
                let mut rule = exit.clone();
                rule.text = format!("“{}” ends with {}", node.name, exit.text);
                rule.events.retain(|event| *event == Event::Outside);
                rule.events.extend(
                    (exits.len() > 1 && exit.expressions.is_empty()).then_some(Event::Outside),
                );
                rule.events.push(Event::StageExited(node.id.clone()));
                handovers[target].push(rule);
            }
        }
        let (mut rules, mut constraints) = (Vec::new(), Vec::new());
        for (stage, handovers) in case.stages.iter().zip(&handovers) {
            let sources = [&stage.node.entries, handovers, &stage.edges];
            let all = || sources.into_iter().flatten();
            constraints.push(Constraints {
                after: all().flat_map(Rule::stages).filter_map(|name| names.find(name)).collect(),
                is_start: all().any(|rule| rule.events == [Event::CaseEntered]),
                is_aside: stage.is_secondary,
            });
            rules.push(
                sources.into_iter().find(|rules| !rules.is_empty()).cloned().unwrap_or_default(),
            );
        }
        // Where stages follow one another, such a link outranks starting with the case.
        for (constraints, stage) in constraints.iter_mut().zip(&case.stages) {
            let has_edge_from_stage = stage.edges.iter().any(|edge| edge.stages().next().is_some());
            constraints.is_start &= !has_edge_from_stage
                || stage.edges.iter().any(|edge| edge.events == [Event::CaseEntered]);
        }
        let order = execution_order(&constraints);
        let mut positions = vec![0; order.len()];
        order.iter().enumerate().for_each(|(position, stage)| positions[*stage] = position);
        let leaders = constraints.into_iter().map(|constraints| constraints.after).collect();
        let entries = vec![Entry::Asked; order.len()];
        let mut schedule = Self { order: order.clone(), positions, names, rules, leaders, entries };
        for stage in order {
            schedule.entries[stage] = schedule.entry(case, flows, stage);
        }
        schedule
    }

    /// Whether the rule enters `stage` again, from itself or a later one.
    pub(super) fn leads_back(&self, rule: &Rule, stage: usize) -> bool {
        let mut leaders = rule.stages().filter_map(|name| self.names.find(name));
        leaders.any(|leader| self.positions[leader] >= self.positions[stage])
    }

    fn entry(&self, case: &Case, flows: &[Guards], stage: usize) -> Entry {
        let forward = self.rules[stage].iter().filter(|rule| !self.leads_back(rule, stage));
        let entry = forward
            .map(|rule| self.by_rule(case, flows, rule).unwrap_or(Entry::Asked))
            .reduce(either);
        let is_plain = self.rules[stage].is_empty() && !case.stages[stage].is_secondary;
        entry.unwrap_or(if is_plain { Entry::Always } else { Entry::Asked })
    }

    fn by_rule(&self, case: &Case, flows: &[Guards], rule: &Rule) -> Option<Entry> {
        let mut leaders = Vec::new();
        let mut may_end_early = false;
        for event in &rule.events {
            match event {
                Event::CaseEntered | Event::InTurn => {}
                Event::StageExited(name) => leaders.push(self.names.find(name)?),
                Event::StageCompleted(name) => {
                    let leader = self.names.find(name)?;
                    may_end_early |= case.stages[leader].exits.iter().any(|exit| !exit.completes);
                    leaders.push(leader);
                }
                Event::TaskCompleted(_) | Event::Outside => return None,
            }
        }
        if rule.expressions.is_empty() {
            let mut inherited = leaders
                .iter()
                .map(|leader| &self.entries[*leader])
                .filter(|entry| **entry != Entry::Always);
            let first = inherited.next().unwrap_or(&Entry::Always);
            return (!may_end_early && inherited.all(|other| other == first))
                .then(|| first.clone());
        }
        let [stage] = leaders[..] else { return None };
        let (task, answers) = flows[stage].decider(&rule.expressions)?;
        (flows[stage].guards[task].is_always() && !answers.is_empty()).then_some(Entry::Answer {
            stage,
            task,
            answers,
        })
    }
}

fn either(one: Entry, other: Entry) -> Entry {
    match (one, other) {
        (Entry::Always, _) | (_, Entry::Always) => Entry::Always,
        (
            Entry::Answer { stage, task, answers },
            Entry::Answer { stage: s, task: t, answers: more },
        ) if (stage, task) == (s, t) => Entry::Answer { stage, task, answers: &answers | &more },
        _ => Entry::Asked,
    }
}
