//! The bytes of large packages, and the limits on what is written.

use cuddler::ErrorKind;
use cuddler::prelude::*;
use cuddler_tests::files::{self, scratch, tree};
use cuddler_tests::sample::{catalog, catalog_of, step, workflow};

use crate::assert_contains;

/// The digest of the zip that release 0.1.0 writes for 65,536 files.
const ZIP64_DIGEST: &str = "bc331043e5e241e45bfa64841212b15436bcb90b418844a3c18137d6b701807f";

/// A catalog of two manifests, and a questionnaire and a script for each step.
fn with_steps(count: usize) -> Catalog {
    catalog_of((0..count).map(|n| step(&format!("s{n}")).script("")))
}

#[test]
fn a_package_of_more_than_65535_files_has_the_released_bytes() {
    let published = Feed::at(scratch().path()).dry_run(true).publish(&with_steps(32_767)).unwrap();
    assert_eq!(published.sha256(), ZIP64_DIGEST);
}

#[test]
fn a_package_of_more_than_100000_files_is_not_published() {
    let feed = scratch();
    let error = Feed::at(&feed).publish(&with_steps(50_000)).unwrap_err();
    assert_contains(error, &["100002 files", "limit of 100,000 entries"]);
    assert!(tree(&feed).is_empty());
}

#[test]
fn a_file_past_256_mib_is_neither_emitted_nor_published() {
    let (out, large) = (scratch(), catalog_of([step("s").script(vec![0; (256 << 20) + 1])]));
    for error in [large.emit(&out).unwrap_err(), Feed::at(&out).publish(&large).unwrap_err()] {
        assert_eq!(error.kind(), ErrorKind::Invalid);
        assert_contains(error, &["ops/flow/s/script.ps1", "256 MiB"]);
    }
    assert_eq!(out.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_feed_that_would_grow_past_256_mib_is_left_as_it_is() {
    let folder = scratch();
    let release = |version| catalog([workflow("flow", [step("s")])]).version(version).build();
    Feed::at(&folder).publish(&release(version!("1.0.0")).unwrap()).unwrap();
    let (path, key) = (folder.path().join("feed.json"), "\"catalogId\"");
    let padding = "x".repeat((256 << 20) - files::text(&path).len() - 100);
    files::replace_in(&path, key, &format!("\"padding\": \"{padding}\", {key}"));
    let before = tree(&folder);
    let error = Feed::at(&folder).publish(&release(version!("2.0.0")).unwrap()).unwrap_err();
    assert_contains(error, &["feed.json would be past the limit of 256 MiB"]);
    assert!(tree(&folder) == before);
}
