//! One catalog: its manifest, and everything that it refers to. Each file is read once.

mod adjuncts;
pub(super) mod origins;
mod steps;
mod walk;

use std::collections::HashMap;
use std::path::Path;

use cuddler_rules::json::{Document, Node};
use cuddler_rules::path::FileKind;

use super::file::File;
use super::outline::{self, Listed};
use super::run::{Found, Run};
use super::store::Store;
use crate::files::shown;
use crate::source::Source;
use crate::wire::view::{CatalogManifest, WorkflowManifest, WorkflowReference};
use crate::{Diagnostic, Error, Origin, Rule};
use walk::{Checked, Missing, Walk, require_same_id, source};

pub(super) fn check_package(run: &Run<'_>, path: &Path) -> Result<Checked, Error> {
    Ok(match Store::package(path)? {
        Ok(store) => check(run, &store),
        Err(cause) => Checked {
            found: Found { diagnostics: vec![unreadable_package(path, &cause)], files: 1 },
            ..Checked::default()
        },
    })
}

pub(super) fn unreadable_package(path: &Path, cause: &str) -> Diagnostic {
    let origin = Origin::whole_file(shown(path));
    let fault = Diagnostic::new(
        Rule::SchemaViolation,
        origin,
        format!("this package cannot be read: {cause}"),
    );
    fault.with_help("make the package again").with_code("invalid-package")
}

pub(super) fn check(run: &Run<'_>, store: &Store) -> Checked {
    let name = FileKind::Catalog.file_name();
    let mut walk = Walk { run, store, checked: Checked::default(), is_whole: true };
    walk.checked.referenced.insert(name.into());
    match source(store, name) {
        Ok(source) => {
            if let Some(document) = walk.checked.found.parse(&source) {
                walk.catalog(&source, &document);
            }
        }
        Err(Missing { cause, .. }) => {
            let fault = Diagnostic::new(
                Rule::SchemaViolation,
                Origin::whole_file(store.shown(name)),
                format!("`{name}` {cause}"),
            );
            walk.checked.found.diagnostics.push(
                fault
                    .with_help("a catalog has its manifest at its root")
                    .with_code("missing-manifest"),
            );
        }
    }
    walk.checked
}

/// The text of a workflow's manifest, and the references that lead to it.
struct Referenced<'a> {
    source: Source,
    path: Node<'a>,
    references: Vec<WorkflowReference<'a>>,
}

impl Walk<'_> {
    fn catalog(&mut self, source: &Source, document: &Document<'_>) {
        let mut file = File::validate(self.run, source, document, Some(FileKind::Catalog));
        let header = CatalogManifest(file.root).header();
        self.checked.identity =
            header.id().and_then(Node::as_str).map(String::from).zip(header.release());

        let mut below = Found::default();
        self.adjuncts(&mut file, &mut below);
        let referenced = self.open_workflows(&mut file);
        let documents: Vec<_> = referenced.iter().map(|each| below.parse(&each.source)).collect();
        let mut workflows = Vec::new();
        for (Referenced { source, path, references }, document) in referenced.iter().zip(&documents)
        {
            let Some(document) = document else {
                self.is_whole = false;
                continue;
            };
            let workflow = File::validate(self.run, source, document, Some(FileKind::Workflow));
            let manifest = WorkflowManifest(workflow.root);
            self.is_whole &= manifest.steps().next().is_some();
            if let Some(id) = workflow.sound_text(manifest.header().id()) {
                for reference in references {
                    let rule = Rule::WorkflowIdMismatch;
                    require_same_id(&mut file, reference.id(), rule, &id, || workflow.path.into());
                }
            }
            workflows.push(Listed { file: workflow, path: *path });
        }
        outline::check_catalog(&mut file, &mut workflows);
        let in_steps = self.steps(&mut workflows);

        for workflow in workflows {
            workflow.file.finish(&mut below);
        }
        file.finish(&mut self.checked.found);
        self.checked.found.add(below);
        self.checked.found.add(in_steps);
        self.report_unreferenced();
    }

    fn open_workflows<'a>(&mut self, file: &mut File<'a>) -> Vec<Referenced<'a>> {
        let manifest = CatalogManifest(file.root);
        self.is_whole &= manifest.workflows().next().is_some();
        let mut referenced: Vec<Referenced<'a>> = Vec::new();
        let mut positions: HashMap<_, usize> = HashMap::new();
        for reference in manifest.workflows() {
            let Some(path) = reference.path() else {
                self.is_whole = false;
                continue;
            };
            if let Some(&known) = positions.get(&path.as_str()) {
                referenced[known].references.push(reference);
            } else if let Some(source) =
                self.open(file, path, FileKind::Workflow, Rule::MissingWorkflow)
            {
                positions.insert(path.as_str(), referenced.len());
                referenced.push(Referenced { source, path, references: vec![reference] });
            }
        }
        referenced
    }
}
