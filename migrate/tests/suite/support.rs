use std::io::{Cursor, Write};
use std::path::Path;

use cuddler::{Catalog, Error, Next, Rule, Step};
use cuddler_migrate::Importer;
use cuddler_migrate::report::Report;
pub(crate) use cuddler_tests::assert_contains;
use cuddler_tests::files;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

/// A scratch folder with these files.
pub(crate) fn folder(files: &[(&str, impl AsRef<[u8]>)]) -> tempfile::TempDir {
    let folder = files::scratch();
    files.iter().for_each(|(path, bytes)| files::write(folder.path().join(path), bytes));
    folder
}

pub(crate) fn zipped(
    parts: impl IntoIterator<Item = (impl ToString, impl AsRef<[u8]>)>,
) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for (name, bytes) in parts {
        zip.start_file(name.to_string(), stored).unwrap();
        zip.write_all(bytes.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// The parts of an xlsx file. Each sheet is a name, and rows whose cells are separated by `|`.
pub(crate) fn xlsx_parts(sheets: &[(&str, &str)]) -> Vec<(String, String)> {
    let cell = |text: &str| match text.parse::<f64>() {
        Ok(number) => format!("<c><v>{number:?}</v></c>"),
        Err(_) => {
            let text = text.replace('&', "&amp;").replace('<', "&lt;");
            format!("<c t='inlineStr'><is><t>{text}</t></is></c>")
        }
    };
    let row = |line: &str| format!("<row>{}</row>", line.split('|').map(cell).collect::<String>());
    let relation = |id: &str, kind: &str, target: &str| {
        const TYPES: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
        format!("<Relationship Id='{id}' Type='{TYPES}/{kind}' Target='{target}'/>")
    };
    let (mut parts, mut names, mut relations) = (Vec::new(), String::new(), String::new());
    for (name, text) in sheets {
        let rows: String = text.lines().map(row).collect();
        let sheet = format!("<worksheet><sheetData>{rows}</sheetData></worksheet>");
        parts.push((format!("xl/{name}.xml"), sheet));
        names += &format!("<sheet name='{name}' r:id='{name}'/>");
        relations += &relation(name, "worksheet", &format!("{name}.xml"));
    }
    let book = format!("<workbook xmlns:r='urn:r'><sheets>{names}</sheets></workbook>");
    parts.push(("xl/workbook.xml".into(), book));
    let root = relation("w", "officeDocument", "xl/workbook.xml");
    for (name, all) in [("_rels/.rels", root), ("xl/_rels/workbook.xml.rels", relations)] {
        parts.push((name.into(), format!("<Relationships>{all}</Relationships>")));
    }
    parts
}

/// Imports a path, and holds the result to the promise that it passes `check`.
pub(crate) fn import_path(
    importer: &Importer,
    path: impl AsRef<Path>,
) -> Result<(Catalog, Report), Error> {
    let import = importer.import([path])?;
    let report = import.report().clone();
    let (catalog, out) = (import.into_draft()?.build().unwrap(), tempfile::tempdir().unwrap());
    catalog.emit(&out).unwrap();
    let checked = cuddler::check::Checker::default().check_paths([&out]).unwrap();
    assert!(
        checked.diagnostics().iter().all(|each| each.rule() == Rule::UnresolvedMarker),
        "{checked}"
    );
    Ok((catalog, report))
}

pub(crate) fn import_with(
    importer: &Importer,
    name: &str,
    bytes: impl AsRef<[u8]>,
) -> Result<(Catalog, Report), Error> {
    import_path(importer, folder(&[(name, bytes)]).path().join(name))
}

#[track_caller]
pub(crate) fn import(name: &str, bytes: impl AsRef<[u8]>) -> (Catalog, Report) {
    import_with(&Importer::new(), name, bytes).unwrap()
}

/// The message that a file is refused with.
#[track_caller]
pub(crate) fn refusal(name: &str, bytes: impl AsRef<[u8]>) -> String {
    import_with(&Importer::new(), name, bytes).unwrap_err().to_string()
}

/// The step titles of the first workflow.
pub(crate) fn titles(catalog: &Catalog) -> Vec<&str> {
    catalog.workflows()[0].steps().iter().map(Step::title).collect()
}

/// Each question as `id: rule targets, default target`.
pub(crate) fn outline(step: &Step) -> Vec<String> {
    let name = |next: &Next| if let Next::Goto(id) = next { id.to_string() } else { "end".into() };
    let line = |question: &cuddler::Question| {
        let targets =
            question.routes().iter().map(|route| route.next()).chain([question.default_route()]);
        format!("{}: {}", question.id(), targets.map(name).collect::<Vec<_>>().join(" "))
    };
    step.questions().iter().map(line).collect()
}

/// A file under `tests/cases`, such as `office/ruby.docx`.
pub(crate) fn case_path(name: &str) -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases").join(name)
}

#[track_caller]
pub(crate) fn case(name: &str) -> (Catalog, Report) {
    import_path(&Importer::new(), case_path(name)).unwrap()
}
