//! Paths that authors chose must not put two files in one place.

use std::collections::{HashMap, HashSet};

use super::outline::text;
use super::{Fault, Finding, Placed, WorkflowOutline};
use crate::path::{self, EMIT_RECORD, FileKind};

struct Claim<'a, P> {
    path: &'a str,
    /// `None` for a name that every catalog uses.
    at: Option<P>,
}

pub(super) fn check<P: Copy>(
    adjuncts: &[Placed<'_, P>],
    workflows: &[WorkflowOutline<'_, P>],
    is_one_file: impl Fn(P, P, FileKind) -> bool,
    findings: &mut Vec<Finding<P>>,
) {
    // The usual paths differ whenever the ids do.
    let has_chosen_path = |workflow: &WorkflowOutline<'_, P>| {
        let id = text(&workflow.header.id);
        workflow.chosen_path().is_some()
            || workflow.steps.iter().any(|step| step.chosen_paths(id).next().is_some())
    };
    if !workflows.iter().any(has_chosen_path)
        && !adjuncts.iter().any(|path| path.text.contains('/'))
    {
        return;
    }

    let claims = claims(adjuncts, workflows);
    let mut report = |fault, claim: &Claim<'_, P>, other: &Claim<'_, P>| {
        if let Some(at) = claim.at {
            findings.push(Finding { fault, at, related: other.at });
        }
    };
    let mut files = HashMap::new();
    let mut spellings = HashMap::new();
    for claim in &claims {
        if let Some(first) = files.get(claim.path).copied() {
            let first: &Claim<'_, P> = first;
            let is_shared = match (first.at, claim.at, FileKind::of(claim.path)) {
                (Some(one), Some(other), Some(kind)) => is_one_file(one, other, kind),
                _ => false,
            };
            if !is_shared {
                report(Fault::SharedPath { path: claim.path.into() }, claim, first);
            }
            continue;
        }
        files.insert(claim.path, claim);
        for name in folders(claim.path).chain([claim.path]) {
            let (other, owner) =
                *spellings.entry(name.to_ascii_lowercase()).or_insert((name, claim));
            if other != name {
                report(
                    Fault::CaseCollision { name: name.into(), other: other.into() },
                    claim,
                    owner,
                );
                break;
            }
        }
    }
    for claim in &claims {
        if let Some(file) = folders(claim.path).find_map(|folder| files.get(folder)) {
            report(
                Fault::FileAsFolder { file: file.path.into(), path: claim.path.into() },
                claim,
                file,
            );
        }
    }
}

/// Every file, less those with a repeated id or an invalid path, which are reported as that.
fn claims<'a, P: Copy>(
    adjuncts: &'a [Placed<'_, P>],
    workflows: &'a [WorkflowOutline<'_, P>],
) -> Vec<Claim<'a, P>> {
    let mut paths = Vec::from_iter(adjuncts);
    let mut workflow_ids = HashSet::new();
    for workflow in workflows {
        if !workflow_ids.insert(text(&workflow.header.id)) {
            continue;
        }
        paths.extend(&workflow.path);
        let mut step_ids = HashSet::new();
        for step in &workflow.steps {
            if step_ids.insert(text(&step.id)) {
                paths.extend(step.questionnaire_path.iter().chain(&step.script_path));
            }
        }
    }
    let reserved = [FileKind::Catalog.file_name(), EMIT_RECORD];
    let mut claims = Vec::from(reserved.map(|path| Claim { path, at: None }));
    for path in paths {
        if path::is_confined(&path.text) {
            claims.push(Claim { path: &path.text, at: Some(path.at) });
        }
    }
    claims
}

fn folders(path: &str) -> impl Iterator<Item = &str> {
    path.match_indices('/').map(|(end, _)| &path[..end])
}
