//! One publish: decide everything under the lock, then write the packages, then the feed.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use cuddler_rules::json::{self, Document};
use cuddler_rules::path::{self, FileKind};
use cuddler_rules::{printable, syntax};

use super::index::{self, Items};
use super::{Feed, Package, Published};
use crate::Error;
use crate::feed::Release;
use crate::files::{self, Confined, Durability, Lock, named};
use crate::wire::feed::{Item, PACKAGES_FOLDER, items};
use crate::wire::listing::Metadata;

/// `accept` sees the new items as a feed of their own, before anything else happens.
/// `approve` sees the results before anything is written.
pub(super) fn publish(
    feed: &Feed,
    packages: &[Package],
    accept: impl FnOnce(&str) -> Result<(), Error>,
    approve: impl FnOnce(&mut [Published]) -> Result<(), Error>,
) -> Result<Vec<Published>, Error> {
    check_metadata(&feed.metadata)?;
    let time = utc_time(feed.time.unwrap_or_else(SystemTime::now))?;
    let mut new_items = Vec::new();
    for package in packages {
        new_items.push(package.contents.item(&feed.metadata, &package.sha256, &time)?);
    }
    let new_items = format!("[{}]", new_items.join(","));
    files::require_readable(FileKind::Feed.file_name(), new_items.as_bytes())?;
    accept(&new_items)?;
    let new_items =
        Document::parse(&new_items).map_err(|fault| Error::invalid(fault.to_string()))?;

    let _lock = (!feed.is_dry_run).then(|| Lock::folder(&feed.folder)).transpose()?;
    let mut folder = Confined::new(&feed.folder);
    let (feed_path, feed_file) = folder.file(FileKind::Feed.file_name())?;
    let bytes = match feed_file {
        Some(_) => files::read(&feed_path)?,
        None => refuse_orphans(&feed.folder).map(|()| b"[]".into())?,
    };
    let text = json::decode(&bytes).map_err(|fault| index::damaged(&feed_path, fault))?;
    let document = Document::parse(&text).map_err(|fault| index::damaged(&feed_path, fault))?;
    let mut index = Items::read(&document, &feed_path)?;

    let mut results = Vec::new();
    let mut writes = Vec::new();
    for (package, item) in packages.iter().zip(items(new_items.root())) {
        let release = package.release();
        let listed = index.get(&release);
        let place = match listed {
            Some(listed) => republish(package, listed, item, &mut folder, &mut writes)?,
            None => {
                let place = add(package, &index, &mut folder, &mut writes)?;
                index.insert(release.clone(), item);
                place
            }
        };
        results.push(Published {
            id: release.id,
            version: release.version,
            package: place,
            sha256: package.sha256.clone(),
            is_new: listed.is_none(),
            previous: None,
            warnings: Vec::new(),
            diagnostics: package.warnings.clone(),
            left_out: Vec::new(),
        });
    }
    for (published, package) in results.iter_mut().zip(packages) {
        if published.is_new
            && let Some(item) = index.before(&package.release())
        {
            published.previous = Some(Release::of(item, Some(feed.folder.as_path()))?);
        }
    }
    approve(&mut results)?;
    let mut new_text = None;
    if results.iter().any(Published::is_new) {
        let text = index.to_text();
        files::require_readable(named(&feed_path), text.as_bytes())?;
        new_text = Some(text);
    }
    if feed.is_dry_run {
        return Ok(results);
    }

    // An empty feed comes first, so that a kill never leaves packages with no feed beside them.
    if feed_file.is_none() {
        write_synced(&feed.folder, &[(feed_path.clone(), b"[]\n")])?;
    }
    write_synced(&feed.folder, &writes)?;
    if let Some(text) = new_text {
        write_synced(&feed.folder, &[(feed_path, text.as_bytes())])?;
    }
    Ok(results)
}

type Writes<'a> = Vec<(PathBuf, &'a [u8])>;

fn add<'a>(
    package: &'a Package,
    index: &Items<'_>,
    folder: &mut Confined<'_>,
    writes: &mut Writes<'a>,
) -> Result<PathBuf, Error> {
    let url = package.contents.download_url();
    if let Some(owner) = index.owner(&url) {
        return Err(Error::refused(format!(
            "{url} is already listed as the package of {owner}; correct that item's download URL"
        )));
    }
    // An unlisted file here is left from a publish that was killed.
    let (place, _) = folder.file(&url)?;
    if folder.met_a_link() && !place.ends_with(&url) {
        return Err(Error::refused(format!(
            "{url} is a link, so writing it would replace another file; remove the link"
        )));
    }
    writes.push((place.clone(), &package.zip));
    Ok(place)
}

fn republish<'a>(
    package: &'a Package,
    listed: Item<'_>,
    item: Item<'_>,
    folder: &mut Confined<'_>,
    writes: &mut Writes<'a>,
) -> Result<PathBuf, Error> {
    let refuse = |difference: String| {
        Err(Error::refused(format!(
            "{} is already published with {difference}\nhelp: what is published never changes, \
             so raise the catalog's version",
            package.release()
        )))
    };
    let digest = listed.package_sha256().map(|digest| digest.text).unwrap_or_default();
    if !digest.eq_ignore_ascii_case(&package.sha256) {
        return refuse(format!(
            "other content\n  listed: sha256 {}\n  new:    sha256 {}",
            printable::line(&digest),
            package.sha256
        ));
    }
    if let Some(difference) = index::metadata_difference(listed, item) {
        return refuse(format!("other metadata: {difference}"));
    }
    let url = listed.download_url().map(|url| url.text).unwrap_or_default();
    if !path::is_relative(&url) {
        return Ok(url.into_owned().into());
    }
    let (place, file) = folder.file(&url)?;
    if file.is_none() {
        writes.push((place.clone(), &package.zip));
    } else if fs::read(&place).map_err(Error::io("read", &place))? != package.zip {
        return Err(Error::refused(format!(
            "{} does not have the digest that the feed lists; delete it and publish again to restore it",
            named(&place)
        )));
    }
    Ok(place)
}

fn refuse_orphans(folder: &Path) -> Result<(), Error> {
    let packages = folder.join(PACKAGES_FOLDER);
    let has_packages = packages.read_dir().is_ok_and(|mut entries| entries.next().is_some());
    // A dry run holds no lock, so a first publisher may have written both in the meantime.
    if has_packages && !folder.join(FileKind::Feed.file_name()).exists() {
        return Err(Error::invalid(format!(
            "{} holds packages, but feed.json is missing, and a new one would not list them\n\
             help: restore feed.json, or move the packages away",
            named(&packages)
        )));
    }
    Ok(())
}

fn check_metadata(metadata: &Metadata) -> Result<(), Error> {
    let fields = [
        ("the author", metadata.author.as_slice()),
        ("the organization", metadata.organization.as_slice()),
        ("a category", &metadata.categories),
        ("a tag", &metadata.tags),
        ("the installation summary", metadata.installation_summary.as_slice()),
    ];
    match fields.iter().find(|(_, texts)| texts.iter().any(|text| syntax::is_blank(text))) {
        Some((what, _)) => {
            Err(Error::invalid(format!("{what} is blank; write it, or leave it out")))
        }
        None => Ok(()),
    }
}

fn utc_time(time: SystemTime) -> Result<String, Error> {
    (jiff::Timestamp::try_from(time).ok().map(|time| format!("{time:.0}")))
        .filter(|text| syntax::is_date_time(text))
        .ok_or_else(|| Error::invalid("the time of publishing must be in the years 0 to 9999"))
}

fn write_synced(root: &Path, files: &[(PathBuf, &[u8])]) -> Result<(), Error> {
    let mut folders = BTreeSet::new();
    for (path, bytes) in files {
        let parent = path.parent().unwrap_or(root);
        fs::create_dir_all(parent).map_err(Error::io("create the folder", parent))?;
        files::clear_up(parent);
        files::replace(path, bytes, Durability::Synced)?;
        folders.extend(parent.ancestors().take_while(|folder| folder.starts_with(root)));
    }
    // The new names must last too. Not every system can sync a folder, so a failure is no error.
    for folder in folders.into_iter().rev() {
        let _ = File::open(folder).and_then(|folder| folder.sync_all());
    }
    Ok(())
}
