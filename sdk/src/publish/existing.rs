//! Publishing catalogs that exist as files, and comparing with what was published before.

use std::borrow::Borrow;
use std::path::Path;

use cuddler_rules::json::{Document, Node};
use cuddler_rules::path::{self, FileKind};

use super::{Feed, Package, Published, transaction};
use crate::check::{self, Passed};
use crate::diff::Diff;
use crate::format::Formatter;
use crate::wire::Files;
use crate::wire::listing::{Contents, ListedScript, ListedWorkflow};
use crate::{Catalog, Error, Schemas, load};

impl Feed {
    /// Checks catalogs in folders or packages, and publishes the very bytes that it checked, in
    /// canonical form. If one is refused, none is published. Needs the `check` feature.
    ///
    /// Unlike [`Catalog::load`], this works with schemas whose shapes differ from ours.
    pub fn publish_paths(
        &self,
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
        schemas: &Schemas,
    ) -> Result<Vec<Published>, Error> {
        let formatter = Formatter::new(schemas)?;
        let mut catalogs = Vec::new();
        for path in paths {
            let mut passed = Passed::read(path.as_ref(), schemas)?;
            load::make_canonical(&mut passed, &formatter)?;
            catalogs.push(passed);
        }
        let package = |catalog: &Passed| {
            Package::new(contents(&catalog.files)?, &catalog.files, &catalog.warnings)
        };
        let packages: Vec<Package> = catalogs.iter().map(package).collect::<Result<_, _>>()?;
        let published = transaction::publish(self, &packages, |items| {
            check::require_feed_shape(items, schemas)
        })?;
        Ok(published
            .into_iter()
            .zip(&catalogs)
            .map(|(each, new)| each.compared(|| load::to_catalog(new).ok()))
            .collect())
    }
}

impl Published {
    pub(super) fn compared<C: Borrow<Catalog>>(self, new: impl FnOnce() -> Option<C>) -> Self {
        let Some(previous) = &self.previous else { return self };
        let warning = match Catalog::load(previous)
            .ok()
            .and_then(|old| Some(Diff::between(&old, new()?.borrow())))
        {
            Some(diff) => (!diff.is_bump_enough()).then(|| diff.verdict()),
            None => Some(
                "the version bump was not judged: this version or the one before cannot be loaded"
                    .into(),
            ),
        };
        let warnings = warning.iter().map(|warning| format!("{}: {warning}", self.id)).collect();
        Self { warnings, ..self }
    }
}

/// Reads only the keys that the standard itself names.
fn contents(files: &Files) -> Result<Contents, Error> {
    let parse = |path: &str| {
        let text = files.get(path).and_then(|bytes| str::from_utf8(bytes).ok());
        text.and_then(|text| Document::parse(text).ok())
            .ok_or_else(|| Error::invalid(format!("{path} was not read")))
    };
    let text = |object: Node<'_>, key: &str| {
        let missing = || {
            Error::invalid(format!("a feed item needs the text `{key}`, which a manifest lacks"))
        };
        object.text(key).map(String::from).ok_or_else(missing)
    };
    let workflow = |reference| {
        let path =
            path::of_workflow(reference).and_then(Node::as_str).unwrap_or_default().into_owned();
        let document = parse(&path)?;
        let script = |step| {
            Ok(ListedScript {
                step_id: text(step, "id")?,
                step_title: text(step, "title")?,
                path: text(step, "scriptPath")?,
            })
        };
        let scripts = document
            .root()
            .list("steps")
            .filter(|step| step.get("scriptPath").is_some())
            .map(script);
        let (id, name) = (text(document.root(), "id")?, text(document.root(), "name")?);
        Ok(ListedWorkflow { id, name, scripts: scripts.collect::<Result<_, Error>>()?, path })
    };

    let document = parse(FileKind::Catalog.file_name())?;
    let root = document.root();
    // The schema takes `2.0` and `1e2` for integers too.
    let integer =
        root.get("version").and_then(|version| Some((version.spelling(), version.as_f64()?)));
    let version = integer.map_or_else(
        || text(root, "version"),
        |(spelling, number)| {
            Ok(spelling
                .parse::<u64>()
                .map_or(format!("{number}.0.0"), |major| format!("{major}.0.0")))
        },
    )?;
    Ok(Contents {
        id: text(root, "id")?.parse()?,
        version: version.parse()?,
        name: text(root, "name")?,
        description: text(root, "description")?,
        workflows: root.list("workflows").map(workflow).collect::<Result<_, Error>>()?,
    })
}
