use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, UNIX_EPOCH};

use cuddler::ErrorKind;
use cuddler::prelude::*;
use cuddler_tests::files::{self, scratch, tree};
use cuddler_tests::sample::{self, catalog_of, step};
use serde_json::json;

use crate::{CHILD, assert_contains, sha256};

#[cfg(unix)]
const RICH_DIGEST: &str = "5c038be3fb64ac7110ecfe1b05ac75f2050ff6a944bd42bfe8dd7b8194d01468";

fn versioned(version: &str) -> Catalog {
    sample::rich().version(version.parse().unwrap()).build().unwrap()
}

fn listed(feed: &Path) -> Vec<String> {
    let items = files::json(feed.join("feed.json"));
    let name = |item: &serde_json::Value| {
        let package = fs::read(feed.join(item["downloadUrl"].as_str().unwrap())).unwrap();
        assert_eq!(item["packageSha256"], sha256(package));
        format!("{} {}", item["catalogId"].as_str().unwrap(), item["version"].as_str().unwrap())
    };
    items.as_array().unwrap().iter().map(name).collect()
}

#[test]
fn an_item_follows_every_derivation_rule() {
    let folder = scratch();
    let feed = Feed::at(&folder)
        .author("Support desk")
        .tags(["a", "b"])
        .installation_summary("Adds two workflows.")
        .published_on(UNIX_EPOCH + Duration::from_millis(1_800_000_000_900));
    let published = feed.publish(&versioned("2.3.0")).unwrap();
    let item = json!({
        "catalogId": "ops", "version": "2.3.0", "displayName": "Operations", "description": "A catalog.",
        "author": "Support desk", "tags": ["a", "b"], "publishedOnUtc": "2027-01-15T08:00:00Z",
        "downloadUrl": "packages/ops/ops-2.3.0.zip", "packageSha256": published.sha256(),
        "manifest": {
            "contractVersion": "1.0.0", "catalogId": "ops", "version": "2.3.0", "displayName": "Operations",
            "description": "A catalog.", "author": "Support desk", "tags": ["a", "b"],
            "installationSummary": "Adds two workflows.", "publishedOnUtc": "2027-01-15T08:00:00Z",
            "workflows": [
                {"workflowId": "intake", "title": "Flow intake", "relativePath": "intake/workflow.manifest.json"},
                {"workflowId": "close", "title": "Flow close", "relativePath": "close/workflow.manifest.json"}
            ],
            "supportAssets": [{
                "assetId": "intake-fix-script", "relativePath": "intake/fix/script.ps1",
                "description": "Supporting script for step \"Step fix\" in workflow \"Flow intake\"."
            }]
        }
    });
    assert_eq!(files::json(folder.path().join("feed.json")), json!([item]));
}

#[test]
#[cfg(unix)]
fn the_digest_depends_on_content_alone() {
    for (umask, zone) in [("022", "UTC"), ("077", "Pacific/Auckland")] {
        let feed = scratch();
        let mut child = Command::new("sh");
        child.args(["-c", &format!("umask {umask}; exec \"$0\" publish-rich ."), CHILD]);
        assert!(child.current_dir(&feed).env("TZ", zone).status().unwrap().success());
        assert_eq!(sha256(&tree(&feed)["packages/ops/ops-1.0.0.zip"]), RICH_DIGEST);
    }
}

#[test]
fn a_package_holds_exactly_the_declared_files_in_order() {
    let (out, catalog) = (scratch(), versioned("1.0.0"));
    let root = catalog.emit(&out).unwrap().folder().to_owned();
    let mut declared = tree(&root);
    declared.remove(".cuddler-emit.json");
    for stray in [".git/config", ".env", "old.zip"] {
        files::write(root.join(stray), "secret");
    }
    let published = Feed::at(root.join("feed")).publish(&catalog).unwrap();
    let mut archive = zip::ZipArchive::new(fs::File::open(published.package()).unwrap()).unwrap();
    assert_eq!(archive.len(), declared.len());
    for (index, (path, bytes)) in declared.iter().enumerate() {
        let mut entry = archive.by_index(index).unwrap();
        assert_eq!(
            (entry.name_raw(), entry.compression()),
            (path.as_bytes(), zip::CompressionMethod::Stored)
        );
        let mut content = Vec::new();
        entry.read_to_end(&mut content).unwrap();
        assert_eq!(&content, bytes);
    }
}

#[test]
fn what_is_published_never_changes() {
    let folder = scratch();
    let first = Feed::at(&folder).published_on(UNIX_EPOCH).publish(&versioned("2.3.0")).unwrap();
    let before = (tree(&folder), files::modified_times(folder.path()));
    assert!(first.is_new() && !Feed::at(&folder).publish(&versioned("2.3.0")).unwrap().is_new());

    let changed = versioned("2.3.0").into_builder().name("Other").build().unwrap();
    let other = Feed::at(scratch().path()).dry_run(true).publish(&changed).unwrap();
    let error = Feed::at(&folder).publish_all([&versioned("3.0.0"), &changed]).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Refused);
    assert_contains(error, &[first.sha256(), other.sha256()]);
    let error = Feed::at(&folder).tags(["new"]).publish(&versioned("2.3.0")).unwrap_err();
    assert_contains(error, &["`tags` is listed as nothing"]);
    assert_eq!((tree(&folder), files::modified_times(folder.path())), before);
}

#[test]
fn items_are_sorted_by_precedence_and_earlier_ones_are_kept_whole() {
    let folder = scratch();
    let (feed, path) = (Feed::at(&folder), folder.path().join("feed.json"));
    feed.publish(&versioned("1.10.0")).unwrap();
    files::replace_in(&path, "\"version\"", "\"rating\": 4.50,\n    \"version\"");
    let item = files::text(&path).trim_matches(['[', ']', '\n']).to_owned();
    feed.publish(&versioned("1.2.0")).unwrap();
    feed.publish(&versioned("1.9.0")).unwrap();
    let integer = sample::rich().version(Version::integer(1.try_into().unwrap()));
    feed.publish(&integer.build().unwrap()).unwrap();
    assert_eq!(listed(folder.path()), ["ops 1.0.0", "ops 1.2.0", "ops 1.9.0", "ops 1.10.0"]);
    assert_contains(files::text(&path), &[&item]);
}

#[test]
fn a_damaged_or_missing_feed_is_never_taken_for_empty() {
    let folder = scratch();
    let (feed, path) = (Feed::at(&folder), folder.path().join("feed.json"));
    feed.publish(&versioned("1.0.0")).unwrap();
    for (damage, cause) in [
        ("[\n<<<<<<< HEAD\n]", "merge conflict"),
        ("", "empty"),
        ("{}", "an object"),
        ("[{}]", "catalogId"),
    ] {
        files::write(&path, damage);
        let before = tree(&folder);
        assert_contains(
            feed.publish(&versioned("2.0.0")).unwrap_err(),
            &["feed.json is damaged", cause],
        );
        assert_eq!(tree(&folder), before);
    }
    fs::remove_file(&path).unwrap();
    assert_contains(feed.publish(&versioned("2.0.0")).unwrap_err(), &["feed.json is missing"]);
}

#[test]
fn a_lost_package_is_restored_but_an_altered_one_is_not_replaced() {
    let folder = scratch();
    let publish = || Feed::at(&folder).publish(&versioned("1.0.0"));
    let package = publish().unwrap().package().to_owned();
    fs::remove_file(&package).unwrap();
    publish().unwrap();
    assert_eq!(listed(folder.path()), ["ops 1.0.0"]);
    files::write(&package, "altered");
    assert_eq!(publish().unwrap_err().kind(), ErrorKind::Refused);
    assert_eq!(files::text(package), "altered");
}

#[test]
fn an_unresolved_marker_blank_metadata_and_a_dry_run_write_nothing() {
    let folder = scratch();
    let feed = Feed::at(folder.path().join("feed"));
    let unfinished = catalog_of([step("a").instructions("Call <UNRESOLVED: whom?> first.")]);
    assert_contains(feed.publish(&unfinished).unwrap_err(), &["SDK-011", "<UNRESOLVED: whom?>"]);
    assert_contains(
        feed.clone().author("").publish(&versioned("1.0.0")).unwrap_err(),
        &["author is blank"],
    );
    assert!(feed.dry_run(true).publish(&versioned("1.0.0")).unwrap().is_new());
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn eight_publishers_a_reader_and_a_kill_lose_nothing() {
    let folder = scratch();
    let start = |n| {
        let mut child = Command::new(CHILD);
        child
            .arg("publish-many")
            .arg(folder.path())
            .args([format!("c{n}").as_str(), if n == 0 { "1000" } else { "4" }]);
        child.stdout(Stdio::piped()).spawn().unwrap()
    };
    let mut children: Vec<_> = (0..8).map(start).collect();
    let mut outputs: Vec<_> =
        children.iter_mut().map(|c| BufReader::new(c.stdout.take().unwrap()).lines()).collect();
    let mut finished = vec![outputs[0].next().unwrap().unwrap()];
    children[0].kill().unwrap();
    while children.iter_mut().any(|child| child.try_wait().unwrap().is_none()) {
        assert!(listed(folder.path()).contains(&finished[0]));
    }
    assert!(children[1..].iter_mut().all(|child| child.wait().unwrap().success()));
    finished.extend(outputs.into_iter().flatten().map(Result::unwrap));

    Feed::at(&folder).publish(&versioned("1.0.0")).unwrap();
    let listed = listed(folder.path());
    assert!(finished.len() > 28 && finished.iter().all(|name| listed.contains(name)), "{listed:?}");
}

#[test]
#[cfg(unix)]
fn a_listed_package_is_not_replaced_through_a_link() {
    let folder = scratch();
    let first = Feed::at(&folder).publish(&versioned("1.0.0")).unwrap();
    std::os::unix::fs::symlink(first.package(), first.package().with_file_name("ops-1.0.1.zip"))
        .unwrap();
    assert_contains(Feed::at(&folder).publish(&versioned("1.0.1")).unwrap_err(), &["is a link"]);
    assert_eq!(listed(folder.path()), ["ops 1.0.0"]);
}
