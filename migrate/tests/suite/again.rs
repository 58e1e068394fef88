//! Importing again keeps the ids that are in the output folder.

use cuddler::{Catalog, id};
use cuddler_migrate::Importer;
use cuddler_tests::files::{self, scratch, tree};
use tempfile::TempDir;

use crate::support::{case_path, folder};

/// Imports these files over what `out` holds.
fn import_into(out: &TempDir, sources: &[(&str, &str)]) -> Catalog {
    let import = Importer::new().id(id!("sops")).updating(out).import([&folder(sources)]).unwrap();
    let catalog = import.into_draft().unwrap().build().unwrap();
    catalog.emit(out).unwrap();
    catalog
}

fn step_ids(catalog: &Catalog) -> Vec<&str> {
    catalog.workflows()[0].steps().iter().map(|step| step.id().as_str()).collect()
}

/// Each workflow as `id: its first step's title`.
fn workflows(catalog: &Catalog) -> Vec<String> {
    let all = catalog.workflows().iter();
    all.map(|workflow| format!("{}: {}", workflow.id(), workflow.steps()[0].title())).collect()
}

#[test]
fn a_new_namesake_takes_no_steps_id() {
    let out = scratch();
    let [before, after] = ["before", "after"]
        .map(|name| files::text(case_path(&format!("files/id-shift/{name}.md"))));
    let first = import_into(&out, &[("a.md", &before)]);
    assert_eq!(step_ids(&first), ["rinse-the-tube", "add-acid", "rinse-the-tube-2"]);
    let second = import_into(&out, &[("a.md", &after)]);
    assert_eq!(
        step_ids(&second),
        ["rinse-the-tube-3", "rinse-the-tube", "add-acid", "rinse-the-tube-2"]
    );

    let written = tree(&out);
    import_into(&out, &[("a.md", &after)]);
    assert!(tree(&out) == written);
}

#[test]
fn ids_follow_steps_that_are_reordered_and_edited() {
    let out = scratch();
    import_into(&out, &[("a.md", "1. Rinse. Use cold water.\n2. Rinse. Use pure ethanol.\n")]);
    let source = "1. Rinse. Use pure ethanol twice.\n2. Rinse. Use cold water.\n";
    assert_eq!(step_ids(&import_into(&out, &[("a.md", source)])), ["rinse-2", "rinse"]);
}

#[test]
fn a_workflow_keeps_its_id_beside_a_namesake_and_when_its_file_moves() {
    let out = scratch();
    let (staff, money) = ("1. Find the claim\n2. Pay it\n", "1. Open the ledger\n2. Book it\n");
    import_into(&out, &[("hr/refunds.md", staff)]);
    let both = import_into(&out, &[("hr/refunds.md", staff), ("fin/refunds.md", money)]);
    assert_eq!(workflows(&both), ["fin-refunds: Open the ledger", "refunds: Find the claim"]);
    let moved = import_into(&out, &[("people/refunds.md", staff), ("fin/refunds.md", money)]);
    assert_eq!(workflows(&moved), workflows(&both));
    let alone = import_into(&out, &[("fin/refunds.md", money)]);
    assert_eq!(workflows(&alone), ["fin-refunds: Open the ledger"]);
}

#[test]
fn rows_of_a_table_keep_their_ids_too() {
    let out = scratch();
    import_into(&out, &[("a.csv", "Task,Notes\nRinse,with water\nRinse,with ethanol\n")]);
    let again = [("a.csv", "Task,Notes\nRinse,with soap\nRinse,with water\nRinse,with ethanol\n")];
    assert_eq!(step_ids(&import_into(&out, &again)), ["rinse-3", "rinse", "rinse-2"]);
}
