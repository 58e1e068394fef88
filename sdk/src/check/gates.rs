//! Each gate against the answer that it reads.

use std::collections::{HashMap, HashSet};

use cuddler_rules::flow::{Analysed, Workflow};
use cuddler_rules::json::Node;
use cuddler_rules::lint::{self, Fault, Finding};

use super::fault::linted;
use super::file::File;
use super::questionnaire::Summary;
use super::run::Found;
use super::store::Store;
use crate::source::Source;
use crate::wire::view::{Questionnaire, WorkflowManifest};

/// Keeping every step would cost memory, so those that gates concern are read again here.
pub(super) fn check(
    store: &Store,
    manifest: WorkflowManifest<'_>,
    summaries: &HashMap<&str, Summary>,
) -> Found {
    let mut found = Found::default();
    let mut steps = Vec::new();
    let mut named = HashSet::new();
    for entry in manifest.steps() {
        let path = entry.questionnaire_path().and_then(Node::as_str).unwrap_or_default();
        let summary = summaries.get(&*path);
        named.extend(
            summary.into_iter().flat_map(|summary| &summary.gate_steps).map(String::as_str),
        );
        steps.push(Listed {
            id: entry.id().and_then(Node::as_str).unwrap_or_default().into(),
            path: path.into(),
            summary,
        });
    }
    if named.is_empty() {
        return found;
    }

    let sources: Vec<_> = steps.iter().map(|step| step.read_if_concerned(store, &named)).collect();
    let documents: Vec<_> = sources.iter().map(|source| source.as_ref()?.document().ok()).collect();
    let mut files = Vec::new();
    for (source, document) in sources.iter().zip(&documents) {
        files.push(
            source
                .as_ref()
                .zip(document.as_ref())
                .map(|(source, document)| File::new(source, document)),
        );
    }
    // A gate that names a step whose id is wrong in the manifest only follows from that.
    let own_ids: HashSet<&str> =
        steps.iter().filter_map(|step| step.summary?.id.as_deref()).collect();
    let ids = steps.iter().map(|step| step.id.as_str()).collect();
    report(ids, files.iter_mut().map(Option::as_mut).collect(), |step| own_ids.contains(step));
    for file in files.into_iter().flatten() {
        file.finish(&mut found);
    }
    found
}

/// For a file outside any catalog, of whose workflow nothing is known.
pub(super) fn check_alone(file: &mut File<'_>) {
    report(vec![""], vec![Some(file)], |_| true);
}

struct Listed<'a> {
    id: String,
    path: String,
    summary: Option<&'a Summary>,
}

impl Listed<'_> {
    fn read_if_concerned(&self, store: &Store, named: &HashSet<&str>) -> Option<Source> {
        let summary = self.summary.filter(|summary| summary.has_our_shape)?;
        if !summary.has_gates() && !named.contains(self.id.as_str()) {
            return None;
        }
        Some(Source::new(store.shown(&self.path), store.read(&self.path).ok()?))
    }
}

fn report(ids: Vec<&str>, mut files: Vec<Option<&mut File<'_>>>, may_exist: impl Fn(&str) -> bool) {
    let mut questionnaires = Vec::new();
    let mut steps = Vec::new();
    for file in &files {
        let questionnaire = file.as_ref().map(|file| Questionnaire::new(file.root));
        steps.push(questionnaire.as_ref().map(|each| Analysed::new(each.step(&mut Vec::new()))));
        questionnaires.push(questionnaire);
    }
    for Finding { fault, at, .. } in lint::gates(&Workflow::link(ids, steps)) {
        if !matches!(&fault, Fault::GateOnUnknownStep { step, .. } if may_exist(step))
            && let (Some(file), Some(questionnaire)) =
                (&mut files[at.step], &questionnaires[at.step])
            && let Some(input) = questionnaire.gate_input(at.question)
        {
            file.add(input, linted(&fault));
        }
    }
}
