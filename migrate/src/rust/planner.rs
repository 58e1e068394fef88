//! Makes the plan: finds what is shared, and names it all.

use std::collections::HashMap;

use cuddler::__meaning::rules_to_allow;
use cuddler::Gate;
use cuddler::prelude::*;

use super::names::Names;
use super::plan::{Home, Plan, StepItem, WorkflowItem};
use super::{derivable, option_lists};

impl<'a> Plan<'a> {
    pub(super) fn of(catalog: &'a Catalog) -> Self {
        let mut plan = Self {
            workflows: Vec::new(),
            steps: Vec::new(),
            choices: Vec::new(),
            choice_indices: HashMap::new(),
            allowed: rules_to_allow(catalog),
        };

        let mut modules = Names::of_module();
        let mut namesakes: HashMap<(Id, String), Vec<usize>> = HashMap::new();
        for (index, workflow) in catalog.workflows().iter().enumerate() {
            let mut steps = Vec::new();
            for (step, gates) in without_gates(workflow) {
                let candidates =
                    namesakes.entry((step.id().clone(), step.title().into())).or_default();
                let is_same =
                    |other: &Step| other.instructions() == step.instructions() && *other == step;
                let known = candidates
                    .iter()
                    .copied()
                    .find(|&other| is_same(&plan.steps[other].step))
                    .unwrap_or(plan.steps.len());
                match plan.steps.get_mut(known) {
                    Some(item) => item.home = item.home.and(Home::Workflow(index)),
                    None => {
                        candidates.push(known);
                        plan.steps.push(StepItem {
                            is_derived: derivable::step(&step),
                            step,
                            home: Home::Workflow(index),
                            name: String::new(),
                        });
                    }
                }
                steps.push((known, gates));
            }
            plan.workflows.push(WorkflowItem {
                workflow,
                module: modules.lower(workflow.id(), "workflow"),
                type_name: None,
                steps,
            });
        }
        plan.choices = option_lists::collect(&plan.steps);
        plan.choice_indices =
            plan.choices.iter().map(|choice| choice.options.clone()).zip(0..).collect();
        plan.name_items();
        plan
    }

    /// Shared items are named first, and their names are kept free in every module.
    fn name_items(&mut self) {
        let mut shared = Names::of_module();
        let mut scopes: Vec<Option<Names>> = vec![None; self.workflows.len()];
        for is_shared in [true, false] {
            let mut name = |home: Home, claim: &dyn Fn(&mut Names) -> String| match home {
                Home::Workflow(index) if !is_shared => {
                    Some(claim(scopes[index].get_or_insert_with(|| shared.clone())))
                }
                Home::Shared if is_shared => Some(claim(&mut shared)),
                _ => None,
            };
            for item in &mut self.steps {
                let id = item.step.id();
                let claim = |names: &mut Names| {
                    if item.is_derived { names.upper(id, "Step") } else { names.lower(id, "step") }
                };
                item.name = name(item.home, &claim).unwrap_or(std::mem::take(&mut item.name));
            }
            for item in &mut self.choices {
                item.name = name(item.home, &|names| names.upper(&item.hint, "Choice"))
                    .unwrap_or(std::mem::take(&mut item.name));
            }
        }
        for (index, scope) in scopes.into_iter().enumerate() {
            let item = &self.workflows[index];
            let type_name = derivable::workflow(self, item).then(|| {
                scope.unwrap_or_else(|| shared.clone()).upper(item.workflow.id(), "Workflow")
            });
            self.workflows[index].type_name = type_name;
        }
    }
}

/// Each step less its gates, wherever `only_if` gives the very same ones back.
fn without_gates(workflow: &Workflow) -> Vec<(Step, Vec<Gate>)> {
    let strip = |step: &Step| {
        let gates = step
            .questions()
            .iter()
            .map_while(|question| Some((question.id(), question.gate()?.clone())));
        let (ids, gates): (Vec<&Id>, Vec<Gate>) = gates.unzip();
        let mut draft = Some(step).filter(|_| !gates.is_empty())?.clone().into_builder();
        ids.into_iter().try_for_each(|id| draft.remove_question(id).map(drop)).ok()?;
        Some((draft.build().ok()?, gates))
    };
    let whole = |step: &Step| (step.clone(), Vec::new());
    let stripped: Vec<_> =
        workflow.steps().iter().map(|step| strip(step).unwrap_or_else(|| whole(step))).collect();
    if stripped.iter().all(|(_, gates)| gates.is_empty()) {
        return stripped;
    }

    let mut draft = workflow.clone().into_builder().allow(Rule::BrokenGate).allow(Rule::BlankText);
    for (slot, (step, gates)) in draft.steps_mut().zip(&stripped) {
        let only_if = |step: cuddler::builder::StepBuilder, gate: &Gate| {
            step.only_if(gate.step().clone(), gate.question().clone(), gate.conditions().to_vec())
        };
        *slot = gates.iter().fold(step.clone().into_builder(), only_if);
    }
    let rebuilt = draft.build().ok();
    let is_faithful = |index: usize| {
        rebuilt.as_ref().is_some_and(|rebuilt| rebuilt.steps()[index] == workflow.steps()[index])
    };
    stripped
        .into_iter()
        .enumerate()
        .map(
            |(index, each)| if is_faithful(index) { each } else { whole(&workflow.steps()[index]) },
        )
        .collect()
}
