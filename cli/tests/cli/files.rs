//! What the commands delete, keep and leave behind.

use std::fs;
use std::path::Path;

use cuddler_tests::assert_contains;
use cuddler_tests::files::{self, replace_in, rich_on_disk, scratch, tree};

use crate::cuddler;
use crate::import::{SOP, workflow_ids};

/// No reader takes this, whatever its file is called.
const REFUSED: &str = "%PDF-1.7";

fn write_sops(root: impl AsRef<Path>, paths: &[&str]) {
    for path in paths {
        files::write(root.as_ref().join(path), SOP);
    }
}

#[test]
fn an_import_prints_every_file_that_it_deletes() {
    let out = scratch();
    write_sops(&out, &["x/sops/refunds.md"]);
    files::write(out.path().join("y/sops/suppliers.md"), "1. Call them.\n2. Pay them.\n");
    cuddler(&out, "import x/sops --out catalogs", 0);
    let before = tree(out.path().join("catalogs/sops/refunds"));
    let outcome = cuddler(&out, "import y/sops --out catalogs", 0);
    assert_eq!(workflow_ids(out.path().join("catalogs/sops")), ["suppliers"]);
    let stderr = outcome.stderr.replace('\\', "/");
    assert_eq!(stderr.matches("removed ").count(), before.len());
    for name in before.keys() {
        assert_contains(&stderr, &[&format!("removed catalogs/sops/refunds/{name}\n")]);
    }
}

#[test]
fn a_source_that_is_now_refused_keeps_its_workflow_and_a_deleted_one_does_not() {
    let (out, words) = (scratch(), "import sops --out catalogs --keep-going");
    let (sops, catalog) = (out.path().join("sops"), out.path().join("catalogs/sops"));
    write_sops(&sops, &["a.md", "north/b.md", "south/b.md", "z.md"]);
    files::write(sops.join("memo.rtf"), "{\\rtf1}");
    cuddler(&out, words, 0);
    let before = tree(&catalog);

    files::write(sops.join("north/b.md"), REFUSED);
    for _ in 0..2 {
        let stderr = cuddler(&out, words, 0).stderr;
        assert_contains(stderr, &["refused: sops/north/b.md", "workflow `north-b` is kept"]);
        assert!(tree(&catalog) == before);
    }
    fs::remove_file(sops.join("z.md")).unwrap();
    assert_contains(cuddler(&out, words, 0).stderr, &["removed "]);
    assert_eq!(workflow_ids(&catalog), ["a", "north-b", "south-b"]);
}

#[test]
fn workflows_whose_ids_do_not_tell_their_source_are_kept_in_doubt() {
    let (out, words) = (scratch(), "import sops --out catalogs --keep-going");
    let (table, catalog) = (out.path().join("sops/all.csv"), out.path().join("catalogs/sops"));
    write_sops(&out, &["sops/a.md"]);
    files::write(&table, "Workflow,Task\nOpening,Unlock the door\nClosing,Lock the door\n");
    cuddler(&out, words, 0);
    assert_eq!(workflow_ids(&catalog), ["a", "opening", "closing"]);
    let before = tree(&catalog);
    files::write(&table, REFUSED);
    assert_contains(cuddler(&out, words, 0).stderr, &["`opening` is kept", "`closing` is kept"]);
    assert!(tree(&catalog) == before);

    files::write(catalog.join("opening/workflow.manifest.json"), "damaged");
    let before = tree(&catalog);
    assert_contains(cuddler(&out, words, 1).stderr, &["cannot be kept", "repair or delete"]);
    assert!(tree(&catalog) == before);
}

#[test]
fn an_edit_to_a_kept_workflow_is_still_protected_afterwards() {
    let (out, words) = (scratch(), "import sops --out catalogs --keep-going");
    write_sops(&out, &["sops/a.md", "sops/b.md"]);
    cuddler(&out, words, 0);
    let manifest = out.path().join("catalogs/sops/b/workflow.manifest.json");
    replace_in(&manifest, "Lock up", "Close down");
    files::write(out.path().join("sops/b.md"), REFUSED);
    cuddler(&out, words, 0);
    write_sops(&out, &["sops/b.md"]);
    assert_contains(cuddler(&out, words, 1).stderr, &["was edited"]);
    assert_contains(files::text(manifest), &["Close down"]);
}

#[test]
#[cfg(unix)]
fn an_unreadable_folder_is_named_and_the_rest_goes_on() {
    let out = scratch();
    write_sops(&out, &["sops/a.md"]);
    // Permissions do not stop root, but a path that is too long stops everyone.
    let (deep, outer) = (out.path().join("sops/deep"), out.path().join("outer"));
    fs::create_dir(&deep).unwrap();
    for _ in 0..20 {
        fs::create_dir(&outer).unwrap();
        fs::rename(&deep, outer.join("x".repeat(250))).unwrap();
        fs::rename(&outer, &deep).unwrap();
    }
    assert_contains(cuddler(&out, "import sops --out catalogs", 2).stderr, &["sops/deep/x"]);
    let stderr = cuddler(&out, "import sops --out catalogs --keep-going", 0).stderr;
    assert_contains(stderr, &["refused: sops/deep/x", "the folder cannot be read"]);
    assert_eq!(workflow_ids(out.path().join("catalogs/sops")), ["a"]);
}

#[test]
fn an_import_passes_over_all_that_we_wrote() {
    let out = scratch();
    write_sops(&out, &["a.md"]);
    let words = "import . --id ours --out catalogs --report report.txt";
    cuddler(&out, words, 0);
    cuddler(&out, "doc catalogs --out site --format markdown", 0);
    cuddler(&out, "doc catalogs --out .", 0);
    cuddler(&out, "publish catalogs/ours --feed feed", 0);
    cuddler(&out, "to-rust catalogs/ours --out project", 0);
    let before = tree(&out);
    assert_contains(cuddler(&out, words, 0).stderr, &["imported 1 of 1 files"]);
    assert!(tree(&out) == before);

    write_sops(&out, &["site/b.md", "project/sops/c.md", "src/README.md"]);
    cuddler(&out, words, 0);
    assert_eq!(workflow_ids(out.path().join("catalogs/ours")), ["a", "c", "b", "readme"]);
}

#[test]
fn only_the_report_names_a_source_by_the_absolute_path_that_was_given() {
    let out = scratch();
    write_sops(&out, &["sops/a.md"]);
    let given = out.path().join("sops").display().to_string().replace('\\', "/");
    let mut import = std::process::Command::new(crate::CUDDLER);
    import.args(["import", &given, "--out", "made", "--report", "r.json"]).current_dir(&out);
    assert_eq!(crate::run(&mut import).code, 0);
    cuddler(&out, "doc made --out made/site", 0);
    cuddler(&out, "publish made/sops --feed made/feed", 0);
    assert_eq!(files::json(out.path().join("r.json"))["files"][0]["path"], format!("{given}/a.md"));
    for (path, bytes) in tree(out.path().join("made")) {
        assert!(!String::from_utf8_lossy(&bytes).contains(&given), "{path}");
    }
}

#[test]
fn a_forced_project_loses_only_the_unedited_modules_of_workflows_that_have_gone() {
    let out = scratch();
    let long = format!("{SOP}\n   {}\n", "Take great care over this. ".repeat(5));
    for name in ["edited", "gone", "stays"] {
        files::write(out.path().join(format!("sops/{name}.md")), long.replace("Set", name));
    }
    let (import, to_rust) = ("import sops --out catalogs", "to-rust catalogs/sops --out p --force");
    cuddler(&out, import, 0);
    cuddler(&out, to_rust, 0);
    let source = out.path().join("p/src");
    assert!(source.join("gone").is_dir());
    replace_in(source.join("edited.rs"), "use cuddler", "// Mine.\nuse cuddler");
    files::write(source.join("mine.rs"), "");
    let texts = tree(source.join("edited"));
    for name in ["edited", "gone"] {
        fs::remove_file(out.path().join(format!("sops/{name}.md"))).unwrap();
    }
    cuddler(&out, import, 0);
    let stderr = cuddler(&out, to_rust, 0).stderr.replace('\\', "/");
    assert_contains(stderr, &["removed p/src/gone.rs", "removed p/catalogs/sops/gone/workflow"]);
    assert!(!source.join("gone.rs").exists() && !source.join("gone").exists());
    assert!(source.join("edited.rs").exists() && source.join("mine.rs").exists());
    assert!(tree(source.join("edited")) == texts);
}

#[test]
fn the_next_run_removes_a_killed_runs_temporary_files_and_no_others() {
    let (out, _) = rich_on_disk();
    write_sops(&out, &["a.md"]);
    files::write(out.path().join("feed/feed.json"), "[]");
    for (words, folder) in [
        ("fmt ops", "ops/intake"),
        ("fmt ops/catalog.manifest.json", "ops"),
        ("init new", "new/src"),
        ("to-rust ops --out project", "project/.vscode/schemas"),
        ("import a.md --out catalogs --report reports/r.json", "reports"),
        ("doc ops --out site", "site/ops"),
        ("publish ops --feed feed", "feed/packages/ops"),
    ] {
        let [left, mine] = [".cuddler-tmp-0123456789abcdef", ".cuddler-tmp-notes"]
            .map(|name| out.path().join(folder).join(name));
        files::write(&left, "half");
        files::write(&mine, "mine");
        cuddler(&out, "fmt --check ops", 0);
        assert!(left.exists());
        cuddler(&out, words, 0);
        assert!(!left.exists() && mine.exists(), "{words}");
    }
}

#[test]
fn killed_and_racing_formatters_leave_whole_files_and_nothing_else() {
    let out = scratch();
    let name = |number: usize| format!("{number}.process.json");
    for number in 0..300 {
        files::write(out.path().join(name(number)), "{\"a\":1}");
    }
    let start = || {
        let mut fmt = std::process::Command::new(crate::CUDDLER);
        fmt.args(["fmt", "."]).current_dir(&out).stderr(std::process::Stdio::null());
        fmt.spawn().unwrap()
    };
    let mut killed = start();
    while fs::read_dir(&out).unwrap().count() <= 300 && killed.try_wait().unwrap().is_none() {}
    killed.kill().unwrap();
    killed.wait().unwrap();
    for mut racer in [start(), start(), start()] {
        assert!(racer.wait().unwrap().success());
    }
    assert!(tree(&out) == (0..300).map(|n| (name(n), "{\n  \"a\": 1\n}\n".into())).collect());
}

#[test]
#[cfg(unix)]
fn a_command_that_waits_for_a_lock_says_so() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    let (out, _) = rich_on_disk();
    assert!(!cuddler(&out, "publish ops --feed free", 0).stderr.contains("Blocking"));
    for words in ["publish ops --feed held", "doc ops --out held"] {
        fs::create_dir_all(out.path().join("held")).unwrap();
        let lock = fs::File::open(out.path().join("held")).unwrap();
        lock.lock().unwrap();
        let mut command = Command::new(crate::CUDDLER);
        command.args(words.split(' ')).current_dir(&out);
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let stderr = BufReader::new(child.stderr.take().unwrap());
        let (sender, lines) = std::sync::mpsc::channel();
        std::thread::spawn(move || stderr.lines().try_for_each(|line| sender.send(line.unwrap())));
        let first = lines.recv_timeout(std::time::Duration::from_secs(60)).unwrap();
        assert_eq!(first, "Blocking waiting for file lock on held");
        assert!(child.try_wait().unwrap().is_none());
        lock.unlock().unwrap();
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn a_project_has_a_plain_path_to_the_sdk_and_rustfmts_own_layout() {
    let out = scratch();
    cuddler(&out, "init plain/p", 0);
    files::write(out.path().join("styled/rustfmt.toml"), "hard_tabs = true\n");
    cuddler(out.path().join("styled"), "init p", 0);
    assert!(tree(out.path().join("plain/p")) == tree(out.path().join("styled/p")));
    let manifest = files::text(out.path().join("plain/p/Cargo.toml"));
    assert!(!manifest.contains("//?/") && !manifest.contains('\\'), "{manifest}");
    cuddler_tests::outside::cargo(&out.path().join("plain/p"), &["fmt", "--check"]);
}

#[test]
#[cfg(windows)]
fn patterns_in_arguments_are_expanded() {
    let out = scratch();
    write_sops(&out, &["sops/a.md", "sops/b.md", "sops/c.txt"]);
    cuddler(&out, r"import sops\*.md --out catalogs", 0);
    assert_eq!(workflow_ids(out.path().join("catalogs/imported")), ["a", "b"]);
}
