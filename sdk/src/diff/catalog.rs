//! Catalogs, and the workflows that come and go.

use super::change::Change;
use super::likeness::{Matching, Part};
use super::log::Log;
use super::sentence::Sentence;
use super::{Impact, workflow};
use crate::{Adjunct, AdjunctKind, Catalog, Workflow};

pub(super) fn compare<'a>(old: &'a Catalog, new: &'a Catalog, log: &mut Log<'a>) {
    if old.id() != new.id() {
        log.add(Impact::Breaking, Change::renamed("catalog", old.id().as_str(), new.id().as_str()));
    }
    for kind in [AdjunctKind::Plugin, AdjunctKind::Skill, AdjunctKind::ExecWorkflow] {
        let name = kind.file_kind().file_name();
        let [old, new] =
            [old, new].map(|catalog| catalog.adjuncts().iter().find(|each| each.kind() == kind));
        log.file(name, old.map(Adjunct::json), new.map(Adjunct::json));
        if let (Some(old), Some(new)) = (old, new) {
            log.value(&format!("path of {name}"), Some(old.path()), Some(new.path()));
        }
    }
    log.text("name", Some(old.name()), Some(new.name()));
    log.text("description", Some(old.description()), Some(new.description()));
    log.value("source repository", old.source_repository(), new.source_repository());
    log.value("time of export", old.exported_at(), new.exported_at());
    log.value("source plugin", old.source_plugin(), new.source_plugin());

    let (old, new) = (old.workflows(), new.workflows());
    let matching = Matching::of(old, new);
    for removed in matching.removed.iter().map(|&index| &old[index]) {
        let change = Change::new(outline(removed, "removed"), Some(removed.id().as_str()), None);
        log.add(Impact::Breaking, change);
    }
    for added in matching.added.iter().map(|&index| &new[index]) {
        let change = Change::new(outline(added, "added"), None, Some(added.id().as_str()));
        log.add(Impact::Additive, change);
    }
    if matching.is_reordered() {
        log.add(Impact::Wording, reordering("order of workflows", old, new));
    }
    for pair in matching.pairs {
        let (old, new) = (&old[pair.old], &new[pair.new]);
        if old != new {
            log.workflow = Some(new.id().clone());
            workflow::compare(old, new, log);
        }
    }
}

fn outline(workflow: &Workflow, verb: &str) -> Sentence {
    let mut sentence = Sentence::from(format!("the workflow `{}` was {verb}: ", workflow.id()))
        .quoted(workflow.name());
    for (index, step) in workflow.steps().iter().enumerate() {
        sentence = sentence.and(if index == 0 { "; steps: " } else { ", " }).quoted(step.title());
    }
    sentence
}

pub(super) fn reordering<T: Part>(name: &str, old: &[T], new: &[T]) -> Change {
    let [old, new] = [old, new]
        .map(|parts| Vec::from_iter(parts.iter().map(|part| part.id().as_str())).join(", "));
    Change::value(name, Some(&old), Some(&new))
}
