//! What `cuddler publish` says beside its result, and what it refuses to write.

use std::fs::File;
use std::path::Path;

use cuddler::prelude::*;
use cuddler_tests::assert_contains;
use cuddler_tests::files::{self, rich_on_disk, scratch};
use cuddler_tests::sample::{self, catalog_of, step};
use serde_json::json;

use crate::cuddler;

#[test]
fn warnings_are_printed_and_files_left_out_are_named() {
    let out = scratch();
    let root = sample::rich().build().unwrap().emit(&out).unwrap().folder().to_owned();
    files::write(root.join(".git/config"), "");
    assert_eq!(cuddler(&out, "publish ops --feed ops/feed", 0).stderr, "");

    files::edit(root.join("catalog.manifest.json"), |manifest| manifest["version"] = json!(2));
    files::write(root.join("intake/fix/helper.psm1"), "");
    files::write(root.join("notes.txt"), "");
    let said = cuddler(&out, "publish ops --feed ops/feed", 0).stderr.replace('\\', "/");
    assert_contains(&said, &["warning[SDK-", "catalog.manifest.json"]);
    let named = "left out of its package:\n  ops/intake/fix/helper.psm1\n  ops/notes.txt\n";
    assert!(said.ends_with(named), "{said}");
}

/// Writes `ops`, with the steps `s0` to `s4`, each of which has a script.
fn five_scripts(out: impl AsRef<Path>) {
    catalog_of((0..5).map(|n| step(&format!("s{n}")).script("exit"))).emit(out).unwrap();
}

fn grow(script: impl AsRef<Path>) {
    File::create(script).unwrap().set_len(210 << 20).unwrap();
}

#[test]
fn a_package_past_1_gib_is_not_published() {
    let out = scratch();
    five_scripts(&out);
    for n in 0..5 {
        grow(out.path().join(format!("ops/flow/s{n}/script.ps1")));
    }
    let refusal = cuddler(&out, "publish ops --feed feed", 1).stderr;
    assert_contains(refusal, &["`ops`", "1051 MiB", "limit of 1 GiB", "help: split"]);
    assert!(!out.path().join("feed").exists());
}

#[test]
fn a_script_that_steps_share_counts_once_in_a_package() {
    let out = scratch();
    five_scripts(&out);
    let root = out.path().join("ops");
    files::edit(root.join("flow/workflow.manifest.json"), |manifest| {
        for step in manifest["steps"].as_array_mut().unwrap() {
            step["scriptPath"] = json!("script.ps1");
        }
    });
    let mut zip = zip::ZipWriter::new(File::create(out.path().join("ops.zip")).unwrap());
    let options =
        zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    let mut entries = files::tree(&root);
    entries.retain(|path, _| path.ends_with(".json") && !path.starts_with('.'));
    entries.insert("script.ps1".into(), vec![0; 210 << 20]);
    for (path, bytes) in entries {
        zip.start_file(path, options).unwrap();
        std::io::Write::write_all(&mut zip, &bytes).unwrap();
    }
    zip.finish().unwrap();
    assert_contains(cuddler(&out, "check ops.zip", 0).stderr, &["0 errors"]);
}

#[test]
fn a_download_url_may_start_with_a_dot_for_every_command() {
    let (out, _) = rich_on_disk();
    cuddler(&out, "publish ops --feed feed", 0);
    files::replace_in(out.path().join("feed/feed.json"), "\"packages/", "\"./packages/");
    std::fs::remove_file(out.path().join("feed/packages/ops/ops-1.0.0.zip")).unwrap();
    assert_contains(cuddler(&out, "publish ops --feed feed", 0).stdout, &["already published"]);
    cuddler(&out, "check feed --deny-warnings", 0);
    cuddler(&out, "doc feed --out site", 0);
    assert!(Catalog::load(out.path().join("feed/packages/ops/ops-1.0.0.zip")).is_ok());
}
