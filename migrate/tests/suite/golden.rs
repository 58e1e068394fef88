//! Pins what is written for the sources in `tests/golden/`, whose README says how.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use cuddler::Catalog;
use cuddler_migrate::project::{Project, SdkSource};
use cuddler_migrate::{Importer, SourceKind};
use cuddler_tests::files::{self, scratch, tree};
use cuddler_tests::golden::assert_pinned;
use sha2::{Digest, Sha256};

use crate::support::{import_path, xlsx_parts, zipped};

/// The text of each file, by its path.
pub(crate) type Sources = BTreeMap<String, String>;

fn case(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/golden").join(name)
}

pub(crate) fn sources(kind: SourceKind) -> Sources {
    let files = tree(case(kind.as_str()).join("input")).into_iter();
    files.map(|(path, bytes)| (path, String::from_utf8(bytes).unwrap())).collect()
}

/// Writes the sources, with each `.docx` and `.xlsx` folder as a file.
pub(crate) fn stage(sources: &Sources, folder: &Path) {
    let mut archives: BTreeMap<&str, Vec<(&str, &str)>> = BTreeMap::new();
    for (path, text) in sources {
        match path.split_once('/') {
            Some((name, part)) if name.ends_with(".docx") || name.ends_with(".xlsx") => {
                archives.entry(name).or_default().push((part.trim_end_matches(".txt"), text));
            }
            _ => files::write(folder.join(path), text),
        }
    }
    for (name, parts) in archives {
        let bytes =
            if name.ends_with(".xlsx") { zipped(xlsx_parts(&parts)) } else { zipped(parts) };
        files::write(folder.join(name), bytes);
    }
}

/// The catalog, and the report as JSON.
fn import(kind: SourceKind) -> (Catalog, String) {
    let root = scratch();
    let folder = root.path().join(kind.as_str());
    stage(&sources(kind), &folder);
    let (catalog, report) = import_path(&Importer::new(), &folder).unwrap();
    assert!(report.files().iter().all(|file| file.kind() == Some(kind)), "{report:?}");
    let prefix = format!("{}/", folder.display()).replace(std::path::MAIN_SEPARATOR, "/");
    (catalog, report.to_json().replace(&prefix, ""))
}

fn digest_line(path: &str, bytes: &[u8]) -> String {
    let digest: String = Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect();
    format!("{digest}  {path}\n")
}

#[test]
fn every_kind_of_source_gives_its_pinned_report_and_files() {
    for &kind in SourceKind::ALL {
        let ((catalog, report), out) = (import(kind), scratch());
        catalog.emit(&out).unwrap();
        let listing: String =
            tree(&out).iter().map(|(path, bytes)| digest_line(path, bytes)).collect();
        assert_pinned(case(kind.as_str()), [("report.json", report), ("files.sha256", listing)]);
    }
}

#[test]
fn a_catalog_gives_its_pinned_project() {
    let (catalog, out) = (import(SourceKind::UiPath).0, scratch());
    let form = import(SourceKind::XlsForm).0.workflows()[0].clone();
    let catalog = catalog.into_builder().workflow(form).build().unwrap();
    let sdk = SdkSource::Git("https://example.com/cuddler.git".into());
    Project::new(catalog).sdk(sdk).write(&out).unwrap();
    let (mut code, mut listing) = (String::new(), String::new());
    for (path, bytes) in tree(&out) {
        if path.ends_with(".rs") || path == "Cargo.toml" {
            code += &format!("==> {path} <==\n{}\n", String::from_utf8(bytes).unwrap());
        } else {
            listing += &digest_line(&path, &bytes);
        }
    }
    assert_pinned(case("to-rust"), [("code.txt", code), ("files.sha256", listing)]);
}
