//! Paths that authors chose must not put two files in one place.

use std::collections::{HashMap, HashSet};

use cuddler_rules::path::{EMIT_RECORD, FileKind};

use super::faults::{Faults, Subject};
use crate::diagnostic::Allowed;
use crate::{Adjunct, Diagnostic, Origin, Rule, Step, Workflow};

struct Claim<'a> {
    path: String,
    workflow: usize,
    origin: &'a Origin,
    content: Content<'a>,
}

enum Content<'a> {
    Manifest,
    Questionnaire(&'a Step),
    Script(Option<&'a [u8]>),
}

pub(super) fn check(
    workflows: &mut [Workflow],
    adjuncts: &[Adjunct],
    inherited: Allowed,
    faults: &mut Faults,
) {
    let is_usual = |step: &Step| step.questionnaire_path.is_none() && step.script_path.is_none();
    let all_usual = adjuncts.iter().all(|adjunct| adjunct.path.is_none())
        && workflows.iter().all(|w| w.path.is_none() && w.steps.iter().all(is_usual));
    // The usual paths differ whenever the ids do.
    if all_usual || workflows.is_empty() {
        return;
    }
    for (index, fault) in collisions(&claims(workflows, adjuncts)) {
        let header = &mut workflows[index].header;
        let (name, origin) = (("workflow", &header.id), header.origin.clone());
        Subject { faults, name, origin, inherited, allowed: &mut header.allowed }.report(fault);
    }
}

/// Every file, less those of a workflow or step whose id is a repeat, as that is reported already.
fn claims<'a>(workflows: &'a [Workflow], adjuncts: &'a [Adjunct]) -> Vec<Claim<'a>> {
    let mut claims = Vec::new();
    let mut claim =
        |path, workflow, origin, content| claims.push(Claim { path, workflow, origin, content });
    for reserved in [FileKind::Catalog.file_name(), EMIT_RECORD] {
        claim(reserved.into(), 0, &workflows[0].header.origin, Content::Manifest);
    }
    for adjunct in adjuncts {
        claim(adjunct.path().into(), 0, &adjunct.origin, Content::Manifest);
    }
    let mut seen = HashSet::new();
    for (index, workflow) in workflows.iter().enumerate() {
        let id = workflow.id();
        if !seen.insert((id, None)) {
            continue;
        }
        claim(workflow.manifest_path(), index, &workflow.header.origin, Content::Manifest);
        for step in workflow.steps.iter().filter(|step| seen.insert((id, Some(step.id())))) {
            claim(
                step.questionnaire_path_in(id),
                index,
                &step.origin,
                Content::Questionnaire(step),
            );
            if let Some(path) = step.script_path_in(id) {
                claim(path, index, &step.origin, Content::Script(step.script()));
            }
        }
    }
    claims
}

fn collisions(claims: &[Claim<'_>]) -> Vec<(usize, Diagnostic)> {
    let mut faults = Vec::new();
    let mut fail = |rule, claim: &Claim<'_>, other: &Claim<'_>, message: String| {
        let fault = Diagnostic::new(rule, claim.origin.clone(), message)
            .with_related(other.origin.clone())
            .with_help("give one of them another path");
        faults.push((claim.workflow, fault));
    };
    let mut files: HashMap<&str, &Claim<'_>> = HashMap::new();
    let mut spellings: HashMap<String, (&str, &Claim<'_>)> = HashMap::new();
    for claim in claims {
        let path = claim.path.as_str();
        let first = *files.entry(path).or_insert(claim);
        let is_shared = match (&first.content, &claim.content) {
            _ if std::ptr::eq(first, claim) => true,
            (Content::Questionnaire(a), Content::Questionnaire(b)) => a.has_same_questionnaire(b),
            (Content::Script(a), Content::Script(b)) => a == b,
            _ => false,
        };
        if !is_shared {
            fail(
                Rule::PathCollision,
                claim,
                first,
                format!("two different files have the path `{path}`"),
            );
        }
        for name in folders(path).chain([path]) {
            let (other, owner) =
                *spellings.entry(name.to_ascii_lowercase()).or_insert((name, claim));
            if other != name {
                let message = format!("`{name}` and `{other}` are one name on Windows and macOS");
                fail(Rule::WindowsName, claim, owner, message);
                break;
            }
        }
    }
    for claim in claims {
        if let Some(file) = folders(&claim.path).find_map(|folder| files.get(folder)) {
            let message = format!("`{}` is a file, so it cannot hold `{}`", file.path, claim.path);
            fail(Rule::PathCollision, claim, file, message);
        }
    }
    faults
}

fn folders(path: &str) -> impl Iterator<Item = &str> {
    path.match_indices('/').map(|(end, _)| &path[..end])
}
