//! One catalog: its manifest, and everything that it refers to. Each file is read once.

mod steps;
mod walk;

use std::collections::HashMap;
use std::path::Path;

use cuddler_rules::json::Node;
use cuddler_rules::path::{self, FileKind};

use super::file::File;
use super::run::{Found, Run};
use super::store::Store;
use super::workflow;
use crate::files::shown;
use crate::source::Source;
use crate::{Diagnostic, Error, Origin, Rule};
use walk::{Checked, Walk, source};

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
                walk.catalog(File::validate(run, &source, &document, Some(FileKind::Catalog)));
            }
        }
        Err((cause, _)) => {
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

impl Walk<'_> {
    fn catalog(&mut self, mut manifest: File<'_>) {
        let root = manifest.root;
        let version = root
            .get("version")
            .map(|v| v.as_str().map_or_else(|| format!("{}.0.0", v.spelling()), Into::into));
        self.checked.identity = root.text("id").map(Into::into).zip(version);
        workflow::check_header(&mut manifest);
        manifest.require_distinct(
            root.list("workflows").filter_map(|each| each.get("id")),
            Rule::DuplicateWorkflow,
            "workflows",
        );

        let mut below = Found::default();
        for (key, kind) in [
            ("pluginManifestPath", FileKind::Plugin),
            ("skillManifestPath", FileKind::Skill),
            ("workflowBundlePath", FileKind::ExecWorkflow),
        ] {
            let Some(node) = root.get(key) else { continue };
            workflow::check_names(&mut manifest, [Some(node)]);
            if let Some(source) = self.open(&mut manifest, node, kind, Rule::WrongAdjunct)
                && let Some(document) = below.parse(&source)
            {
                File::validate(self.run, &source, &document, Some(kind)).finish(&mut below);
            }
        }

        self.is_whole &= root.list("workflows").next().is_some();
        let mut sources: Vec<(Vec<Node<'_>>, Source)> = Vec::new();
        let mut positions = HashMap::new();
        for reference in root.list("workflows") {
            let path = path::of_workflow(reference);
            self.is_whole &= path.is_some();
            let Some(node) = path else { continue };
            if let Some(&known) = positions.get(&node.as_str()) {
                let (references, _): &mut (Vec<_>, _) = &mut sources[known];
                references.push(reference);
            } else if let Some(source) =
                self.open(&mut manifest, node, FileKind::Workflow, Rule::MissingWorkflow)
            {
                positions.insert(node.as_str(), sources.len());
                sources.push((vec![reference], source));
            }
        }
        let documents: Vec<_> = sources.iter().map(|(_, source)| below.parse(source)).collect();
        let mut workflows = Vec::new();
        for ((references, source), document) in sources.iter().zip(&documents) {
            self.is_whole &= document
                .as_ref()
                .is_some_and(|document| document.root().list("steps").next().is_some());
            let Some(document) = document else { continue };
            let file = File::validate(self.run, source, document, Some(FileKind::Workflow));
            let id = file.root.get("id").filter(|&id| !file.is_refused(id)).and_then(Node::as_str);
            for (&reference, id) in
                references.iter().filter_map(|reference| Some((reference, id.as_ref()?)))
            {
                workflow::require_same_id(
                    &mut manifest,
                    reference,
                    Rule::WorkflowIdMismatch,
                    id,
                    file.path,
                );
            }
            workflows.push(file);
        }
        self.steps(workflows, &mut below);

        manifest.finish(&mut self.checked.found);
        self.checked.found.add(below);
        self.report_unreferenced();
    }
}
