//! Files of another shape, through load, emit, publish and the feed.

#[allow(dead_code, unreachable_pub)]
#[path = "../../examples/dialect/main.rs"]
mod example;

use std::fs;
use std::path::{Path, PathBuf};

use cuddler::check::Checker;
use cuddler::dialect::{Dialect, DocumentKind, RewriteResult};
use cuddler::feed::Index;
use cuddler::format::Formatter;
use cuddler::prelude::*;
use cuddler::{Diagnostic, Error, ErrorKind, Schemas};
use cuddler_tests::files::{self, edit, replace_in, scratch, tree};
use cuddler_tests::{assert_contains, random, sample};
use example::dialect::{to_ours, to_theirs};
use proptest::prelude::*;
use serde_json::{Value, json};

const STEP: &str = "triage/sort.process.json";

/// The example's schemas, with an open one for each adjunct, and any others by their names.
fn schemas_with(others: &[(&str, Value)]) -> Schemas {
    let folder = scratch();
    for (path, bytes) in tree(Path::new(example::HERE).join("schemas")) {
        files::write(folder.path().join(path), bytes);
    }
    let adjuncts = ["plugin.manifest", "skill.manifest", "exec.workflow"].map(|it| (it, json!({})));
    for (name, schema) in adjuncts.iter().chain(others) {
        let mut schema = schema.clone();
        schema["$id"] = json!(format!("https://example.com/process/{name}.schema.json"));
        files::write(folder.path().join(format!("{name}.schema.json")), schema.to_string());
    }
    Schemas::from_folder(&folder).unwrap()
}

fn theirs() -> Dialect {
    Dialect::new(&schemas_with(&[]), to_ours, to_theirs).unwrap()
}

/// The example's dialect, with a further change to each questionnaire in their shape.
fn theirs_but(
    on_reading: fn(&mut Value) -> RewriteResult,
    on_writing: fn(&mut Value) -> RewriteResult,
) -> Dialect {
    let read = move |kind, document: &mut Value| {
        if kind == DocumentKind::Questionnaire {
            on_reading(document)?;
        }
        to_ours(kind, document)
    };
    let write = move |kind, document: &mut Value| {
        to_theirs(kind, document)?;
        if kind == DocumentKind::Questionnaire { on_writing(document) } else { Ok(()) }
    };
    Dialect::new(&schemas_with(&[]), read, write).unwrap()
}

fn unchanged(_: &mut Value) -> RewriteResult {
    Ok(())
}

/// A scratch folder with the example's catalog as `support/`.
fn on_disk() -> (tempfile::TempDir, PathBuf) {
    let out = scratch();
    for (path, bytes) in tree(Path::new(example::HERE).join("catalogs")) {
        files::write(out.path().join(path), bytes);
    }
    let root = out.path().join("support");
    (out, root)
}

fn loaded() -> Catalog {
    Catalog::load_in(Path::new(example::HERE).join("catalogs/support"), &theirs()).unwrap()
}

#[track_caller]
fn only(error: &Error) -> &Diagnostic {
    let [only] = error.diagnostics() else { panic!("{error}") };
    only
}

fn line_of(path: impl AsRef<Path>, part: &str) -> Option<usize> {
    Some(files::text(path).lines().position(|line| line.contains(part)).unwrap() + 1)
}

fn catalog_files(root: &Path) -> Vec<(String, Vec<u8>)> {
    tree(root).into_iter().filter(|(path, _)| !path.starts_with(".cuddler")).collect()
}

#[test]
fn the_example_writes_canonical_files_of_their_shape() {
    let out = scratch();
    example::run(out.path()).unwrap();
    let written = tree(&out);
    example::run(out.path()).unwrap();
    assert_eq!(tree(&out), written);

    let (root, dialect) = (out.path().join("catalogs/support"), theirs());
    let step = files::json(root.join(STEP));
    assert_eq!(step["questions"][0]["options"][1], json!({"id": "invoice", "text": "A bill"}));
    assert_eq!(
        step["questions"][1]["routing"],
        json!({"branches": [{"if": {"gte": 50}, "goTo": "manager"}], "otherwise": {"completeStep": true}})
    );
    let report = Checker::new(dialect.schemas()).check_paths([&root]).unwrap();
    assert!(report.diagnostics().is_empty(), "{report}");
    let formatter = Formatter::new(dialect.schemas()).unwrap();
    for (path, bytes) in catalog_files(&root) {
        assert_eq!(formatter.check(path, &bytes[..]).unwrap(), None);
    }
    assert!(Catalog::load(&root).is_err());
}

#[test]
fn load_then_emit_keeps_every_byte_and_each_mode_works() {
    let ((out, root), dialect) = (on_disk(), theirs());
    replace_in(
        root.join("catalog.manifest.json"),
        "  ]\n}",
        "  ],\n  \"pluginManifestPath\": \"plugin.manifest.json\"\n}",
    );
    let plugin = "{\n  \"$schema\": \"https://example.com/process/plugin.manifest.schema.json\",\n  \
        \"z\": 19.00,\n  \"a\": 1E3,\n  \"m\": 18446744073709551615\n}\n";
    files::write(root.join("plugin.manifest.json"), plugin);
    let before = catalog_files(&root);
    let catalog = Catalog::load_in(&root, &dialect).unwrap();
    assert!(catalog.emit_in(&out, &dialect, EmitMode::Safe).unwrap().is_unchanged());
    assert_eq!(catalog_files(&root), before);

    let renamed = catalog.into_builder().name("Help").build().unwrap();
    let emit = |mode| renamed.emit_in(&out, &dialect, mode).map(drop).map_err(|error| error.kind());
    assert_eq!(emit(EmitMode::Check), Err(ErrorKind::Drift));
    replace_in(root.join(STEP), "A bill", "An invoice");
    assert_eq!(emit(EmitMode::Safe), Err(ErrorKind::Refused));
    assert_eq!((emit(EmitMode::Force), emit(EmitMode::Check)), (Ok(()), Ok(())));
}

#[test]
fn an_edit_in_place_replaces_the_files_that_were_loaded() {
    let ((out, root), dialect) = (on_disk(), theirs());
    let mut draft = Catalog::load_in(&root, &dialect).unwrap().into_builder();
    draft.workflow_mut("triage").unwrap().rename_step("sort", id!("file")).unwrap();
    let catalog = draft.build().unwrap();
    catalog.emit_in(&out, &dialect, EmitMode::Safe).unwrap();
    assert!(!root.join(STEP).exists());
    assert_eq!(Catalog::load_in(&root, &dialect).unwrap(), catalog);
}

#[test]
fn their_schema_comes_first_with_the_lines_of_their_file() {
    let (_out, root) = on_disk();
    replace_in(root.join(STEP), "\"goTo\": \"share\"", "\"goTo\": 7");
    let error = Catalog::load_in(&root, &theirs()).unwrap_err();
    assert_eq!(only(&error).origin().line(), line_of(root.join(STEP), "goTo"));
    assert_eq!(only(&error).origin().pointer(), Some("/questions/0/routing/branches/0/goTo"));
}

#[test]
fn our_rules_say_that_they_read_the_rewritten_file_and_give_no_line() {
    for (old, new, rule, pointer) in [
        (
            "\"goTo\": \"share\"",
            "\"goTo\": \"gone\"",
            Rule::DanglingRoute,
            "/rules/0/nextQuestionId",
        ),
        (
            "\"id\": \"billing\"",
            "\"id\": \"billing\", \"icon\": 1",
            Rule::SchemaViolation,
            "/1/icon",
        ),
    ] {
        let (_out, root) = on_disk();
        replace_in(root.join(STEP), old, new);
        let error = Catalog::load_in(&root, &theirs()).unwrap_err();
        let fault = error.diagnostics().iter().find(|each| each.rule() == rule).unwrap();
        assert_contains(fault, &[STEP, pointer, "rewritten to our shape"]);
        assert!(fault.origin().line().is_none() && !error.to_string().contains("--schemas"));
    }
}

#[test]
fn a_loaded_part_points_at_its_line_in_their_file_or_at_none() {
    let (_out, root) = on_disk();
    let line = |dialect: &Dialect| {
        let catalog = Catalog::load_in(&root, dialect).unwrap();
        let questions = catalog.workflows()[0].steps()[0].questions();
        questions.iter().find(|each| each.id() == "share").unwrap().origin().line()
    };
    assert_eq!(line(&theirs()), line_of(root.join(STEP), "\"questionId\": \"share\""));
    let reverse = |step: &mut Value| {
        step["questions"].as_array_mut().unwrap().reverse();
        Ok(())
    };
    assert_eq!(line(&theirs_but(reverse, reverse)), None);
}

#[test]
fn a_dialect_that_drops_or_changes_a_key_is_refused_both_ways() {
    let drop_summary = |step: &mut Value| {
        step.as_object_mut().unwrap().remove("summary");
        Ok(())
    };
    let (out, root) = on_disk();
    replace_in(
        root.join(STEP),
        "\"entryQuestionId\"",
        "\"summary\": \"Be quick.\",\n\"entryQuestionId\"",
    );
    let error = Catalog::load_in(&root, &theirs_but(drop_summary, unchanged)).unwrap_err();
    assert_contains(only(&error), &[STEP, "/summary is dropped", "Be quick."]);
    assert_eq!(only(&error).origin().line(), line_of(root.join(STEP), "summary"));
    assert_eq!(only(&error).code(), Some("dialect-loss"));

    let retitle = |step: &mut Value| {
        step["title"] = json!("Untitled");
        Ok(())
    };
    let error = Catalog::load_in(&root, &theirs_but(unchanged, retitle)).unwrap_err();
    assert_contains(only(&error), &[r#"/title changes from "Sort the request" to "Untitled""#]);

    let (catalog, before) = (Catalog::load_in(&root, &theirs()).unwrap(), tree(&out));
    let error = catalog.emit_in(&out, &theirs_but(unchanged, drop_summary), EmitMode::Force);
    assert_contains(error.unwrap_err(), &["nothing was written", STEP, "/summary is dropped"]);
    assert_eq!(tree(&out), before);
}

#[test]
fn a_function_that_fails_or_breaks_their_schema_writes_nothing() {
    let fail = |_: &mut Value| -> RewriteResult { Err("no such \u{1b}operator".into()) };
    let (_out, root) = on_disk();
    let error = Catalog::load_in(root, &theirs_but(fail, unchanged)).unwrap_err();
    assert_contains(only(&error), &[STEP, "to our shape: no such"]);
    assert!(only(&error).code() == Some("dialect-failed") && !error.to_string().contains('\u{1b}'));

    let misspell = |step: &mut Value| {
        step["questions"][0]["routing"]["else"] = json!(1);
        Ok(())
    };
    for (dialect, words) in [
        (theirs_but(unchanged, fail), "from our shape: no such"),
        (theirs_but(unchanged, misspell), "`else` (at /questions/0/routing/else"),
    ] {
        let out = scratch();
        let emitted = loaded().emit_in(&out, &dialect, EmitMode::Safe).unwrap_err();
        let published = Feed::at(out.path().join("feed")).dialect(&dialect).publish(&loaded());
        for error in [emitted, published.unwrap_err()] {
            assert_contains(only(&error), &[STEP, words]);
            assert_eq!((error.kind(), only(&error).origin().line()), (ErrorKind::Invalid, None));
        }
        assert_eq!(fs::read_dir(&out).unwrap().count(), 0);
    }
}

#[test]
fn what_a_value_cannot_hold_is_refused_at_its_line() {
    for (json, words) in [
        ("{\"a\": 1, \"a\": 2}", "appears twice"),
        ("1e400", "1e400 would change"),
        ("1e-400", "would change"),
        ("18446744073709551617", "would change"),
        ("0.12345678901234567890123", "would change"),
        ("[1.5, 1.50]", "only one spelling"),
        ("\"\\ud800\"", "surrogate"),
    ] {
        let (_out, root) = on_disk();
        replace_in(root.join(STEP), "\"title\"", &format!("\"odd\": {json},\n\"title\""));
        let error = Catalog::load_in(&root, &theirs()).unwrap_err();
        assert_contains(only(&error), &[words]);
        assert_eq!(only(&error).origin().line(), line_of(root.join(STEP), "\"odd\""));
    }
    let error = sample::rich().build().unwrap().emit_in(scratch(), &theirs(), EmitMode::Safe);
    assert_contains(error.unwrap_err(), &["plugin.manifest.json", "1e400 would change"]);
}

#[test]
fn paths_outside_our_alphabet_survive_and_none_leaves_the_catalog() {
    let dialect = theirs();
    for name in ["a+b", "é (1)", "a_x2B_b", "_x2B+"] {
        let ((out, root), copy) = (on_disk(), scratch());
        let path = format!("triage/{name}.process.json");
        fs::rename(root.join(STEP), root.join(&path)).unwrap();
        replace_in(root.join("triage/workflow.manifest.json"), STEP, &path);
        fs::create_dir(root.join(name)).unwrap();
        let manifest = format!("{name}/workflow.manifest.json");
        fs::rename(root.join("triage/workflow.manifest.json"), root.join(&manifest)).unwrap();
        replace_in(root.join("catalog.manifest.json"), "triage/workflow.manifest.json", &manifest);

        let catalog = Catalog::load_in(&root, &dialect).unwrap();
        assert!(catalog.warnings().is_empty(), "{:?}", catalog.warnings());
        let catalog = catalog.into_builder().build().unwrap();
        catalog.emit_in(&copy, &dialect, EmitMode::Safe).unwrap();
        assert_eq!(catalog_files(&copy.path().join("support")), catalog_files(&root));
        // The record owns such a file, so the next emit deletes it.
        loaded().emit_in(&copy, &dialect, EmitMode::Safe).unwrap();
        assert!(!copy.path().join("support").join(&path).exists());

        let feed = out.path().join("feed");
        let published = Feed::at(&feed).dialect(&dialect).publish(&catalog).unwrap();
        assert_eq!(Catalog::load_in(published.package(), &dialect).unwrap(), catalog);
        let listed = &files::json(feed.join("feed.json"))[0]["manifest"]["workflows"][0];
        assert_eq!(listed["relativePath"], manifest);
    }

    let (out, root) = on_disk();
    fs::rename(root.join(STEP), out.path().join("sort.process.json")).unwrap();
    replace_in(root.join("triage/workflow.manifest.json"), STEP, "../sort.process.json");
    assert_contains(Catalog::load_in(&root, &dialect).unwrap_err(), &["not a valid path"]);
    let step = sample::step("s").questionnaire_path("_x2E__x2E__x2F_s.process.json");
    assert!(sample::catalog_of([step]).emit_in(&out, &dialect, EmitMode::Safe).is_err());
}

/// The example's dialect, in which a feed's items also have `sha256` for `packageSha256`.
fn with_own_feed() -> Dialect {
    fn rename(kind: DocumentKind, feed: &mut Value, old: &str, new: &str) {
        if kind == DocumentKind::Feed {
            for item in feed.as_array_mut().unwrap() {
                item[new] = item.as_object_mut().unwrap().remove(old).unwrap();
            }
        }
    }
    let feed =
        json!({"minItems": 1, "items": {"required": ["sha256"], "properties": {"sha256": {}}}});
    let read = |kind, document: &mut Value| {
        rename(kind, document, "sha256", "packageSha256");
        to_ours(kind, document)
    };
    let write = |kind, document: &mut Value| {
        rename(kind, document, "packageSha256", "sha256");
        to_theirs(kind, document)
    };
    Dialect::new(&schemas_with(&[("feed", feed)]), read, write).unwrap()
}

fn with_renamed_option(catalog: Catalog, version: Version) -> Catalog {
    let mut draft = catalog.into_builder();
    let sort = draft.workflow_mut("triage").unwrap().step_mut("sort").unwrap();
    sort.question_mut("kind").unwrap().rename_option("billing", "invoice");
    draft.version(version).build().unwrap()
}

#[test]
fn a_feed_has_their_shape_keeps_its_items_and_judges_the_bump() {
    let (folder, dialect, first) = (scratch(), with_own_feed(), loaded());
    let (feed, path) = (Feed::at(&folder).dialect(&dialect), folder.path().join("feed.json"));
    // As a first publish leaves it when it is killed.
    files::write(&path, "[]\n");
    feed.publish(&first).unwrap();
    assert!(!feed.publish(&first).unwrap().is_new());
    edit(&path, |items| items[0]["signature"] = json!("abc"));
    let listed = files::json(&path)[0].clone();

    let second = with_renamed_option(first.clone(), version!("1.0.1"));
    let denied = feed.clone().deny_warnings(true).publish(&second).unwrap_err();
    assert_eq!(denied.kind(), ErrorKind::Refused);
    let published = feed.publish(&second).unwrap();
    assert_contains(published.warnings().join("\n"), &["major"]);
    let items = files::json(&path);
    assert!(items[0] == listed && items[1]["sha256"] == published.sha256());
    let formatter = Formatter::new(dialect.schemas()).unwrap();
    assert_eq!(formatter.check("feed.json", files::text(&path).as_bytes()).unwrap(), None);

    assert_contains(Feed::at(&folder).publish(&first).unwrap_err(), &["provisional", "dialect"]);

    let index = Index::open_in(&folder, &dialect).unwrap();
    assert_eq!(index.release("support", version!("1.0.0")).unwrap().load().unwrap(), first);
    let fetched = Index::from_bytes_in(files::text(&path), &dialect).unwrap();
    let latest = fetched.latest("support").unwrap();
    assert_eq!(latest.load_bytes(fs::read(published.package()).unwrap()).unwrap(), second);
    assert_contains(latest.load_bytes("altered").unwrap_err(), &["digest"]);
}

#[test]
fn a_feed_that_would_break_their_schema_is_not_begun() {
    let schemas = schemas_with(&[("feed", json!({"items": {"required": ["sha256"]}}))]);
    let (out, dialect) = (scratch(), Dialect::new(&schemas, to_ours, to_theirs).unwrap());
    let error = Feed::at(out.path().join("feed")).dialect(&dialect).publish(&loaded()).unwrap_err();
    assert_contains(error, &["feed.json", "`sha256` is required"]);
    assert_eq!(fs::read_dir(&out).unwrap().count(), 0);
}

#[test]
fn files_are_judged_against_an_earlier_version_of_our_shape() {
    let (out, dialect) = (scratch(), theirs());
    let feed = Feed::at(out.path().join("feed"));
    feed.publish(&loaded()).unwrap();
    let second = with_renamed_option(loaded(), version!("1.0.1"));
    let emitted = second.emit_in(&out, &dialect, EmitMode::Safe).unwrap();
    let published = feed.dialect(&dialect).publish_paths([emitted.folder()], dialect.schemas());
    assert_contains(published.unwrap()[0].warnings().join("\n"), &["major"]);
}

proptest! {
    #![proptest_config(random::seeded(32))]

    #[test]
    fn any_catalog_comes_back_from_a_dialect(draft in random::catalog()) {
        let (out, catalog, dialect) = (scratch(), draft.build().unwrap(), theirs());
        let emitted = catalog.emit_in(&out, &dialect, EmitMode::Safe).unwrap();
        let again = Catalog::load_in(emitted.folder(), &dialect).unwrap();
        again.emit_in(&out, &dialect, EmitMode::Check).unwrap();
        prop_assert_eq!(again, catalog);
    }
}
