//! A workflow, with a derive or with builders.

use cuddler::Gate;

use super::header::{Header, children};
use super::module::Module;
use super::plan::{StepItem, WorkflowItem};
use super::text::{chain, literal};
use super::{builder, derived, names};

pub(super) fn write(item: &WorkflowItem<'_>, module: &mut Module<'_>) {
    let (plan, header) = (module.plan, Header::of_workflow(item.workflow));
    if let Some(name) = &item.type_name {
        let fields: Vec<String> = item
            .steps
            .iter()
            .map(|(index, gates)| derived_field(item, &plan.steps[*index], gates, module))
            .collect();
        let code = header.derived("Workflow", ("pub ", name), Vec::new(), &fields, module);
        return module.add(code);
    }
    module.import("cuddler::builder::WorkflowBuilder");
    let mut calls = header.calls(module);
    calls.extend(item.workflow.path().map(|path| format!("path({})", literal(path))));
    calls.extend(children(
        "step",
        item.steps
            .iter()
            .map(|(index, gates)| step_argument(item, &plan.steps[*index], gates, module))
            .collect(),
    ));
    let body =
        chain(&format!("Workflow::builder(id!(\"{}\"))", item.workflow.id()), &calls, "        ");
    module.add(format!("pub fn workflow() -> WorkflowBuilder {{\n    {body}\n}}\n"));
}

fn derived_field(
    workflow: &WorkflowItem<'_>,
    step: &StepItem,
    gates: &[Gate],
    module: &mut Module<'_>,
) -> String {
    let mut code = String::new();
    for (gate, (earlier, question)) in
        gates.iter().filter_map(|gate| Some((gate, module.plan.source(workflow, gate)?)))
    {
        let patterns: Vec<String> =
            gate.conditions().iter().map(|each| derived::pattern(question, each, module)).collect();
        code += &format!(
            "#[cuddler(only_if({}::{} = {}))]\n    ",
            earlier.name,
            names::field(question.id()),
            patterns.join(" | ")
        );
    }
    code + &module.refer(&step.name, step.home)
}

fn step_argument(
    workflow: &WorkflowItem<'_>,
    step: &StepItem,
    gates: &[Gate],
    module: &mut Module<'_>,
) -> (String, &'static str) {
    let name = module.refer(&step.name, step.home);
    let (mut code, to_builder) = if step.is_derived {
        (format!("{name}::step()"), ".into_builder()")
    } else {
        (format!("{name}()"), "")
    };
    if gates.is_empty() {
        return (code, to_builder);
    }
    code += to_builder;
    for gate in gates {
        let question = module.plan.source(workflow, gate).map(|(_, question)| question);
        let conditions = builder::any_of(question, &Vec::from_iter(gate.conditions()), module);
        code += &format!(
            ".only_if(id!(\"{}\"), id!(\"{}\"), {conditions})",
            gate.step(),
            gate.question()
        );
    }
    (code, "")
}
