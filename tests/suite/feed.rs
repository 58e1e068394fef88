//! Reading a feed, denying warnings, and what `check` says of a feed.

use std::fs;
use std::path::Path;
use std::time::{Duration, UNIX_EPOCH};

use cuddler::check::Checker;
use cuddler::doc::{Format, Site};
use cuddler::feed::Index;
use cuddler::prelude::*;
use cuddler::{Error, ErrorKind, Severity};
use cuddler_tests::files::{self, edit, scratch, tree};
use cuddler_tests::outside::checkout;
use cuddler_tests::sample::{self, step};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{assert_contains, sha256};

const PACKAGE: &str = "packages/ops/ops-1.0.0.zip";

fn ops(version: &str) -> Catalog {
    sample::rich().version(version.parse().unwrap()).build().unwrap()
}

/// `ops` without most of its steps, which is a breaking change.
fn cut_down(version: &str) -> Catalog {
    let catalog = sample::catalog([sample::workflow("close", [step("thank")])]);
    catalog.version(version.parse().unwrap()).build().unwrap()
}

/// Its integer version is a warning.
fn with_a_warning() -> Catalog {
    sample::rich().id(id!("old")).version(Version::integer(3.try_into().unwrap())).build().unwrap()
}

/// Publishes these versions of `ops`, a day apart.
fn feed_of(versions: &[&str]) -> TempDir {
    let folder = scratch();
    for (day, version) in (0..).zip(versions) {
        let time = UNIX_EPOCH + Duration::from_secs(day * 86_400);
        Feed::at(&folder).published_on(time).publish(&ops(version)).unwrap();
    }
    folder
}

fn edit_items(folder: impl AsRef<Path>, change: impl FnOnce(&mut Vec<Value>)) {
    edit(folder.as_ref().join("feed.json"), |feed| change(feed.as_array_mut().unwrap()));
}

fn latest(folder: impl AsRef<Path>) -> Result<Catalog, Error> {
    Index::open(folder)?.latest("ops")?.load()
}

#[track_caller]
fn assert_fails<T: std::fmt::Debug>(result: Result<T, Error>, kind: ErrorKind, parts: &[&str]) {
    let error = result.unwrap_err();
    assert_eq!(error.kind(), kind, "{error}");
    assert_contains(error, parts);
}

#[test]
fn releases_are_listed_by_version_whatever_their_order_or_time() {
    let folder = feed_of(&["1.10.0", "1.2.0", "1.9.0"]);
    Feed::at(&folder).publish(&with_a_warning()).unwrap();
    edit_items(&folder, |items| items.reverse());
    let index = Index::open(folder.path().join("feed.json")).unwrap();
    let all: Vec<_> = index.releases().iter().map(ToString::to_string).collect();
    assert_eq!(all, ["old 3.0.0", "ops 1.2.0", "ops 1.9.0", "ops 1.10.0"]);
    assert_eq!(index.catalogs().map(Id::as_str).collect::<Vec<_>>(), ["old", "ops"]);
    assert_eq!((index.versions("ops").len(), index.versions("op").len()), (3, 0));

    let latest = index.latest("ops").unwrap();
    assert_eq!((latest.name(), latest.description()), ("Operations", Some("A catalog.")));
    assert_eq!(latest.published_on(), Some("1970-01-01T00:00:00Z"));
    assert_eq!(latest.download_url(), "packages/ops/ops-1.10.0.zip");
    assert_eq!(latest.sha256(), sha256(&tree(&folder)[latest.download_url()]));
    assert_eq!(latest.load().unwrap(), ops("1.10.0"));
    let old = with_a_warning();
    assert_eq!(index.release(old.id(), old.version()).unwrap().load().unwrap(), old);
}

#[test]
fn fetched_bytes_give_the_published_catalog_and_its_files() {
    let folder = feed_of(&["1.0.0"]);
    let served = tree(&folder);
    let index = Index::from_bytes(&served["feed.json"]).unwrap();
    let release = index.latest("ops").unwrap();
    let loaded = release.load_bytes(&served[release.download_url()]).unwrap();
    let (first, second) = (scratch(), scratch());
    ops("1.0.0").emit(&first).unwrap();
    loaded.emit(&second).unwrap();
    assert_eq!(tree(&first), tree(&second));
    assert_fails(release.load(), ErrorKind::Usage, &["load_bytes", PACKAGE]);
    assert_fails(release.load_bytes("Not found"), ErrorKind::Invalid, &[&sha256("Not found")]);
}

#[test]
fn a_feed_of_the_first_release_opens() {
    let stored = checkout().join("tests/golden/stored-v1");
    let source = Catalog::load(stored.join("catalogs/ops")).unwrap();
    assert_eq!(latest(stored.join("feed")).unwrap(), source);
}

#[test]
fn a_package_that_is_not_the_listed_one_is_refused() {
    let folder = feed_of(&["1.0.0"]);
    let package = folder.path().join(PACKAGE);
    let list = |bytes: &[u8]| {
        edit_items(&folder, |items| items[0]["packageSha256"] = json!(sha256(bytes).to_uppercase()))
    };
    let original = fs::read(&package).unwrap();
    list(&original);
    assert_eq!(latest(&folder).unwrap(), ops("1.0.0"));

    for (other, holds) in [(ops("1.0.1"), "holds ops 1.0.1"), (with_a_warning(), "holds old 3")] {
        let elsewhere = scratch();
        let bytes = fs::read(Feed::at(&elsewhere).publish(&other).unwrap().package()).unwrap();
        files::write(&package, &bytes);
        list(&original);
        let digests = [&*sha256(&original), &*sha256(&bytes), "was not opened"];
        assert_fails(latest(&folder), ErrorKind::Invalid, &digests);
        assert_fails(Site::from_path(&folder, Format::Html), ErrorKind::Invalid, &digests);
        list(&bytes);
        assert_fails(latest(&folder), ErrorKind::Invalid, &[holds, "lists it as ops 1.0.0"]);
    }
    files::write(&package, "no zip");
    list(b"no zip");
    assert_fails(latest(&folder), ErrorKind::Invalid, &["ops-1.0.0.zip is not a package"]);
    fs::File::create(&package).unwrap().set_len((1 << 30) + 1).unwrap();
    assert_fails(latest(&folder), ErrorKind::Invalid, &["limit of 1 GiB"]);
    fs::remove_file(&package).unwrap();
    assert_fails(latest(&folder), ErrorKind::Io, &["ops 1.0.0 is missing", PACKAGE]);
}

#[test]
fn a_package_is_read_only_from_inside_the_folder() {
    let out = scratch();
    let folder = out.path().join("feed");
    let outside = out.path().join("ops.zip");
    fs::rename(Feed::at(&folder).publish(&ops("1.0.0")).unwrap().package(), &outside).unwrap();
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&outside, folder.join(PACKAGE)).unwrap();
        assert_fails(latest(&folder), ErrorKind::Refused, &["is a link"]);
    }
    for (url, kind, cause) in [
        ("../ops.zip", ErrorKind::Invalid, "not a path inside"),
        ("packages/../../ops.zip", ErrorKind::Invalid, "not a path inside"),
        (outside.to_str().unwrap(), ErrorKind::Invalid, "not a path inside"),
        ("https://example.invalid/ops.zip", ErrorKind::Io, "nothing is fetched"),
    ] {
        edit_items(&folder, |items| items[0]["downloadUrl"] = json!(url));
        assert_fails(latest(&folder), kind, &[cause]);
    }
    let index = Index::open(&folder).unwrap();
    let fetched = fs::read(outside).unwrap();
    assert_eq!(index.latest("ops").unwrap().load_bytes(fetched).unwrap(), ops("1.0.0"));
}

#[test]
fn an_unknown_id_or_version_is_told_what_there_is() {
    let folder = feed_of(&["1.0.0", "1.2.0"]);
    let index = Index::open(&folder).unwrap();
    assert_fails(index.latest("osp"), ErrorKind::Usage, &["never published", "mean `ops`?"]);
    assert_fails(index.release("hiring", version!("1.0.0")), ErrorKind::Usage, &["has `ops`"]);
    let parts = ["no version 1.1.0 of `ops`", "1.0.0, 1.2.0"];
    assert_fails(index.release("ops", version!("1.1.0")), ErrorKind::Usage, &parts);
    let empty = Index::from_bytes("[]").unwrap();
    assert_fails(empty.latest("ops"), ErrorKind::Usage, &["no catalog yet"]);
    let unreadable = Index::from_bytes("[{}]").unwrap();
    assert_fails(unreadable.latest("ops"), ErrorKind::Usage, &["can be read, such as item 1"]);
}

#[test]
fn what_is_no_feed_is_refused() {
    let numbers = format!("[{}0]", "0,".repeat(10_000));
    for (text, cause) in [("", "empty"), ("{}", "an object"), ("[", "line 1"), (&numbers, "over")] {
        assert_fails(Index::from_bytes(text), ErrorKind::Invalid, &["is not a feed", cause]);
    }
    assert_fails(Index::open(scratch()), ErrorKind::Io, &["feed.json"]);
}

#[test]
fn a_bad_item_is_passed_over_unless_it_may_be_the_latest() {
    let with_copy = |key: &str, value: Value, version: &str| {
        let folder = feed_of(&["1.0.0"]);
        edit_items(&folder, |items| {
            let mut copy = items[0].clone();
            copy["version"] = json!(version);
            copy[key] = value;
            items.extend([copy, json!({"title": "Another tool's"}), json!(7)]);
        });
        Index::open(folder).unwrap()
    };
    for (index, passed_over) in [
        (with_copy("rating", json!(5), "1.0.0"), 2),
        (with_copy("rating", json!(5), "2.0.0-rc.1"), 3),
        (with_copy("packageSha256", json!(null), "0.9.0"), 3),
        (with_copy("catalogId", json!("Not\nan id"), "2.0.0"), 3),
    ] {
        assert_eq!(index.latest("ops").unwrap().version(), version!("1.0.0"));
        assert_eq!((index.releases().len(), index.passed_over().count()), (1, passed_over));
        assert!(index.passed_over().all(|line| line.starts_with("item ") && !line.contains('\n')));
    }
    for (index, cause) in [
        (with_copy("packageSha256", json!(null), "2.0.0"), "it has no SHA-256"),
        (with_copy("rating", json!(5), "v2"), "item 2"),
        (with_copy("packageSha256", json!(sha256("")), "1.0.0"), "items 1 and 2"),
    ] {
        assert_fails(index.latest("ops"), ErrorKind::Invalid, &[cause]);
    }
    let index = with_copy("downloadUrl", json!(null), "2.0.0");
    assert!(index.release("ops", version!("1.0.0")).is_ok());
    assert_fails(index.release("ops", version!("2.0.0")), ErrorKind::Invalid, &["download URL"]);
}

#[test]
fn a_denied_warning_leaves_no_trace_and_gives_every_reason() {
    for is_dry_run in [false, true] {
        let out = scratch();
        let feed = Feed::at(out.path().join("a/feed")).deny_warnings(true).dry_run(is_dry_run);
        let result = feed.publish_all([&cut_down("1.1.0"), &ops("1.0.0"), &with_a_warning()]);
        let reasons = ["1.0.0 to 1.1.0 is too small", "old: 3.0.0 has 1 warning", "SDK-009"];
        assert_fails(result, ErrorKind::Refused, &reasons);
        assert_eq!(fs::read_dir(&out).unwrap().count(), 0);
    }
}

#[test]
fn denying_warnings_passes_a_right_bump_and_what_is_published_already() {
    let folder = feed_of(&["1.0.0"]);
    Feed::at(&folder).publish(&with_a_warning()).unwrap();
    let (feed, before) = (Feed::at(&folder).deny_warnings(true), tree(&folder));
    assert_fails(feed.publish(&cut_down("1.1.0")), ErrorKind::Refused, &["major bump"]);
    assert!(!feed.publish(&with_a_warning()).unwrap().is_new());
    assert_eq!(tree(&folder), before);
    let published = feed.publish(&cut_down("2.0.0")).unwrap();
    assert!(published.is_new() && published.warnings().is_empty());

    // A package that is swapped for the new one must not make the change look harmless.
    fs::copy(folder.path().join(PACKAGE), published.package()).unwrap();
    assert_fails(feed.publish(&ops("2.0.1")), ErrorKind::Refused, &["not judged", "digest"]);
}

#[test]
fn a_feed_that_is_not_derived_as_the_standard_says_gets_warnings() {
    let warnings = |change: &dyn Fn(&mut Vec<Value>)| {
        let folder = feed_of(&["1.9.0", "1.10.0"]);
        edit_items(&folder, change);
        let report = Checker::default().check_paths([&folder]).unwrap();
        let mut found = Vec::new();
        for each in report.diagnostics() {
            assert_eq!((each.rule(), each.severity()), (Rule::MisderivedFeed, Severity::Warning));
            found.push(format!("{} {}", each.code().unwrap(), each.origin().pointer().unwrap()));
        }
        found
    };
    assert!(warnings(&|_| {}).is_empty());
    assert_eq!(warnings(&|items| items.reverse()), ["unsorted-items /1/catalogId"]);
    for (code, pointer, value) in [
        ("not-utc", "/publishedOnUtc", json!("2027-01-15T10:00:00+02:00")),
        ("not-utc", "/manifest/publishedOnUtc", json!("2027-01-15T08:00:00+00:00")),
        ("package-listing", "/manifest/displayName", json!("Other")),
        ("package-listing", "/manifest/description", json!("Other")),
        ("package-listing", "/manifest/workflows/1/title", json!("Other")),
        ("package-listing", "/manifest/workflows/1/relativePath", json!("intake/fix/script.ps1")),
        ("package-listing", "/manifest/supportAssets", json!([])),
        ("package-listing", "/manifest/supportAssets/0/description", json!("Other")),
    ] {
        let found = warnings(&|items| {
            items[0]
                .as_object_mut()
                .unwrap()
                .retain(|key, _| key != "displayName" && key != "description");
            *items[0].pointer_mut(pointer).unwrap() = value.clone();
        });
        assert_eq!(found, [format!("{code} /0{pointer}")]);
    }
    let swapped =
        warnings(&|items| items[1]["manifest"]["workflows"].as_array_mut().unwrap().reverse());
    assert_eq!(swapped, ["package-listing /1/manifest/workflows"]);
}
