//! Workflows and the catalog, with derives or with builders.

use cuddler::Gate;
use cuddler::prelude::*;

use super::builder::{self, LONGEST_CHAIN, chain};
use super::derived::{self, heading};
use super::module::Module;
use super::names::{self, Names};
use super::plan::{Plan, StepItem, WorkflowItem};
use super::text::{self, literal};

/// What a workflow and a catalog both have.
struct Header<'a> {
    id: &'a Id,
    name: &'a str,
    description: &'a str,
    version: Version,
}

impl<'a> Header<'a> {
    fn of_workflow(workflow: &'a Workflow) -> Self {
        Self {
            id: workflow.id(),
            name: workflow.name(),
            description: workflow.description(),
            version: workflow.version(),
        }
    }

    fn can_derive(&self) -> bool {
        !self.version.is_integer()
            && !text::is_verbatim(self.name)
            && !text::is_verbatim(self.description)
    }

    /// A derived tuple struct. `extras` are further settings.
    fn derived(
        &self,
        derive: &str,
        declaration: (&str, &str),
        extras: Vec<String>,
        fields: &[String],
        module: &mut Module<'_>,
    ) -> String {
        let ((visibility, name), id) = (declaration, self.id.as_str());
        let mut settings =
            Vec::from_iter((!names::implies(name, id)).then(|| format!("id = \"{id}\"")));
        settings.push(format!("version = \"{}\"", self.version));
        let docs = heading(
            module,
            &mut settings,
            id,
            ("name", self.name),
            Some(("description", self.description)),
        );
        settings.extend(extras);
        let fields: String = fields.iter().map(|field| format!("    {field},\n")).collect();
        format!(
            "{docs}#[derive({derive})]\n{}{visibility}struct {name}(\n{fields});\n",
            text::settings(&settings, "")
        )
    }

    fn calls(&self, module: &mut Module<'_>) -> Vec<String> {
        let version = match self.version {
            integer if integer.is_integer() => {
                format!("Version::integer({integer}_u64.try_into().expect(\"not zero\"))")
            }
            version => format!("version!(\"{version}\")"),
        };
        let description = module.prose(&format!("{}.description", self.id), self.description);
        vec![
            format!("name({})", module.text(self.name)),
            format!("description({description})"),
            format!("version({version})"),
        ]
    }
}

/// A call for each child, or one call for all if there are many. Each comes as an expression, and
/// what turns that into a builder.
fn children(method: &str, children: Vec<(String, &str)>) -> Vec<String> {
    if children.len() <= LONGEST_CHAIN {
        return children.iter().map(|(child, _)| format!("{method}({child})")).collect();
    }
    let all: String = children
        .iter()
        .map(|(child, to_builder)| format!("\n            {child}{to_builder},"))
        .collect();
    vec![format!("{method}s([{all}\n        ])")]
}

/// The step and the question that a gate names.
fn source<'a>(
    plan: &'a Plan<'_>,
    workflow: &WorkflowItem<'_>,
    gate: &Gate,
) -> Option<(&'a StepItem, &'a Question)> {
    let item = workflow
        .steps
        .iter()
        .map(|(index, _)| &plan.steps[*index])
        .find(|item| item.step.id() == gate.step())?;
    Some((item, item.step.question(gate.question())?))
}

pub(super) fn can_derive_workflow(plan: &Plan<'_>, item: &WorkflowItem<'_>) -> bool {
    let can_say = |gate: &Gate| {
        source(plan, item, gate).is_some_and(|(_, question)| {
            gate.conditions().iter().all(|each| derived::has_pattern(question, each))
        })
    };
    plan.allowed.is_empty()
        && item.workflow.path().is_none()
        && Header::of_workflow(item.workflow).can_derive()
        && item
            .steps
            .iter()
            .all(|(index, gates)| plan.steps[*index].is_derived && gates.iter().all(can_say))
}

pub(super) fn write_workflow(item: &WorkflowItem<'_>, module: &mut Module<'_>) {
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
    let body = chain(&format!("Workflow::builder(id!(\"{}\"))", header.id), &calls, "        ");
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
        gates.iter().filter_map(|gate| Some((gate, source(module.plan, workflow, gate)?)))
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
        let question = source(module.plan, workflow, gate).map(|(_, question)| question);
        let conditions = builder::any_of(question, &Vec::from_iter(gate.conditions()), module);
        code += &format!(
            ".only_if(id!(\"{}\"), id!(\"{}\"), {conditions})",
            gate.step(),
            gate.question()
        );
    }
    (code, "")
}

pub(super) fn write_catalog(catalog: &Catalog, module: &mut Module<'_>) {
    let plan = module.plan;
    let header = Header {
        id: catalog.id(),
        name: catalog.name(),
        description: catalog.description(),
        version: catalog.version(),
    };
    let provenance = [
        ("source_repository", catalog.source_repository()),
        ("exported_at", catalog.exported_at()),
        ("source_plugin", catalog.source_plugin()),
    ];
    let provenance: Vec<(&str, String)> =
        provenance.into_iter().filter_map(|(key, text)| Some((key, module.text(text?)))).collect();
    let file_name = |adjunct: &Adjunct| Adjunct::new(adjunct.kind(), "").path().to_owned();
    let adjuncts: Vec<(&Adjunct, String)> = (catalog.adjuncts().iter())
        .map(|adjunct| {
            (
                adjunct,
                format!(
                    "include_str!({})",
                    module.file(&file_name(adjunct), adjunct.json().as_bytes())
                ),
            )
        })
        .collect();

    let types: Option<Vec<String>> = plan
        .workflows
        .iter()
        .map(|item| Some(format!("{}::{}", item.module, item.type_name.as_ref()?)))
        .collect();
    let is_usual = catalog.adjuncts().iter().all(|each| each.path() == file_name(each))
        && !catalog.source_plugin().is_some_and(text::is_verbatim);
    let (definition, expression) = if let Some(types) =
        types.filter(|_| is_usual && header.can_derive())
    {
        let adjuncts = adjuncts.into_iter().map(|(each, json)| {
            format!("{} = {json}", file_name(each).replace(".json", "").replace('.', "_"))
        });
        let extras = provenance
            .iter()
            .map(|(key, value)| format!("{key} = {value}"))
            .chain(adjuncts)
            .collect();
        let name = Names::of_module().upper(catalog.id(), "Procedures");
        (
            header.derived("Catalog", ("", &name), extras, &types, module),
            format!("{name}::catalog()"),
        )
    } else {
        let mut calls = header.calls(module);
        calls.extend(provenance.iter().map(|(key, value)| format!("{key}({value})")));
        for (adjunct, json) in adjuncts {
            let path = if adjunct.path() == file_name(adjunct) {
                String::new()
            } else {
                format!(".with_path({})", literal(adjunct.path()))
            };
            calls.push(format!(
                "adjunct(Adjunct::new(AdjunctKind::{:?}, {json}){path})",
                adjunct.kind()
            ));
        }
        let argument = |item: &WorkflowItem<'_>| match &item.type_name {
            Some(name) => (format!("{}::{name}::workflow()", item.module), ".into_builder()"),
            None => (format!("{}::workflow()", item.module), ""),
        };
        calls.extend(children("workflow", plan.workflows.iter().map(argument).collect()));
        calls.extend(plan.allowed.iter().map(|rule| format!("allow(Rule::{rule:?})")));
        calls.push("build()".into());
        let body = chain(&format!("Catalog::builder(id!(\"{}\"))", header.id), &calls, "        ");
        (
            format!("fn catalog() -> Result<Catalog, cuddler::Error> {{\n    {body}\n}}\n"),
            "catalog()?".into(),
        )
    };
    module.add(definition);
    module.add(include_str!("entry.txt").replace("@CATALOG@", &expression));
}
