//! The catalog, with a derive or with builders.

use cuddler::prelude::*;

use super::derivable;
use super::header::{Body, Header, children};
use super::module::Module;
use super::names::Names;
use super::plan::WorkflowItem;
use super::text::{self, chain, literal};

/// Returns the expression that gives the catalog.
pub(super) fn write(catalog: &Catalog, module: &mut Module<'_>) -> String {
    let plan = module.plan;
    let header = Header::of_catalog(catalog);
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
        && !catalog.source_plugin().is_some_and(text::is_verbatim)
        && derivable::header(catalog.name(), catalog.description(), catalog.version());
    let (definition, expression) = if let Some(types) = types.filter(|_| is_usual) {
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
            header.derived("Catalog", &name, extras, Body::Types(&types), module),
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
        let body =
            chain(&format!("Catalog::builder(id!(\"{}\"))", catalog.id()), &calls, "        ");
        (
            format!(
                "/// Builds the catalog.\npub fn catalog() -> Result<Catalog, cuddler::Error> {{\n    {body}\n}}\n"
            ),
            "catalog()?".into(),
        )
    };
    module.add(definition);
    expression
}
