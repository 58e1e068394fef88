use cuddler::ErrorKind;
use cuddler::prelude::*;
use cuddler_tests::files::{self, edit, replace_in, rich_on_disk, scratch, tree};
use cuddler_tests::sample;
use proptest::prelude::*;
use serde_json::json;

use crate::check::check;
use crate::format::formatter;
use crate::random::{self, seeded};
use crate::{assert_contains, broken};

#[test]
fn load_then_emit_gives_the_bytes_of_fmt() {
    let (_out, root) = rich_on_disk();
    let triage = root.join("intake/triage.process.json");
    edit(&triage, |file| {
        file["format"] = json!("markdown");
        file["title"] = json!("Another\r\ntitle");
        file["questions"][6]["routing"]["rules"] = json!([]);
        file["questions"].as_array_mut().unwrap().reverse();
    });
    edit(root.join("close/workflow.manifest.json"), |file| file["version"] = json!(7));
    replace_in(&triage, "12.5", "19.00");
    replace_in(
        &triage,
        "{\n              \"atLeast\": 1e+21",
        "{\"lessThan\": 1e400, \"greaterThan\": -0, \"equals\": 9007199254740993",
    );

    let (catalog, emitted) = (Catalog::load(&root).unwrap(), scratch());
    assert_eq!(catalog.warnings()[0].rule(), Rule::IntegerVersion);
    catalog.into_builder().build().unwrap().emit(&emitted).unwrap();
    assert!(formatter().format_paths([&root]).unwrap().errors().is_empty());
    let mut emitted = tree(emitted.path().join("ops"));
    emitted.remove(".cuddler-emit.json");
    assert_eq!(emitted, tree(&root));
    assert_contains(
        files::text(triage),
        &["19.00", "1e400", "-0,", "9007199254740993", "\"rules\": []", "\"format\""],
    );
}

#[test]
fn what_could_not_be_written_back_is_refused() {
    for (old, new, reason) in [
        ("\"name\"", "\"extra\": 1, \"name\"", "unknown key `extra`"),
        ("\"1.0.0\"", "2.0", "the version 2.0"),
        ("\"1.0.0\"", "\"99999999999999999999.0.0\"", "too large"),
        ("Operations", "\\ud800", "line 5 has half of a surrogate pair"),
    ] {
        let (_out, root) = rich_on_disk();
        replace_in(root.join("catalog.manifest.json"), old, new);
        assert_contains(Catalog::load(root).unwrap_err(), &["catalog.manifest.json", reason]);
    }
}

#[test]
fn a_refusal_names_the_line_of_the_file_as_it_is_on_disk() {
    let (_out, root) = rich_on_disk();
    let manifest = root.join("catalog.manifest.json");
    replace_in(&manifest, "Operations", "\\ud800");
    replace_in(&manifest, "{", "{\n\n");
    assert_contains(Catalog::load(root).unwrap_err(), &["line 7 has half of a surrogate pair"]);
}

#[test]
fn needless_escapes_in_any_key_or_value_do_not_change_what_is_loaded() {
    let (_out, root) = rich_on_disk();
    for (path, bytes) in tree(&root).into_iter().filter(|(path, _)| path.ends_with(".json")) {
        // No number, `true` or escape has one of these letters.
        let text = String::from_utf8(bytes).unwrap().replace('o', "\\u006f");
        let text = text.replace('s', "\\u0073").replace('/', "\\/");
        files::write(root.join(path), files::as_powershell(&text));
    }
    assert_eq!(Catalog::load(root).unwrap(), sample::rich().build().unwrap());
}

#[test]
fn emit_owns_the_files_that_were_loaded_until_someone_changes_them() {
    let (out, root) = rich_on_disk();
    let thank = root.join("close/thank.process.json");
    files::write(&thank, files::as_powershell(&files::text(&thank)));
    let mut draft = Catalog::load(&root).unwrap().into_builder();
    draft.workflow_mut("intake").unwrap().rename_step("triage", id!("sort")).unwrap();
    let catalog = draft.build().unwrap();

    let triage = root.join("intake/triage.process.json");
    replace_in(&triage, "Seats?", "Places?");
    assert_eq!(catalog.emit(&out).unwrap_err().kind(), ErrorKind::Refused);
    replace_in(&triage, "Places?", "Seats?");
    catalog.emit(&out).unwrap();
    assert!(!triage.exists() && files::text(thank).starts_with("{\n"));
    assert_eq!(check(&root).diagnostics(), []);
}

#[test]
fn a_loaded_warning_stays_allowed_but_a_new_fault_does_not() {
    let (_out, root) = rich_on_disk();
    edit(root.join("intake/triage.process.json"), |file| {
        file["questions"][0]["routing"]["rules"] = json!([])
    });
    let mut draft = Catalog::load(&root).unwrap().into_builder();
    assert_eq!(draft.clone().build().unwrap().warnings().len(), 1);
    draft
        .questions_mut()
        .find(|question| question.id() == "due")
        .unwrap()
        .edit(|question| question.clear_routes());
    assert_eq!(broken(draft.build()), [Rule::UnreachableQuestion]);
}

#[test]
fn default_texts_and_gates_follow_a_rename_in_a_loaded_catalog() {
    let (_out, root) = rich_on_disk();
    let rename = |mut draft: cuddler::builder::CatalogBuilder| {
        draft.questions_mut().for_each(|question| question.rename_option("support", "help"));
        draft.build().unwrap()
    };
    let renamed = rename(Catalog::load(root).unwrap().into_builder());
    assert_eq!(renamed, rename(sample::rich()));
    assert_contains(
        renamed.workflows()[0].steps()[1].questions()[0].guidance()[0].input(),
        &["\"help\""],
    );
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn a_random_catalog_is_canonical_and_loads_from_its_folder_and_its_package(draft in random::catalog()) {
        let (out, catalog) = (scratch(), draft.build().unwrap());
        let folder = catalog.emit(&out).unwrap().folder().to_owned();
        let package = Feed::at(&out).publish(&catalog).unwrap().package().to_owned();
        prop_assert_eq!(formatter().check_paths([&out]).unwrap().diff().to_owned(), "");
        for path in [folder, package] {
            let loaded = Catalog::load(path).unwrap();
            let rules = |catalog: &Catalog| catalog.warnings().iter().map(|w| w.rule()).collect::<std::collections::BTreeSet<_>>();
            prop_assert_eq!(rules(&loaded), rules(&catalog));
            prop_assert_eq!(&loaded, &catalog);
        }
    }
}
