//! Shows the ids, versions and paths in manifests to the rules on them.

use cuddler_rules::json::Node;
use cuddler_rules::lint::{CatalogOutline, Finding, Header, Placed, StepOutline, WorkflowOutline};

use super::fault::linted;
use super::file::File;
use crate::Origin;
use crate::wire::view::{self, CatalogManifest, WorkflowManifest};

/// A value in one of a list of files.
#[derive(Clone, Copy)]
struct At<'a> {
    file: usize,
    node: Node<'a>,
}

/// A workflow's manifest, and where its catalog has the path to it.
pub(super) struct Listed<'a> {
    pub(super) file: File<'a>,
    pub(super) path: Node<'a>,
}

pub(super) fn check_catalog<'a>(catalog: &mut File<'a>, workflows: &mut [Listed<'a>]) {
    let manifest = CatalogManifest(catalog.root);
    let mut outline = CatalogOutline {
        header: header(0, manifest.header()),
        adjunct_paths: manifest.adjuncts().filter_map(|(_, path)| placed(0, Some(path))).collect(),
        workflow_ids: manifest.workflows().filter_map(|each| placed(0, each.id())).collect(),
        workflows: Vec::new(),
    };
    let mut files = vec![catalog];
    for Listed { file, path } in workflows {
        outline.workflows.push(workflow(files.len(), file.root, placed(0, Some(*path))));
        files.push(file);
    }
    // On disk, one path is one file.
    report(outline.lint(|_, _, _| true), &mut files);
}

/// For a manifest outside any catalog.
pub(super) fn check_workflow(file: &mut File<'_>) {
    report(workflow(0, file.root, None).lint(|_, _, _| true), &mut [file]);
}

fn placed(file: usize, node: Option<Node<'_>>) -> Option<Placed<'_, At<'_>>> {
    let node = node?;
    Some(Placed { text: node.as_str()?, at: At { file, node } })
}

fn header(file: usize, header: view::Header<'_>) -> Header<'_, At<'_>> {
    let mut integer_version = None;
    if let (Some(digits), Some(node)) = (header.integer_version(), header.version()) {
        integer_version = Some(Placed { text: digits.into(), at: At { file, node } });
    }
    Header { id: placed(file, header.id()), integer_version }
}

fn workflow<'a>(
    file: usize,
    root: Node<'a>,
    path: Option<Placed<'a, At<'a>>>,
) -> WorkflowOutline<'a, At<'a>> {
    let manifest = WorkflowManifest(root);
    let mut steps = Vec::new();
    for step in manifest.steps() {
        steps.push(StepOutline {
            id: placed(file, step.id()),
            questionnaire_path: placed(file, step.questionnaire_path()),
            script_path: placed(file, step.script_path()),
        });
    }
    WorkflowOutline { header: header(file, manifest.header()), path, steps }
}

fn report<'a>(findings: Vec<Finding<At<'a>>>, files: &mut [&mut File<'a>]) {
    for Finding { fault, at, related } in findings {
        let diagnostic = linted(&fault);
        match related {
            Some(other) if other.file != at.file => {
                let elsewhere = Origin::whole_file(files[other.file].path);
                files[at.file].add(at.node, diagnostic.with_related(elsewhere));
            }
            _ => files[at.file].add_related(at.node, related.map(|other| other.node), diagnostic),
        }
    }
}
