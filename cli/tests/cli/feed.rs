//! The commands that read a feed.

use std::fs;

use cuddler_tests::assert_contains;
use cuddler_tests::files::{self, replace_in, rich_on_disk, tree};
use serde_json::json;

use crate::cuddler;

#[test]
fn diff_compares_with_the_latest_published_version() {
    let (out, root) = rich_on_disk();
    let set = |key: &str, value: &str| {
        files::edit(root.join("catalog.manifest.json"), |manifest| manifest[key] = json!(value))
    };
    for version in ["1.10.0", "1.9.0"] {
        set("version", version);
        cuddler(&out, "publish ops --feed feed", 0);
    }
    fs::copy(out.path().join("feed/feed.json"), out.path().join("feed/old.json")).unwrap();
    replace_in(
        root.join("close/thank.process.json"),
        "\"outputKey\": \"note\"",
        "\"outputKey\": \"text\"",
    );
    for (version, code) in [("1.11.0", 1), ("2.0.0", 0)] {
        set("version", version);
        for format in ["human", "json", "markdown"] {
            let diff = |old| cuddler(&out, &format!("diff {old} ops --format {format}"), code);
            let expected = diff("feed/packages/ops/ops-1.10.0.zip").stdout;
            for feed in ["feed", "feed/feed.json", "feed/old.json"] {
                let outcome = diff(feed);
                assert_eq!(outcome.stdout, expected);
                assert_contains(outcome.stderr, &["ops 1.10.0"]);
            }
        }
    }
    assert_contains(
        cuddler(out.path().join("feed"), "diff feed.json ../ops", 0).stdout,
        &["major"],
    );
    assert_contains(cuddler(&out, "diff ops feed", 2).stderr, &["comes first"]);
    files::write(out.path().join("feed/packages/ops/ops-1.10.0.zip"), "altered");
    assert_contains(cuddler(&out, "diff feed ops", 1).stderr, &["digest"]);
    set("id", "hiring");
    assert_contains(cuddler(&out, "diff feed ops", 2).stderr, &["`hiring` was never published"]);
}

#[test]
fn publish_can_deny_warnings() {
    let (out, root) = rich_on_disk();
    files::edit(root.join("catalog.manifest.json"), |manifest| manifest["version"] = json!(2));
    let before = tree(&out);
    for more in ["", " --dry-run"] {
        let outcome = cuddler(&out, &format!("publish ops --feed feed --deny-warnings{more}"), 1);
        assert_contains(outcome.stderr, &["warning[SDK-009]", "nothing was published"]);
        assert_eq!(outcome.stdout, "");
    }
    assert!(tree(&out) == before && !out.path().join("feed").exists());
    cuddler(&out, "publish ops --feed feed", 0);
    cuddler(&out, "publish ops --feed feed --deny-warnings", 0);
}

#[test]
fn a_file_that_is_named_is_known_by_its_content() {
    let (out, _) = rich_on_disk();
    cuddler(&out, "publish ops --feed .", 0);
    let (feed, example) = (out.path().join("feed.json"), out.path().join("feed.example.json"));
    let canonical = files::text(&feed);
    files::write(&example, files::json(&feed).to_string());
    cuddler(&out, "check feed.example.json --deny-warnings", 0);
    cuddler(&out, "fmt feed.example.json", 0);
    assert_eq!(files::text(&example), canonical);

    fs::copy(out.path().join("packages/ops/ops-1.0.0.zip"), out.path().join("download")).unwrap();
    cuddler(&out, "check download", 0);
    for (text, code, said) in [
        (&*canonical.replacen("Operations", "Other", 1), 1, "AUT-SEM-008"),
        (&canonical[..100], 1, "AUT-SCHEMA-003"),
        ("[]", 0, "0 errors"),
        ("[1]", 2, "none of the standard's files"),
    ] {
        files::write(&example, text);
        let outcome = cuddler(&out, "check feed.example.json", code);
        assert_contains(outcome.stdout + &outcome.stderr, &[said]);
    }
}
