//! Catalogs and workflows.

use std::collections::HashMap;

use super::gates::Steps;
use super::log::Log;
use super::pairing::Pairing;
use super::{Impact, step};
use crate::{AdjunctKind, Catalog, Id, Step, Workflow};

pub(super) fn compare(old: &Catalog, new: &Catalog, log: &mut Log) {
    if old.id() != new.id() {
        log.add(
            Impact::Breaking,
            format!("the catalog's id changed from `{}` to `{}`", old.id(), new.id()),
        );
    }
    for kind in [AdjunctKind::Plugin, AdjunctKind::Skill, AdjunctKind::ExecWorkflow] {
        let [old, new] = [old, new].map(|catalog| {
            let adjunct = catalog.adjuncts().iter().find(|each| each.kind() == kind)?;
            Some((adjunct.json(), adjunct.path()))
        });
        log.file(kind.file_kind().file_name(), old, new);
    }
    let (pairs, is_reordered) =
        pair(old.workflows(), new.workflows(), Workflow::id, "workflow", log);
    let provenance = |catalog: &Catalog| {
        [catalog.source_repository(), catalog.exported_at(), catalog.source_plugin()]
            .map(|text| text.map(str::to_owned))
    };
    log.wording(
        "the catalog",
        [
            ("name", old.name() != new.name()),
            ("description", old.description() != new.description()),
            ("provenance", provenance(old) != provenance(new)),
            ("order of workflows", is_reordered),
        ],
    );
    for (old, new) in pairs.into_iter().filter(|(old, new)| old != new) {
        (log.workflow, log.step) = (Some(new.id().clone()), None);
        workflow(old, new, log);
    }
}

fn workflow(old: &Workflow, new: &Workflow, log: &mut Log) {
    let (pairs, is_reordered) = pair(old.steps(), new.steps(), Step::id, "step", log);
    if is_reordered {
        log.add(Impact::Breaking, "the steps run in another order");
    }
    log.wording(
        "the workflow",
        [
            ("name", old.name() != new.name()),
            ("description", old.description() != new.description()),
            ("version", old.version() != new.version()),
            ("path", old.path() != new.path()),
        ],
    );
    let pairings = pairs.into_iter().map(|(old, new)| Pairing::new(old, new)).collect();
    let steps = Steps::new(old, new, pairings);
    for (index, Pairing { old, new, .. }) in steps.pairings.iter().enumerate() {
        // A gate that is written as before may read a question that has changed.
        if new.flow.gates().next().is_some() || old.step != new.step {
            log.step = Some(new.step.id().clone());
            step::compare(&steps, index, log);
        }
    }
}

/// Logs what was removed or added. Returns the rest in pairs, and whether their order changed.
fn pair<'a, T>(
    old: &'a [T],
    new: &'a [T],
    id: fn(&T) -> &Id,
    noun: &str,
    log: &mut Log,
) -> (Vec<(&'a T, &'a T)>, bool) {
    let mut unmatched: HashMap<&Id, usize> = new.iter().map(id).zip(0..).collect();
    let mut positions = Vec::new();
    for each in old {
        match unmatched.remove(id(each)) {
            Some(position) => positions.push((each, position)),
            None => log.add(Impact::Breaking, format!("the {noun} `{}` was removed", id(each))),
        }
    }
    for added in new.iter().map(id).filter(|id| unmatched.contains_key(id)) {
        log.add(Impact::Additive, format!("the {noun} `{added}` was added"));
    }
    let is_reordered = !positions.is_sorted_by_key(|pair| pair.1);
    (positions.into_iter().map(|(each, position)| (each, &new[position])).collect(), is_reordered)
}
