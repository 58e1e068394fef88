//! The steps of a catalog's workflows: their questionnaires and scripts.

use std::collections::{BTreeSet, HashMap};

use cuddler_rules::json::Node;
use cuddler_rules::naming;
use cuddler_rules::path::FileKind;
use rayon::prelude::*;

use super::walk::{Missing, Walk, source};
use crate::check::fault::{fault, quoted};
use crate::check::file::File;
use crate::check::questionnaire::{self, Summary};
use crate::check::run::Found;
use crate::check::store::Unreadable;
use crate::check::{gates, workflow};
use crate::{Origin, Rule};

impl Walk<'_> {
    pub(super) fn steps(&mut self, mut workflows: Vec<File<'_>>, found: &mut Found) {
        let steps = workflows.iter().flat_map(|file| file.root.list("steps"));
        let paths: BTreeSet<_> = steps.filter_map(|step| step.text("questionnairePath")).collect();
        let paths: Vec<&str> = paths.iter().map(|path| &**path).collect();
        let outcomes: Vec<_> = paths.par_iter().map(|path| self.questionnaire(path)).collect();
        let (mut summaries, mut missing, mut below) =
            (HashMap::new(), HashMap::new(), Found::default());
        for (path, outcome) in paths.into_iter().zip(outcomes) {
            match outcome {
                Ok((summary, found)) => {
                    summaries.insert(path, summary);
                    below.add(found);
                }
                Err(why) => drop(missing.insert(path, why)),
            }
        }

        let mut assets = HashMap::new();
        for file in &mut workflows {
            workflow::check_alone(file);
            for step in file.root.list("steps") {
                let node = step.get("questionnairePath");
                self.is_whole &= node.is_some();
                if let Some((node, path)) = node.and_then(|node| {
                    self.usable_path(
                        file,
                        node,
                        FileKind::Questionnaire,
                        Rule::MissingQuestionnaire,
                    )
                }) {
                    if let Some(why) = missing.get(path.as_str()) {
                        self.report_missing(file, node, Rule::MissingQuestionnaire, why);
                    } else if let Some(id) =
                        summaries.get(path.as_str()).and_then(|summary| summary.id.as_ref())
                    {
                        workflow::require_same_id(
                            file,
                            step,
                            Rule::QuestionnaireIdMismatch,
                            id,
                            &self.store.shown(&path),
                        );
                    }
                }
                self.script(file, step, &mut assets);
            }
            gates::check(self.store, file.root, &summaries, &mut below);
        }
        workflows.into_iter().for_each(|file| file.finish(found));
        found.add(below);
    }

    fn questionnaire(&self, path: &str) -> Result<(Summary, Found), Missing> {
        let (mut summary, mut found) = (Summary::default(), Found::default());
        if !FileKind::Questionnaire.accepts(path) {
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

    /// `assets` has the workflow's id and its manifest's path for each asset id so far.
    fn script<'a>(
        &mut self,
        file: &mut File<'a>,
        step: Node<'a>,
        assets: &mut HashMap<String, (String, &'a str)>,
    ) {
        let Some((node, path)) = step
            .get("scriptPath")
            .and_then(|node| self.usable_path(file, node, FileKind::Script, Rule::MissingScript))
        else {
            return;
        };
        match self.store.probe(&path) {
            Err(Unreadable::Missing(cause, help)) => {
                self.report_missing(file, node, Rule::MissingScript, &(cause, help))
            }
            Err(Unreadable::PastLimit(limit)) => file.add(
                node,
                fault(Rule::MissingScript, limit.cause(), "split the script")
                    .with_code("limit-exceeded"),
            ),
            Ok(()) => {}
        }
        let (Some(workflow), Some(step)) = (file.root.text("id"), step.text("id")) else { return };
        let asset = naming::asset_id(&workflow, &step);
        if let Some((other, path)) = assets
            .insert(asset.clone(), (workflow.to_string(), file.path))
            .filter(|first| first.0 != workflow)
        {
            let message = format!(
                "this script and one of {} would both be published as {}",
                quoted(&other),
                quoted(&asset)
            );
            file.add(
                node,
                fault(Rule::DuplicateAsset, message, "rename one of the steps or workflows")
                    .with_related(Origin::whole_file(path)),
            );
        }
    }
}
