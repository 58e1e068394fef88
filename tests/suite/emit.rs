use std::fs;
use std::process::Command;

use cuddler::ErrorKind;
use cuddler::emit::Change;
use cuddler::prelude::*;
use cuddler_tests::files::{self, scratch, tree};
use cuddler_tests::sample::{self, catalog_of, step};

use crate::{CHILD, assert_contains, sha256};

#[test]
fn the_bytes_do_not_depend_on_the_process() {
    let expected = scratch();
    sample::rich().build().unwrap().emit(&expected).unwrap();
    for (zone, language) in [("Asia/Tokyo", "tr_TR.UTF-8"), ("America/Lima", "de_DE")] {
        let out = scratch();
        let mut child = Command::new(CHILD);
        child.args(["emit-rich", "."]).current_dir(&out).env("TZ", zone).env("LANG", language);
        assert!(child.status().unwrap().success());
        assert_eq!(tree(&out), tree(&expected));
    }
}

#[test]
fn a_renamed_step_leaves_nothing_behind() {
    let out = scratch();
    catalog_of([step("old").script("ls")]).emit(&out).unwrap();
    let report = catalog_of([step("new").script("ls")]).emit(&out).unwrap();
    let removed: Vec<_> = report.files().filter(|f| f.1 == Change::Removed).map(|f| f.0).collect();
    assert_eq!(removed, ["flow/old.process.json", "flow/old/script.ps1"]);
    assert!(!out.path().join("ops/flow/old").exists());
}

#[test]
fn other_files_survive_and_an_edit_is_kept_unless_forced() {
    let out = scratch();
    let root = out.path().join("ops");
    catalog_of([step("a"), step("b")]).emit(&out).unwrap();
    files::write(root.join("NOTES.md"), "mine");
    files::write(root.join("flow/mine.process.json"), "{}");
    for edited in ["a", "b"] {
        files::replace_in(root.join(format!("flow/{edited}.process.json")), "Step", "My step");
    }

    let before = tree(&root);
    let next = catalog_of([step("a"), step("mine")]);
    let error = next.emit(&out).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Refused);
    assert_contains(
        error,
        &[
            "a.process.json was edited",
            "b.process.json was edited",
            "mine.process.json is in the way",
        ],
    );
    assert_eq!(tree(&root), before);

    catalog_of([step("a")]).emit_with(&out, EmitMode::Force).unwrap();
    let after = tree(&root);
    assert!(after.contains_key("NOTES.md") && after["flow/mine.process.json"] == b"{}");
    assert!(!after.contains_key("flow/b.process.json"));
    assert!(!files::text(root.join("flow/a.process.json")).contains("My step"));
}

#[test]
fn nothing_is_rewritten_the_second_time_or_after_a_crlf_checkout() {
    let out = scratch();
    let catalog = sample::rich().build().unwrap();
    catalog.emit(&out).unwrap();
    for convert in [false, true] {
        for path in tree(&out).keys().map(|path| out.path().join(path)).filter(|_| convert) {
            files::write(&path, files::text(&path).replace('\n', "\r\n"));
        }
        let before = (tree(&out), files::modified_times(out.path()));
        assert!(catalog.emit(&out).unwrap().is_unchanged());
        catalog.emit_with(&out, EmitMode::Check).unwrap();
        assert_eq!((tree(&out), files::modified_times(out.path())), before);
    }
    catalog_of([step("other")]).emit(&out).unwrap();
    assert!(!out.path().join("ops/intake").exists());
}

#[test]
fn a_scripts_new_line_ends_are_written() {
    let out = scratch();
    catalog_of([step("a").script("ls\n")]).emit(&out).unwrap();
    catalog_of([step("a").script("ls\r\n")]).emit(&out).unwrap();
    assert_eq!(files::text(out.path().join("ops/flow/a/script.ps1")), "ls\r\n");
}

#[test]
fn check_mode_shows_the_drift_and_writes_nothing() {
    let out = scratch();
    let error =
        catalog_of([step("a")]).emit_with(out.path().join("none"), EmitMode::Check).unwrap_err();
    assert_contains(error, &["a.process.json is missing"]);
    assert_eq!(fs::read_dir(&out).unwrap().count(), 0);

    catalog_of([step("a"), step("b")]).emit(&out).unwrap();
    let before = tree(&out);
    let error = catalog_of([step("a").title("New")]).emit_with(&out, EmitMode::Check).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Drift);
    assert_contains(
        error,
        &["-  \"title\": \"Step a\"", "+  \"title\": \"New\"", "b.process.json is no longer"],
    );
    assert_eq!(tree(&out), before);
}

#[test]
fn a_missing_or_damaged_record_deletes_nothing_and_identical_files_are_adopted() {
    let record =
        |path: &str| format!(r#"{{"version": 1, "files": {{"{path}": "{}"}}}}"#, sha256("x"));
    for damaged in ["", "<<<<<<< HEAD", &record("../x.process.json"), &record("NOTES.md")] {
        let out = scratch();
        catalog_of([step("a")]).emit(&out).unwrap();
        let precious = ["x.process.json", "ops/NOTES.md"].map(|path| out.path().join(path));
        precious.iter().for_each(|path| files::write(path, "x"));
        files::write(out.path().join("ops/.cuddler-emit.json"), damaged);

        assert!(catalog_of([step("a")]).emit(&out).unwrap().is_unchanged());
        assert!(precious.iter().all(|path| path.exists()));
        catalog_of([step("b")]).emit(&out).unwrap();
    }
}

#[test]
fn a_folder_in_a_files_place_stops_everything() {
    let out = scratch();
    fs::create_dir_all(out.path().join("ops/flow/b.process.json")).unwrap();
    let error = catalog_of([step("a"), step("b")]).emit_with(&out, EmitMode::Force).unwrap_err();
    assert_contains(error, &["b.process.json is a folder"]);
    assert!(tree(&out).is_empty());
}

#[test]
#[cfg(unix)]
fn a_link_out_of_the_folder_stops_everything() {
    for (link, target) in [
        ("ops", ""),
        ("ops/flow", ""),
        ("ops/flow/a/script.ps1", "x"),
        ("ops/.cuddler-emit.json", "x"),
    ] {
        let (out, elsewhere) = (scratch(), scratch());
        files::write(elsewhere.path().join("x"), "theirs");
        let link = out.path().join(link);
        fs::create_dir_all(link.parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(elsewhere.path().join(target), link).unwrap();

        let before = (tree(&out), tree(&elsewhere));
        let error =
            catalog_of([step("a").script("ls")]).emit_with(&out, EmitMode::Force).unwrap_err();
        assert_contains(error, &["is a link"]);
        assert_eq!((tree(&out), tree(&elsewhere)), before);
    }
}

#[test]
fn after_a_kill_no_file_is_half_written_and_the_next_emit_mends_the_rest() {
    let emitted = |wording| {
        let out = scratch();
        sample::large("big", 4, 100, wording).emit(&out).unwrap();
        (tree(&out), out)
    };
    let ((old, out), (new, _), (third, _)) = (emitted("old"), emitted("new"), emitted("third"));
    let watched = "big/flow-1/step-0.process.json";
    let mut child =
        Command::new(CHILD).arg("emit-large").arg(out.path()).arg("new").spawn().unwrap();
    while fs::read(out.path().join(watched)).unwrap() == old[watched] {
        assert!(child.try_wait().unwrap().is_none_or(|status| status.success()));
    }
    child.kill().unwrap();
    child.wait().unwrap();

    for (path, bytes) in tree(&out).iter().filter(|(path, _)| !path.contains("/.cuddler")) {
        assert!(*bytes == old[path] || *bytes == new[path], "{path} is half written");
    }
    sample::large("big", 4, 100, "third").emit(&out).unwrap();
    assert!(tree(&out) == third);
}

#[test]
fn racing_emits_leave_one_whole_catalog() {
    let out = scratch();
    let start = |wording| {
        Command::new(CHILD).arg("emit-large").arg(out.path()).arg(wording).spawn().unwrap()
    };
    for mut child in ["a", "b", "c"].map(start) {
        assert!(child.wait().unwrap().success());
    }
    let is_whole =
        |wording| sample::large("big", 4, 100, wording).emit_with(&out, EmitMode::Check).is_ok();
    assert!(["a", "b", "c"].into_iter().any(is_whole));
}

#[test]
#[cfg(unix)]
fn a_link_that_joins_two_files_stops_everything() {
    let out = scratch();
    fs::create_dir_all(out.path().join("ops/a")).unwrap();
    std::os::unix::fs::symlink("a", out.path().join("ops/b")).unwrap();
    let catalog =
        sample::catalog(["a", "b"].map(|id| sample::workflow(id, [step("s")]))).build().unwrap();
    assert_contains(catalog.emit(&out).unwrap_err(), &["one file"]);
    assert!(tree(out.path().join("ops/a")).is_empty());
}
