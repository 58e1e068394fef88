//! The steps of a catalog's workflows: their questionnaires and scripts.

use std::collections::{BTreeSet, HashMap};

use cuddler_rules::json::Node;
use cuddler_rules::path::FileKind;

use super::walk::{Missing, Walk, require_same_id, source};
use crate::Rule;
use crate::check::fault::fault;
use crate::check::file::File;
use crate::check::gates;
use crate::check::outline::Listed;
use crate::check::questionnaire::{self, Summary};
use crate::check::run::Found;
use crate::check::store::Unreadable;
use crate::wire::view::{StepEntry, WorkflowManifest};

/// What each questionnaire path led to.
#[derive(Default)]
struct Questionnaires<'a> {
    summaries: HashMap<&'a str, Summary>,
    missing: HashMap<&'a str, Missing>,
}

impl Walk<'_> {
    /// Adds the faults of the manifests to their files, and returns those of the questionnaires.
    pub(super) fn steps(&mut self, workflows: &mut [Listed<'_>]) -> Found {
        let mut paths = BTreeSet::new();
        for step in workflows.iter().flat_map(|each| WorkflowManifest(each.file.root).steps()) {
            paths.extend(step.questionnaire_path().and_then(Node::as_str));
        }
        let paths: Vec<&str> = paths.iter().map(|path| &**path).collect();
        let threads = self.store.threads();
        let outcomes = threads.map(paths.clone(), |path| self.questionnaire(path));
        let (mut read, mut found) = (Questionnaires::default(), Found::default());
        for (path, outcome) in paths.into_iter().zip(outcomes) {
            match outcome {
                Ok((summary, inside)) => {
                    read.summaries.insert(path, summary);
                    found.add(inside);
                }
                Err(why) => drop(read.missing.insert(path, why)),
            }
        }

        let mut manifests = Vec::new();
        for Listed { file, .. } in workflows {
            let manifest = WorkflowManifest(file.root);
            for step in manifest.steps() {
                self.refer_to_questionnaire(file, step, &read);
                self.refer_to_script(file, step);
            }
            manifests.push(manifest);
        }
        if read.summaries.values().any(Summary::has_gates) {
            let check = |manifest| gates::check(self.store, manifest, &read.summaries);
            for in_gates in threads.map(manifests, check) {
                found.add(in_gates);
            }
        }
        found
    }

    fn questionnaire(&self, path: &str) -> Result<(Summary, Found), Missing> {
        let (mut summary, mut found) = (Summary::default(), Found::default());
        if FileKind::Questionnaire.reference_fault(path).is_some() {
            return Ok((summary, found));
        }
        let source = source(self.store, path)?;
        if let Some(document) = found.parse(&source) {
            let mut file =
                File::validate(self.run, &source, &document, Some(FileKind::Questionnaire));
            summary = questionnaire::check(&mut file);
            file.finish(&mut found);
        }
        Ok((summary, found))
    }

    fn refer_to_questionnaire<'a>(
        &mut self,
        file: &mut File<'a>,
        step: StepEntry<'a>,
        read: &Questionnaires<'_>,
    ) {
        let rule = Rule::MissingQuestionnaire;
        let Some(node) = step.questionnaire_path() else {
            self.is_whole = false;
            return;
        };
        let Some(path) = self.usable_path(file, node, FileKind::Questionnaire, rule) else {
            return;
        };
        if let Some(why) = read.missing.get(path.as_str()) {
            self.report_missing(file, node, FileKind::Questionnaire, rule, why);
        } else if let Some(Summary { id: Some(id), .. }) = read.summaries.get(path.as_str()) {
            require_same_id(file, step.id(), Rule::QuestionnaireIdMismatch, id, || {
                self.store.shown(&path)
            });
        }
    }

    fn refer_to_script<'a>(&mut self, file: &mut File<'a>, step: StepEntry<'a>) {
        let rule = Rule::MissingScript;
        let Some(node) = step.script_path() else { return };
        let Some(path) = self.usable_path(file, node, FileKind::Script, rule) else { return };
        match self.store.probe(&path) {
            Err(Unreadable::Missing(cause, help)) => {
                self.report_missing(file, node, FileKind::Script, rule, &Missing { cause, help });
            }
            Err(Unreadable::PastLimit(limit)) => {
                let fault = fault(rule, limit.cause(), "split the script");
                let expected = format!("a script within the limit of {limit}");
                file.add(node, fault.with_code("limit-exceeded").with_values(expected, path));
            }
            Ok(()) => {}
        }
    }
}
