//! Checking each target with the rules for its kind.

use std::path::Path;

use cuddler_rules::path::FileKind;

use super::file::File;
use super::run::{Found, Run};
use super::store::Store;
use super::targets::Target;
use super::{catalog, feed, gates, outline, questionnaire};
use crate::files::threads::Threads;
use crate::files::{self, named};
use crate::source::Source;
use crate::{Error, wire};

pub(super) fn check_all(run: &Run<'_>, targets: &[Target]) -> Result<Found, Error> {
    let parts = Threads::All.map(Vec::from_iter(targets), |target| target.check(run));
    let mut found = Found::default();
    for part in parts {
        found.add(part?);
    }
    Ok(found)
}

impl Target {
    fn check(&self, run: &Run<'_>) -> Result<Found, Error> {
        match self {
            Self::Package(path) => Ok(catalog::check_package(run, path)?.found),
            Self::File { path, was_given } => lone_file(run, path, *was_given),
            Self::Catalog { folder, given } => {
                let store = Store::folder(folder, given.first().and_then(|path| path.parent()))?;
                let mut checked = catalog::check(run, &store);
                let mut inside: Vec<Target> = store.others().collect();
                // A file that the user named is checked even if the catalog does not use it.
                let unused = given
                    .iter()
                    .filter(|path| path.is_file() && !store.is_among(path, &checked.referenced));
                let unused = unused.filter(|path| files::kind_of(path) != Some(FileKind::Script));
                inside
                    .extend(unused.map(|path| Self::File { path: path.clone(), was_given: true }));
                drop(store);
                checked.found.add(check_all(run, &inside)?);
                Ok(checked.found)
            }
        }
    }
}

fn lone_file(run: &Run<'_>, path: &Path, was_given: bool) -> Result<Found, Error> {
    let source = Source::read(path)?;
    let named_kind = files::kind_of(path).filter(|&kind| kind != FileKind::Script);
    if named_kind == Some(FileKind::Feed)
        && !was_given
        && source.text().is_some_and(files::is_foreign_feed)
    {
        return Ok(Found::default());
    }
    let mut found = Found::default();
    let document = found.parse(&source);
    let declared = document.as_ref().and_then(|document| run.schemas.declared_by(document.root()));
    // A feed is a list, so it has no `$schema` to be known by.
    let is_feed = match &document {
        Some(document) => wire::feed::looks_like_one(document.root()),
        None => source.text().is_some_and(wire::feed::looks_like_a_damaged_one),
    };
    if named_kind.is_none() && declared.is_none() && !is_feed {
        let message = format!(
            "{} is none of the standard's files, by its name, its `$schema` or its content",
            named(path)
        );
        return Err(Error::usage(message).with_diagnostics(found.diagnostics));
    }
    let Some(document) = document else { return Ok(found) };
    let kind = named_kind.or(declared.and_then(|schema| schema.kind));
    let kind = kind.or(is_feed.then_some(FileKind::Feed));
    let mut file = File::validate(run, &source, &document, kind);
    let mut packages = Found::default();
    match kind {
        Some(FileKind::Feed) => {
            packages = feed::check(run, &mut file, path.parent().unwrap_or(path))
        }
        Some(FileKind::Questionnaire) => {
            let summary = questionnaire::check(&mut file);
            if summary.has_gates() {
                gates::check_alone(&mut file);
            }
        }
        Some(FileKind::Workflow) => outline::check_workflow(&mut file),
        _ => {}
    }
    if matches!(kind, Some(FileKind::Catalog | FileKind::Workflow | FileKind::Questionnaire)) {
        run.note(
            "some files lie in no catalog, so the rules between files were not checked for them",
        );
    }
    file.finish(&mut found);
    found.add(packages);
    Ok(found)
}
