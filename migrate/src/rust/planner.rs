//! Makes the plan: finds what is shared, and names it all.

use std::collections::{BTreeSet, HashMap};

use cuddler::__meaning::{StepSource, rules_to_allow, source};
use cuddler::prelude::*;

use super::names::Names;
use super::plan::{Home, Plan, StepItem, StepUse, WorkflowItem};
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
            let (mut steps, mut earlier) = (Vec::new(), HashMap::new());
            for mut source in source(workflow) {
                let only_if = std::mem::take(&mut source.only_if);
                let stop_if = std::mem::take(&mut source.stop_if);
                let (id, title) = (source.step.id().clone(), source.step.title().into());
                let (needs, candidates) = (needs(&source, &earlier), namesakes.entry((id.clone(), title)).or_default());
                let item = plan.share(source, needs, Home::Workflow(index), candidates);
                earlier.insert(id, item);
                steps.push(StepUse { item, only_if, stop_if });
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

    /// Returns the index of the item for this step, which is one of the `candidates` if it can be.
    fn share(&mut self, source: StepSource, needs: BTreeSet<usize>, home: Home, candidates: &mut Vec<usize>) -> usize {
        for &index in &*candidates {
            let item = &mut self.steps[index];
            let (known, step) = (&item.source.step, &source.step);
            if item.needs == needs && known.instructions() == step.instructions() && known == step {
                item.home = item.home.and(home);
                return index;
            }
        }
        let mut item = StepItem { source, needs, home, is_derived: false, name: String::new() };
        item.is_derived = derivable::step(self, &item);
        candidates.push(self.steps.len());
        self.steps.push(item);
        self.steps.len() - 1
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
                let id = item.source.step.id();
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

/// `earlier` has the item of each step before this one.
fn needs(source: &StepSource, earlier: &HashMap<Id, usize>) -> BTreeSet<usize> {
    let mut needs = BTreeSet::new();
    for condition in source.fields.iter().flat_map(|field| &field.only_if) {
        for test in condition.tests() {
            needs.extend(test.step.as_ref().and_then(|id| earlier.get(id)));
        }
    }
    needs
}
