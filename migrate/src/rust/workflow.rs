//! A workflow, with a derive or with builders.

use cuddler::__meaning::Test;

use super::conditions::{self, Methods};
use super::header::{Body, Header, VALUE_DERIVES, children};
use super::module::Module;
use super::names;
use super::plan::{StepUse, WorkflowItem};
use super::text::{self, chain, literal};

pub(super) fn write(item: &WorkflowItem<'_>, module: &mut Module<'_>) {
    let header = Header::of_workflow(item.workflow);
    if let Some(name) = &item.type_name {
        let body = Body::Named(fields(&item.steps, module));
        let code =
            header.derived(&format!("Workflow, {VALUE_DERIVES}"), name, Vec::new(), body, module);
        return module.add(code);
    }
    module.import("cuddler::builder::WorkflowBuilder");
    let mut calls = header.calls(module);
    calls.extend(item.workflow.path().map(|path| format!("path({})", literal(path))));
    let steps = item.steps.iter().map(|step| step_argument(&item.steps, step, module));
    calls.extend(children("step", steps.collect()));
    let body =
        chain(&format!("Workflow::builder(id!(\"{}\"))", item.workflow.id()), &calls, "        ");
    let docs = format!("/// The workflow `{}`.\n", item.workflow.id());
    module.add(format!("{docs}pub fn workflow() -> WorkflowBuilder {{\n    {body}\n}}\n"));
}

fn fields<'a>(steps: &[StepUse], module: &mut Module<'a>) -> String {
    let plan = module.plan;
    let name = |test: &Test, _: &mut Module<'a>| {
        let read = plan.read_in(steps, test)?;
        Some((format!("{}.{}", names::field(read.step.id()), names::field(&test.question)), read))
    };
    let (mut code, mut may_have_stopped) = (String::new(), false);
    for StepUse { item, only_if, stop_if } in steps {
        let mut settings = Vec::new();
        if !only_if.is_empty() {
            settings.push(format!("only_if({})", conditions::attribute(only_if, module, &name)));
        }
        for reason in stop_if {
            let parts = reason.clone().into_parts();
            settings.push(format!("stop_if({})", conditions::attribute(&parts, module, &name)));
        }
        let step = &plan.steps[*item];
        let mut ty = module.refer(&step.name, step.home);
        if may_have_stopped || !only_if.is_empty() {
            ty = format!("Option<{ty}>");
        }
        code += &format!(
            "    /// The answers of the step `{}`.\n{}    pub {}: {ty},\n",
            step.id(),
            text::settings(&settings, "    "),
            names::field(step.id())
        );
        may_have_stopped |= !stop_if.is_empty();
    }
    code
}

fn step_argument(
    steps: &[StepUse],
    step: &StepUse,
    module: &mut Module<'_>,
) -> (String, &'static str) {
    const ONLY_IF: Methods = Methods { plain: "only_if", names_step: true, general: "only_when" };
    const STOP_IF: Methods = Methods { plain: "stop_if", names_step: false, general: "stop_when" };
    let plan = module.plan;
    let item = &plan.steps[step.item];
    let name = module.refer(&item.name, item.home);
    let (mut code, to_builder) = if item.is_derived {
        (format!("{name}::step()"), ".into_builder()")
    } else {
        (format!("{name}()"), "")
    };
    if step.only_if.is_empty() && step.stop_if.is_empty() {
        return (code, to_builder);
    }
    code += to_builder;
    let read =
        |test: &Test| if test.step.is_some() { plan.read_in(steps, test) } else { item.read(test) };
    for condition in &step.only_if {
        code += &format!(".{}", conditions::call(&ONLY_IF, condition, module, &read));
    }
    for mut reason in step.stop_if.iter().cloned() {
        for test in reason.tests_mut() {
            test.step.take_if(|id| id == item.id());
        }
        code += &format!(".{}", conditions::call(&STOP_IF, &reason, module, &read));
    }
    (code, "")
}
