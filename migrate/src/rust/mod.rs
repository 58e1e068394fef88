//! A catalog as Rust source. `planner`, `derivable` and `option_lists` make a `plan`; the rest print it.

mod builder;
mod catalog;
mod choice;
mod conditions;
mod defaults;
mod derivable;
mod derived;
mod header;
mod module;
mod names;
mod option_lists;
mod pattern;
mod plan;
mod planner;
mod rustfmt;
mod text;
mod workflow;

use std::collections::BTreeMap;

use cuddler::Catalog;
use rayon::prelude::*;

pub(crate) use module::Files;
use module::Module;
pub(crate) use names::package_name;
use plan::{Home, Plan};

/// A library, and a binary that emits its catalog.
pub(crate) fn source(catalog: &Catalog) -> Files {
    let plan = Plan::of(catalog);
    let mut modules: BTreeMap<Home, Module<'_>> = BTreeMap::new();
    for choice in &plan.choices {
        choice::write(choice, Module::of(&mut modules, &plan, choice.home));
    }
    for step in &plan.steps {
        let module = Module::of(&mut modules, &plan, step.home);
        if step.is_derived { derived::write(step, module) } else { builder::write(step, module) }
    }
    for (index, workflow) in plan.workflows.iter().enumerate() {
        workflow::write(workflow, Module::of(&mut modules, &plan, Home::Workflow(index)));
    }
    let mut root = Module::new(&plan, Home::Root);
    modules.values().for_each(|module| root.declare(module));
    let built = catalog::write(catalog, &mut root);

    let mut files: Files =
        modules.into_values().chain([root]).flat_map(Module::into_files).collect();
    let library = package_name(catalog.id()).replace('-', "_");
    let main = include_str!("entry.txt").replace("@CATALOG@", &format!("{library}::{built}"));
    files.insert("src/main.rs".into(), main.into());
    let code = files.par_iter_mut().filter(|(path, _)| path.ends_with(".rs"));
    code.for_each(|(_, bytes)| *bytes = rustfmt::format(bytes).unwrap_or(std::mem::take(bytes)));
    files
}
