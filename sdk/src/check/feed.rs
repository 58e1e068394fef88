//! `feed.json`, and the packages that lie beside it.

use std::collections::HashMap;
use std::io::Read;
use std::path::Path;

use cuddler_rules::json::Node;
use cuddler_rules::path;
use rayon::prelude::*;
use sha2::{Digest, Sha256};

use super::catalog;
use super::fault::{fault, quoted};
use super::file::File;
use super::run::{Found, Run};
use crate::files::limits::{Limit, MAX_ARCHIVE_BYTES};
use crate::files::{self, Confined, or_here, shown};
use crate::{Diagnostic, Error, Origin, Rule, Severity};

const REPEATED_KEYS: [&str; 8] = [
    "catalogId",
    "version",
    "displayName",
    "description",
    "author",
    "organization",
    "categories",
    "tags",
];

/// Adds the feed's own faults to `file`, and returns those inside its packages.
pub(super) fn check<'a>(run: &Run<'_>, file: &mut File<'a>, folder: &Path) -> Found {
    let items: Vec<Node<'a>> = file.root.elements().collect();
    let mut first_uses = HashMap::new();
    for &item in &items {
        for key in REPEATED_KEYS {
            if let Some((outer, inner)) =
                item.get(key).zip(item.get("manifest").and_then(|manifest| manifest.get(key)))
                && outer != inner
                && !file.is_refused(inner)
            {
                let message = format!("`{key}` differs between the item and its manifest");
                file.add_related(
                    outer,
                    Some(inner),
                    fault(Rule::FeedMismatch, message, "make the two the same"),
                );
            }
        }
        if let Some((id, version)) = item.text("catalogId").zip(item.text("version")) {
            let message = format!("{} {} is listed twice", quoted(&id), quoted(&version));
            if let Some(first) = first_uses.insert((id, version), item) {
                let at = item.get("version").unwrap_or(item);
                file.add_related(
                    at,
                    first.get("version"),
                    fault(Rule::DuplicatePackage, message, "remove one of the two items"),
                );
            }
        }
    }

    let has_packages = folder.join("packages").is_dir();
    let outcomes: Vec<_> =
        items.par_iter().map(|&item| package(run, item, folder, has_packages)).collect();
    let mut inside = Found::default();
    for (fault, found) in outcomes.into_iter().flatten() {
        fault.into_iter().for_each(|(at, fault)| file.add(at, fault));
        inside.add(found);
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

type Outcome<'a> = (Option<(Node<'a>, Diagnostic)>, Found);

fn package<'a>(
    run: &Run<'_>,
    item: Node<'a>,
    folder: &Path,
    has_packages: bool,
) -> Option<Outcome<'a>> {
    // Their level is our own choice, so other shapes may have them in the manifest.
    let member = |key| item.get(key).or_else(|| item.get("manifest")?.get(key));
    let (url_node, digest_node) = (member("downloadUrl")?, member("packageSha256")?);
    let (url, listed_digest) = (url_node.as_str()?, digest_node.as_str()?);
    let url = url.trim_start_matches("./");
    let fail = |at, fault| Some((Some((at, fault)), Found::default()));
    let unusable = |cause: String| {
        fault(Rule::FeedMismatch, cause, "restore the package, or correct the item")
    };

    let place = path::is_relative(url).then(|| Confined::new(or_here(folder)).file(url));
    let path = match place {
        Some(Ok((_, Some(_)))) => folder.join(url),
        Some(Err(error)) => {
            return fail(url_node, unusable(error.to_string()).with_code("invalid-package"));
        }
        Some(Ok((_, None))) if has_packages => {
            let fault = unusable(format!("the package {} is missing", quoted(url)))
                .with_code("missing-package");
            return fail(url_node, Diagnostic { severity: Severity::Warning, ..fault });
        }
        None if !url.contains("://") => {
            let fault = unusable(format!("{} is not a path inside the feed's folder", quoted(url)));
            return fail(
                url_node,
                Diagnostic { severity: Severity::Warning, ..fault.with_code("missing-package") },
            );
        }
        _ => {
            run.note("some packages do not lie beside their feed, so they were not verified");
            return None;
        }
    };
    let related = Origin::whole_file(shown(&path));
    let checked = match digest(&path) {
        Ok(digest) if !digest.eq_ignore_ascii_case(&listed_digest) => {
            let fault = unusable(format!("the package's real SHA-256 is {digest}"))
                .with_code("package-digest");
            return fail(
                digest_node,
                fault.with_values(digest, listed_digest).with_related(related),
            );
        }
        other => other.and_then(|_| catalog::check_package(run, &path)),
    };
    let checked = match checked {
        Ok(checked) => checked,
        Err(error) => {
            return fail(url_node, unusable(error.to_string()).with_code("invalid-package"));
        }
    };
    let listed = item.text("catalogId").zip(item.text("version"));
    let other = checked
        .identity
        .filter(|held| listed.is_some_and(|(id, version)| held.0 != id || held.1 != version));
    let fault = other.map(|(id, version)| {
        let fault = unusable(format!("this package holds {} {}", quoted(&id), quoted(&version)));
        (url_node, fault.with_code("package-content").with_related(related))
    });
    let entries = ["workflows", "supportAssets"]
        .into_iter()
        .flat_map(|key| item.get("manifest").unwrap_or(item).list(key));
    let mut paths = entries.filter_map(|entry| entry.get("relativePath"));
    let is_sound = checked.found.diagnostics.iter().all(|each| each.severity != Severity::Error);
    let absent = paths.find(|path| {
        is_sound && path.as_str().is_some_and(|path| !checked.referenced.contains(&*path))
    });
    let absent = absent.map(|path| {
        (
            path,
            unusable("the package's catalog has no such file".into()).with_code("package-content"),
        )
    });
    Some((fault.or(absent), checked.found))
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
