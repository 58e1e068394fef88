//! When each task of a stage runs, in terms of the answers before it.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::expression::Expression;
use super::model::{Event, Names, Rule, Stage, Task};
use super::order::{Constraints, execution_order};

/// Indices into a task's choices. A task without any has the one answer 0.
pub(super) type Answers = BTreeSet<usize>;
/// Tasks, by position, that were asked and got one of these answers.
pub(super) type Facts = BTreeMap<usize, Answers>;

/// Keeps long chains of conditions linear in size.
const MAX_FACTS: usize = 16;

#[derive(Default, Clone)]
pub(super) struct Guard {
    pub(super) facts: Facts,
    /// There is more to it, which only a person can tell.
    pub(super) is_open: bool,
}

impl Guard {
    pub(super) fn is_always(&self) -> bool {
        self.facts.is_empty() && !self.is_open
    }

    fn require(&mut self, task: usize, answers: &Answers) {
        let known = self.facts.entry(task).or_insert_with(|| answers.clone());
        known.retain(|answer| answers.contains(answer));
    }
}

/// The tasks of a stage in the order in which they run.
pub(super) struct Guards<'a> {
    pub(super) tasks: Vec<&'a Task>,
    pub(super) guards: Vec<Guard>,
    /// For each task, the answers that end the stage.
    pub(super) endings: Vec<Answers>,
    /// For each exit of the stage, whether `endings` says it.
    pub(super) routed_exits: Vec<bool>,
    pub(super) names: Names,
    /// The last task so far to write each variable.
    pub(super) writers: HashMap<&'a str, usize>,
}

impl<'a> Guards<'a> {
    pub(super) fn of(stage: &'a Stage) -> Self {
        let names = Names::of(stage.tasks.iter().map(|task| &task.node));
        let constraints = stage.tasks.iter().map(|task| Constraints {
            after: task
                .node
                .entries
                .iter()
                .flat_map(Rule::tasks)
                .filter_map(|name| names.find(name))
                .collect(),
            ..Constraints::default()
        });
        let order = execution_order(&constraints.collect::<Vec<_>>());
        let tasks: Vec<&Task> = order.into_iter().map(|index| &stage.tasks[index]).collect();
        let mut flow = Self {
            names: Names::of(tasks.iter().map(|task| &task.node)),
            endings: vec![Answers::new(); tasks.len()],
            tasks: tasks.clone(),
            guards: Vec::new(),
            routed_exits: Vec::new(),
            writers: HashMap::new(),
        };
        for (position, task) in tasks.into_iter().enumerate() {
            flow.guards.push(flow.guard(task));
            flow.writers.extend(task.writes.iter().map(|variable| (variable.as_str(), position)));
        }
        flow.routed_exits =
            stage.exits.iter().map(|exit| flow.add_ending(exit).is_some()).collect();
        flow
    }

    pub(super) fn all_answers(&self, task: usize) -> Answers {
        (0..self.tasks[task].choices.len().max(1)).collect()
    }

    /// The one task whose answer settles these expressions, and the answers that meet them.
    pub(super) fn decider(&self, expressions: &[String]) -> Option<(usize, Answers)> {
        let expression = Expression::parse(expressions)?;
        let variables = expression.variables();
        let task = self.writers.get(variables.first()?)?;
        let is_alone = variables.iter().all(|variable| self.writers.get(variable) == Some(task));
        Some((*task, meeting(self.tasks[*task], &expression).filter(|_| is_alone)?))
    }

    fn guard(&self, task: &Task) -> Guard {
        let open = Guard { is_open: true, ..Guard::default() };
        let alternatives: Vec<Guard> =
            task.node.entries.iter().map(|rule| self.entry(rule)).collect();
        let mut guard = match &alternatives[..] {
            [only] => only.clone(),
            all if all.is_empty() || all.iter().any(Guard::is_always) => Guard::default(),
            all => either(all).unwrap_or(open.clone()),
        };
        if let Some(skip_if) = &task.skip_if {
            match self.asked_decider(std::slice::from_ref(skip_if), &guard) {
                Some((decider, skipping)) => {
                    guard.require(decider, &(&self.all_answers(decider) - &skipping))
                }
                None => guard.is_open = true,
            }
        }
        let is_sayable =
            guard.facts.len() <= MAX_FACTS && !guard.facts.values().any(Answers::is_empty);
        if is_sayable { guard } else { open }
    }

    fn entry(&self, rule: &Rule) -> Guard {
        let mut guard = Guard::default();
        for event in rule.events.iter().filter(|event| **event != Event::InTurn) {
            let earlier = match event {
                Event::TaskCompleted(name) => self.names.find(name),
                _ => None,
            };
            match earlier.and_then(|task| Some((task, self.guards.get(task)?))) {
                Some((task, inherited)) => {
                    inherited
                        .facts
                        .iter()
                        .for_each(|(task, answers)| guard.require(*task, answers));
                    if inherited.is_open {
                        guard.require(task, &self.all_answers(task));
                    }
                }
                None => guard.is_open = true,
            }
        }
        if !rule.expressions.is_empty() {
            match self.asked_decider(&rule.expressions, &guard) {
                Some((task, answers)) => guard.require(task, &answers),
                None => guard.is_open = true,
            }
        }
        guard
    }

    /// A task that may have been skipped settles nothing: the variable would hold an older value.
    fn asked_decider(&self, expressions: &[String], given: &Guard) -> Option<(usize, Answers)> {
        self.decider(expressions).filter(|(task, _)| {
            let own = &self.guards[*task];
            let follows = |(task, answers): (&usize, &Answers)| {
                given.facts.get(task).is_some_and(|known| known.is_subset(answers))
            };
            given.facts.contains_key(task) || !own.is_open && own.facts.iter().all(follows)
        })
    }

    fn add_ending(&mut self, exit: &Rule) -> Option<()> {
        let [Event::TaskCompleted(name)] = &exit.events[..] else { return None };
        let task = self.names.find(name)?;
        let answers = meeting(self.tasks[task], &Expression::parse(&exit.expressions)?)?;
        let ending = &answers | &self.endings[task];
        // No later task may be cut off for good.
        let is_needed =
            |guard: &Guard| guard.facts.get(&task).is_some_and(|needed| needed.is_subset(&ending));
        let cuts_off = ending == self.all_answers(task) || self.guards.iter().any(is_needed);
        (!cuts_off).then(|| self.endings[task] = ending)
    }
}

/// Alternatives that all test the answer of one task.
fn either(alternatives: &[Guard]) -> Option<Guard> {
    let task = *alternatives.first()?.facts.keys().next()?;
    let mut answers = Answers::new();
    for guard in alternatives {
        answers
            .extend(guard.facts.get(&task).filter(|_| !guard.is_open && guard.facts.len() == 1)?);
    }
    Some(Guard { facts: [(task, answers)].into(), is_open: false })
}

fn meeting(task: &Task, expression: &Expression) -> Option<Answers> {
    let mut answers = Answers::new();
    for (index, choice) in task.choices.iter().enumerate() {
        answers.extend(expression.holds(&choice.sets)?.then_some(index));
    }
    (!task.choices.is_empty()).then_some(answers)
}
