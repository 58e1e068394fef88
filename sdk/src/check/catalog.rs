//! One catalog: its manifest, and everything that it refers to. Each file is read once.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::Path;

use cuddler_rules::json::Node;
use cuddler_rules::naming;
use cuddler_rules::path::FileKind;
use rayon::prelude::*;

use super::file::{File, Source, fault, quoted};
use super::questionnaire::{self, Summary};
use super::store::{Store, Unreadable};
use super::{Found, Run, gates, workflow};
use crate::{Diagnostic, Error, Origin, Rule, walk};

#[derive(Default)]
pub(crate) struct Checked {
    pub(crate) found: Found,
    pub(super) referenced: HashSet<String>,
    /// The id and the version that it would be published under.
    pub(crate) identity: Option<(String, String)>,
}

pub(super) fn check_package(run: &Run<'_>, path: &Path) -> Result<Checked, Error> {
    Ok(match Store::package(path)? {
        Ok(store) => check(run, &store),
        Err(cause) => Checked {
            found: Found { diagnostics: vec![unreadable_package(path, &cause)], files: 1 },
            ..Checked::default()
        },
    })
}

pub(crate) fn unreadable_package(path: &Path, cause: &str) -> Diagnostic {
    let origin = Origin::whole_file(walk::shown(path));
    let fault =
        Diagnostic::new(Rule::Schema, origin, format!("this package cannot be read: {cause}"));
    fault.with_help("make the package again").with_code("invalid-package")
}

pub(crate) fn check(run: &Run<'_>, store: &Store) -> Checked {
    let name = FileKind::Catalog.file_name();
    let mut walk = Walk { run, store, checked: Checked::default(), is_whole: true };
    walk.checked.referenced.insert(name.into());
    match source(store, name) {
        Ok(source) => {
            if let Some(document) = source.parse(&mut walk.checked.found) {
                walk.catalog(File::validate(run, &source, &document, Some(FileKind::Catalog)));
            }
        }
        Err((cause, _)) => {
            let fault = Diagnostic::new(
                Rule::Schema,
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

/// The cause and the fix, for a path that leads nowhere.
type Missing = (String, String);

fn source(store: &Store, path: &str) -> Result<Source, Missing> {
    match store.read(path) {
        Ok(bytes) => Ok(Source::new(store.shown(path), bytes)),
        Err(Unreadable::PastLimit(cause)) => Ok(Source::past_limit(store.shown(path), cause)),
        Err(Unreadable::Missing(cause, help)) => Err((cause, help)),
    }
}

/// A workflow reference's path. The key's name is our own choice, so other shapes may differ.
pub(crate) fn workflow_path(reference: Node<'_>) -> Option<Node<'_>> {
    let is_path = |value: &Node<'_>| {
        value.as_str().is_some_and(|text| text.ends_with(FileKind::Workflow.file_name()))
    };
    let named_so = || {
        reference.members().find(|(key, _)| key.as_str().is_some_and(|key| key.ends_with("Path")))
    };
    let mut values = reference.members().map(|member| member.1);
    reference.get("path").or_else(|| values.find(is_path)).or_else(|| Some(named_so()?.1))
}

struct Walk<'a> {
    run: &'a Run<'a>,
    store: &'a Store,
    checked: Checked,
    /// Every reference has been followed, so a file that none led to really is unused.
    is_whole: bool,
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
                && let Some(document) = source.parse(&mut below)
            {
                File::validate(self.run, &source, &document, Some(kind)).finish(&mut below);
            }
        }

        self.is_whole &= root.list("workflows").next().is_some();
        let mut sources: Vec<(Vec<Node<'_>>, Source)> = Vec::new();
        let mut positions = HashMap::new();
        for reference in root.list("workflows") {
            let path = workflow_path(reference);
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
        let documents: Vec<_> =
            sources.iter().map(|(_, source)| source.parse(&mut below)).collect();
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
        self.workflows(workflows, &mut below);

        manifest.finish(&mut self.checked.found);
        self.checked.found.add(below);
        self.report_unreferenced();
    }

    fn workflows(&mut self, mut workflows: Vec<File<'_>>, found: &mut Found) {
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
        if let Some(document) = source.parse(&mut found) {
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
            Err(Unreadable::PastLimit(cause)) => file.add(
                node,
                fault(Rule::MissingScript, cause, "split the script").with_code("limit-exceeded"),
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

    /// The path in `node`, if it can name a file of this kind.
    fn usable_path<'a>(
        &mut self,
        file: &mut File<'a>,
        node: Node<'a>,
        kind: FileKind,
        rule: Rule,
    ) -> Option<(Node<'a>, String)> {
        let path = node.as_str().unwrap_or_default();
        if let Some(cause) = kind.path_fault(&path) {
            self.is_whole = false;
            file.add(node, fault(rule, cause, ""));
            return None;
        }
        self.checked.referenced.insert(path.to_string());
        Some((node, path.into_owned()))
    }

    fn open<'a>(
        &mut self,
        file: &mut File<'a>,
        node: Node<'a>,
        kind: FileKind,
        rule: Rule,
    ) -> Option<Source> {
        let (_, path) = self.usable_path(file, node, kind, rule)?;
        source(self.store, &path).map_err(|why| self.report_missing(file, node, rule, &why)).ok()
    }

    fn report_missing<'a>(
        &mut self,
        file: &mut File<'a>,
        node: Node<'a>,
        rule: Rule,
        (cause, help): &Missing,
    ) {
        self.is_whole = false;
        file.add(
            node,
            fault(
                rule,
                format!("the path {} {cause}", quoted(&node.as_str().unwrap_or_default())),
                help,
            ),
        );
    }

    fn report_unreferenced(&mut self) {
        let mut unused = self.store.expected_files();
        unused.retain(|&path| self.is_whole && !self.checked.referenced.contains(path));
        // An unused workflow explains the files beside it.
        let folders: HashSet<&str> =
            unused.iter().filter_map(|path| path.strip_suffix("/workflow.manifest.json")).collect();
        let is_explained = |path: &str| {
            FileKind::of(path) != Some(FileKind::Workflow)
                && path.rsplit_once('/').is_some_and(|(folder, _)| folders.contains(folder))
        };
        for path in unused.iter().filter(|path| !is_explained(path)) {
            let fault = fault(
                Rule::UnreferencedFile,
                "nothing in the catalog refers to this file",
                "refer to it, or delete it",
            );
            self.checked
                .found
                .diagnostics
                .push(Diagnostic { origin: Origin::whole_file(self.store.shown(path)), ..fault });
        }
    }
}
