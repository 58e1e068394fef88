//! What steps, workflows and the catalog are all written with.

use cuddler::prelude::*;

use super::module::Module;
use super::names;
use super::text::{self, LONGEST_CHAIN, literal};

/// What a struct of answers derives as well, so that a service can log, keep and compare it.
pub(super) const VALUE_DERIVES: &str = "Debug, Clone, PartialEq";

/// What a workflow and a catalog both have.
pub(super) struct Header<'a> {
    id: &'a Id,
    name: &'a str,
    description: &'a str,
    version: Version,
}

/// The fields of a derived struct.
pub(super) enum Body<'a> {
    /// As lines of code.
    Named(String),
    Types(&'a [String]),
}

impl<'a> Header<'a> {
    pub(super) fn of_catalog(catalog: &'a Catalog) -> Self {
        Self {
            id: catalog.id(),
            name: catalog.name(),
            description: catalog.description(),
            version: catalog.version(),
        }
    }

    pub(super) fn of_workflow(workflow: &'a Workflow) -> Self {
        Self {
            id: workflow.id(),
            name: workflow.name(),
            description: workflow.description(),
            version: workflow.version(),
        }
    }

    /// A derived struct. `derive` lists its derives, and `extras` are further settings.
    pub(super) fn derived(
        &self,
        derive: &str,
        name: &str,
        extras: Vec<String>,
        body: Body<'_>,
        module: &mut Module<'_>,
    ) -> String {
        let id = self.id.as_str();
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
        let body = match body {
            Body::Named(fields) => format!(" {{\n{fields}}}"),
            Body::Types(types) => {
                format!("(\n{});", String::from_iter(types.iter().map(|ty| format!("    {ty},\n"))))
            }
        };
        format!(
            "{docs}#[derive({derive})]\n{}pub struct {name}{body}\n",
            text::settings(&settings, "")
        )
    }

    pub(super) fn calls(&self, module: &mut Module<'_>) -> Vec<String> {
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
pub(super) fn children(method: &str, children: Vec<(String, &str)>) -> Vec<String> {
    if children.len() <= LONGEST_CHAIN {
        return children.iter().map(|(child, _)| format!("{method}({child})")).collect();
    }
    let all: String = children
        .iter()
        .map(|(child, to_builder)| format!("\n            {child}{to_builder},"))
        .collect();
    vec![format!("{method}s([{all}\n        ])")]
}

/// The doc comment for a title and what follows it. What does not fit one goes into `settings`.
pub(super) fn heading(
    module: &mut Module<'_>,
    settings: &mut Vec<String>,
    id: &str,
    (key, title): (&str, &str),
    rest: Option<(&str, &str)>,
) -> String {
    let mut docs = Vec::new();
    if text::fits_paragraph(title) {
        docs.push(title);
    } else {
        settings.push(format!("{key} = {}", literal(title)));
    }
    match rest {
        Some((_, text)) if !docs.is_empty() && text::fits_docs(text) => docs.push(text),
        Some((key, text)) => {
            settings.push(format!("{key} = {}", module.prose(&format!("{id}.{key}"), text)))
        }
        None => {}
    }
    if docs.is_empty() { format!("/// `{id}`\n") } else { text::docs(&docs.join("\n\n"), "") }
}
