use std::path::Path;

use cuddler::{Catalog, Error, Next, Rule, Schemas, Step};
use cuddler_migrate::Importer;
use cuddler_migrate::report::Report;

/// A scratch folder with these files.
pub(crate) fn folder(files: &[(&str, impl AsRef<[u8]>)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (path, bytes) in files {
        let path = folder.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    folder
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
    let checked = cuddler::check::paths([&out], &Schemas::default()).unwrap();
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

#[track_caller]
pub(crate) fn assert_contains(text: impl ToString, parts: &[&str]) {
    let text = text.to_string();
    parts.iter().for_each(|part| assert!(text.contains(part), "{part:?} is not in:\n{text}"));
}
