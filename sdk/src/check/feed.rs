//! `feed.json`, and the packages that lie beside it.

use std::collections::HashMap;
use std::io::Read;
use std::path::{Path, PathBuf};

use cuddler_rules::json::Node;
use cuddler_rules::path;
use rayon::prelude::*;
use sha2::{Digest, Sha256};

use super::fault::{fault, quoted};
use super::file::File;
use super::run::{Found, Run};
use super::{catalog, derivation};
use crate::files::limits::{Limit, MAX_ARCHIVE_BYTES};
use crate::files::{self, Confined, or_here, shown};
use crate::schemas::instance::to_value;
use crate::wire::feed::{self, Item, PACKAGES_FOLDER, Repeated};
use crate::{Diagnostic, Error, Origin, Rule, Severity};

/// Adds the feed's own faults to `file`, and returns those inside its packages.
pub(super) fn check<'a>(run: &Run<'_>, file: &mut File<'a>, folder: &Path) -> Found {
    let items: Vec<Item<'a>> = feed::items(file.root).collect();
    let mut earlier_uses = HashMap::new();
    derivation::check_order(file, &items);
    for &item in &items {
        derivation::check_times(file, item);
        for Repeated { key, in_item, in_manifest } in item.repeated() {
            if in_item != in_manifest && !file.is_refused(in_manifest) {
                let message = format!("`{key}` differs between the item and its manifest");
                let fault = fault(Rule::FeedMismatch, message, "make the two the same");
                let fault = fault.with_values(to_value(in_manifest), to_value(in_item));
                file.add_related(in_item, Some(in_manifest), fault);
            }
        }
        let (Some(id), Some(version)) = (item.catalog_id(), item.version()) else { continue };
        let release = (id.text.clone(), version.text.clone());
        if let Some(earlier) = earlier_uses.insert(release, version.node) {
            let message = format!("{} {} is listed twice", quoted(&id.text), quoted(&version.text));
            let fault = fault(Rule::DuplicatePackage, message, "remove one of the two items");
            let expected = "a version that no other item of the catalog has";
            let fault = fault.with_values(expected, &*version.text);
            file.add_related(version.node, Some(earlier), fault);
        }
    }

    let has_packages = folder.join(PACKAGES_FOLDER).is_dir();
    let outcomes: Vec<Outcome<'a>> =
        items.par_iter().map(|&item| package(run, item, folder, has_packages)).collect();
    let mut inside = Found::default();
    for outcome in outcomes {
        if let Some(Mismatch { at, fault }) = outcome.mismatch {
            file.add(at, fault);
        }
        for (at, fault) in outcome.contradictions {
            file.add(at, fault);
        }
        inside.add(outcome.inside);
    }
    inside
}

/// Refuses feed items that do not fit the feed schema among other people's schemas.
#[cfg(feature = "publish")]
pub(crate) fn require_feed_shape(items: &str, schemas: &crate::Schemas) -> Result<(), Error> {
    let kind = path::FileKind::Feed;
    if schemas.are_ours() || schemas.by_kind(kind).is_none() {
        return Ok(());
    }
    let (run, mut found) = (Run::new(schemas), Found::default());
    let source = crate::source::Source::new(kind.file_name().into(), items.into());
    if let Some(document) = found.parse(&source) {
        File::validate(&run, &source, &document, Some(kind)).finish(&mut found);
    }
    let subject = "a feed is written in our shape, which against these schemas";
    run.report(found).into_result(subject).map(drop)
}

/// What came of verifying one item's package.
#[derive(Default)]
struct Outcome<'a> {
    mismatch: Option<Mismatch<'a>>,
    contradictions: Vec<(Node<'a>, Diagnostic)>,
    inside: Found,
}

/// A place in the feed that is not true of its package.
struct Mismatch<'a> {
    at: Node<'a>,
    fault: Diagnostic,
}

fn unusable(code: &str, cause: impl Into<String>) -> Diagnostic {
    fault(Rule::FeedMismatch, cause, "restore the package, or correct the item").with_code(code)
}

fn package<'a>(run: &Run<'_>, item: Item<'a>, folder: &Path, has_packages: bool) -> Outcome<'a> {
    let (Some(url), Some(listed_digest)) = (item.download_url(), item.package_sha256()) else {
        return Outcome::default();
    };
    let fail = |at, fault| Outcome { mismatch: Some(Mismatch { at, fault }), ..Outcome::default() };
    let at_url = |code: &str, cause: String| {
        unusable(code, cause).with_values("the path of a readable package", &*url.text)
    };
    let unreadable = |error: Error| fail(url.node, at_url("invalid-package", error.to_string()));

    let path = match locate(&url.text, folder, has_packages) {
        Ok(Whereabouts::Beside(path)) => path,
        Ok(Whereabouts::Elsewhere) => {
            run.note("some packages do not lie beside their feed, so they were not verified");
            return Outcome::default();
        }
        Ok(Whereabouts::Missing(cause)) => {
            let fault = at_url("missing-package", cause);
            return fail(url.node, Diagnostic { severity: Severity::Warning, ..fault });
        }
        Err(error) => return unreadable(error),
    };
    let digest = match digest(&path) {
        Ok(digest) => digest,
        Err(error) => return unreadable(error),
    };
    let related = Origin::whole_file(shown(&path));
    if !digest.eq_ignore_ascii_case(&listed_digest.text) {
        let fault = unusable("package-digest", format!("the package's real SHA-256 is {digest}"));
        let fault = fault.with_values(digest, listed_digest.text).with_related(related);
        return fail(listed_digest.node, fault);
    }
    let checked = match catalog::check_package(run, &path) {
        Ok(checked) => checked,
        Err(error) => return unreadable(error),
    };

    let is_sound = checked.found.diagnostics.iter().all(|each| each.severity != Severity::Error);
    let mut mismatch = None;
    if let Some((id, version)) = &checked.identity
        && let (Some(listed_id), Some(listed_version)) = (item.catalog_id(), item.version())
        && (listed_id.text != *id || listed_version.text != *version)
    {
        let cause = format!("this package holds {} {}", quoted(id), quoted(version));
        let fault = unusable("package-content", cause).with_related(related);
        let listed = format!("{} {}", listed_id.text, listed_version.text);
        let fault = fault.with_values(format!("{id} {version}"), listed);
        mismatch = Some(Mismatch { at: url.node, fault });
    } else if is_sound
        && let Some(path) =
            item.listed_paths().find(|path| !checked.referenced.contains(&*path.text))
    {
        let fault = unusable("package-content", "the package's catalog has no such file");
        let fault = fault.with_values("the path of a file in the package's catalog", &*path.text);
        mismatch = Some(Mismatch { at: path.node, fault });
    }
    let mut contradictions = Vec::new();
    if is_sound && mismatch.is_none() {
        contradictions = derivation::contradictions(item, &path, &checked.referenced);
    }
    Outcome { mismatch, contradictions, inside: checked.found }
}

enum Whereabouts {
    Beside(PathBuf),
    /// On a server, or in a feed's folder of which this is only the index.
    Elsewhere,
    /// It should be here; this says why it is not.
    Missing(String),
}

fn locate(url: &str, folder: &Path, has_packages: bool) -> Result<Whereabouts, Error> {
    if url.contains("://") {
        return Ok(Whereabouts::Elsewhere);
    }
    if !path::is_relative(url) {
        let cause = format!("{} is not a path inside the feed's folder", quoted(url));
        return Ok(Whereabouts::Missing(cause));
    }
    let (_, file) = Confined::new(or_here(folder)).file(url)?;
    Ok(match file {
        Some(_) => Whereabouts::Beside(folder.join(url)),
        None if has_packages => {
            Whereabouts::Missing(format!("the package {} is missing", quoted(url)))
        }
        None => Whereabouts::Elsewhere,
    })
}

fn digest(path: &Path) -> Result<String, Error> {
    if path.metadata().map_err(Error::io("read", path))?.len() > MAX_ARCHIVE_BYTES {
        return Err(Error::invalid(format!(
            "{} is past the limit of {}",
            shown(path),
            Limit::Archive
        )));
    }
    let mut file =
        std::fs::File::open(path).map_err(Error::io("read", path))?.take(MAX_ARCHIVE_BYTES);
    let (mut hasher, mut buffer) = (Sha256::new(), vec![0; 64 * 1024]);
    loop {
        match file.read(&mut buffer).map_err(Error::io("read", path))? {
            0 => return Ok(files::hex(&hasher.finalize())),
            count => hasher.update(&buffer[..count]),
        }
    }
}
