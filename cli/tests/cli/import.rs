use cuddler::Catalog;
use cuddler_tests::assert_contains;
use cuddler_tests::files::{self, scratch, tree};

use crate::cuddler;

pub(crate) const SOP: &str = "# Lock up\n\n## Steps\n\n1. Close the windows.\n2. Set the alarm.\n";

pub(crate) fn workflow_ids(folder: impl AsRef<std::path::Path>) -> Vec<String> {
    Catalog::load(folder)
        .unwrap()
        .workflows()
        .iter()
        .map(|workflow| workflow.id().to_string())
        .collect()
}

#[test]
fn a_folder_is_read_whole_and_files_of_one_name_get_distinct_ids() {
    let out = scratch();
    for path in ["north/lock-up.md", "south/lock-up.md", "con.md", "审批.md"] {
        files::write(out.path().join("Site SOPs").join(path), SOP);
    }
    files::write(out.path().join("Site SOPs/logo.png"), "");
    let folder = out.path().join("Site SOPs");
    let outcome = cuddler(&folder, "import . --out ../catalogs --report ../report.json", 0);
    assert_contains(outcome.stderr, &["logo.png: skipped", "imported 4 of 5 files"]);
    assert_eq!(
        workflow_ids(out.path().join("catalogs/site-sops")),
        ["con-2", "north-lock-up", "south-lock-up", "shen-pi"]
    );
    let report = files::json(out.path().join("report.json"));
    let item = report["files"][0]["items"].as_array().unwrap().last().unwrap();
    assert_eq!(
        (&item["place"]["line"], &item["status"], &item["workflow"]),
        (&6.into(), &"mapped".into(), &"con-2".into())
    );

    let before = tree(&out);
    cuddler(&folder, "import . --out ../catalogs --report ../report.json", 0);
    assert!(tree(&out) == before);
}

#[test]
fn flags_name_and_version_the_catalog() {
    let out = scratch();
    files::write(out.path().join("sops/lock-up.md"), SOP);
    cuddler(&out, "import sops --out catalogs --name Routines --version 2.1.0", 0);
    let catalog = Catalog::load(out.path().join("catalogs/sops")).unwrap();
    assert_eq!((catalog.name(), catalog.version().to_string()), ("Routines", "2.1.0".into()));
    assert_contains(
        cuddler(&out, "import sops --out catalogs --version two", 2).stderr,
        &["--version"],
    );
}

#[test]
fn one_refused_file_fails_the_import_unless_it_keeps_going() {
    let out = scratch();
    files::write(out.path().join("sops/good.md"), SOP);
    files::write(out.path().join("sops/scan.pdf"), "%PDF-1.7");
    assert_contains(
        cuddler(&out, "import sops --out catalogs --report r.json", 1).stderr,
        &["sops/scan.pdf", "a PDF", "save it as .docx"],
    );
    assert_eq!(tree(&out).len(), 2);
    assert_contains(
        cuddler(&out, "import sops --out catalogs --keep-going --id site", 0).stderr,
        &["refused: sops/scan.pdf"],
    );
    assert_eq!(workflow_ids(out.path().join("catalogs/site")), ["good"]);
    cuddler(&out, "import missing --out catalogs", 2);
    cuddler(&out, "import sops --out catalogs --encoding none", 2);
}

#[test]
fn a_users_file_is_overwritten_only_by_force() {
    let out = scratch();
    files::write(out.path().join("a.md"), SOP);
    assert_contains(
        cuddler(&out, "import a.md --out catalogs --report a.md", 1).stderr,
        &["not an import report"],
    );
    assert_eq!(tree(&out).len(), 1);
    cuddler(&out, "import a.md --out catalogs", 0);
    files::replace_in(
        out.path().join("catalogs/a/a/workflow.manifest.json"),
        "Lock up",
        "Close down",
    );
    assert_contains(cuddler(&out, "import a.md --out catalogs", 1).stderr, &["was edited"]);
    cuddler(&out, "import a.md --out catalogs --force", 0);
}

#[test]
fn a_small_edit_gives_a_small_diff() {
    let out = scratch();
    for (side, text) in
        [("old", SOP.to_owned()), ("new", SOP.replace("2. ", "2. Empty the bins.\n3. "))]
    {
        files::write(out.path().join("a.md"), text);
        cuddler(&out, &format!("import a.md --out {side}"), 0);
    }
    let diff = cuddler(&out, "diff old/a new/a", 1).stdout;
    // The later step keeps its id. Its instructions show its new number.
    let impacts: Vec<_> =
        diff.lines().filter_map(|line| line.split_once("  ")).map(|line| line.0).collect();
    assert_eq!(impacts, ["additive", "wording"], "{diff}");
}

#[test]
#[cfg(unix)]
fn a_source_past_the_limit_is_refused_unread() {
    let out = scratch();
    std::fs::File::create(out.path().join("huge.md")).unwrap().set_len(5 << 30).unwrap();
    crate::limits::refused(&out, "import huge.md --out catalogs", "256 MiB");
}
