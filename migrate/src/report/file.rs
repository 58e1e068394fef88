//! A report as a JSON file.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use cuddler::emit::EmitMode;
use cuddler::{Error, ErrorKind, Id};
use cuddler_rules::printable;
use serde::Serialize;

use super::{FileReport, Item, Place, Report, STATUSES};
use crate::disk;

/// # Saving it
impl Report {
    /// All of it: `{cuddlerImportReport: 1, totals, files}`.
    pub fn to_json(&self) -> String {
        let json = ReportJson {
            cuddler_import_report: 1,
            totals: STATUSES.map(|status| (status.as_str(), self.count(status))).into(),
            files: self.files.iter().map(FileJson::of).collect(),
        };
        // Strings, numbers and lists of them always serialise.
        format!("{}\n", printable::json(&serde_json::to_string_pretty(&json).unwrap_or_default()))
    }

    /// Writes [the JSON](Self::to_json) to a file, all at once.
    ///
    /// # Errors
    ///
    /// [`Refused`](ErrorKind::Refused) if the file holds anything but an earlier report.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        self.write_with(path, EmitMode::Safe)
    }

    /// Like [`write`](Self::write), but can force the write, or only check for drift.
    ///
    /// # Errors
    ///
    /// A check is refused where a write would be, and is [`Drift`](ErrorKind::Drift) if the file is
    /// missing or is another report.
    pub fn write_with(&self, path: impl AsRef<Path>, mode: EmitMode) -> Result<(), Error> {
        let path = path.as_ref();
        let found = path.metadata().ok();
        let size = found.as_ref().filter(|found| found.is_file()).map_or(0, fs::Metadata::len);
        if mode != EmitMode::Force && size > 0 && !is_report(path) {
            let help = "name another file, or use `--force`";
            let message = format!("{} exists and is not an import report; {help}", path.display());
            return Err(Error::new(ErrorKind::Refused, message));
        }
        let json = self.to_json();
        if mode == EmitMode::Check {
            let is_current = size > 0 && disk::holds(path, json.as_bytes());
            let drift =
                || Error::new(ErrorKind::Drift, format!("{} is out of date", path.display()));
            is_current.then_some(()).ok_or_else(drift)
        } else if found.is_some_and(|found| !found.is_file()) {
            // Renaming would put a file in the place of a pipe or a terminal.
            fs::write(path, json).map_err(|cause| disk::failure("write", path, &cause))
        } else {
            // A link stays a link.
            let target = path.canonicalize().ok().filter(|_| path.is_symlink());
            disk::replace(target.as_deref().unwrap_or(path), json.as_bytes())
        }
    }
}

/// By its first key, however an editor or git has laid it out since.
fn is_report(path: &Path) -> bool {
    let mut opening = Vec::new();
    let read = File::open(path).and_then(|file| file.take(64).read_to_end(&mut opening));
    opening.retain(|byte| !byte.is_ascii_whitespace());
    read.is_ok() && opening.starts_with(b"{\"cuddlerImportReport\":")
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ReportJson<'a> {
    cuddler_import_report: u8,
    totals: BTreeMap<&'static str, usize>,
    files: Vec<FileJson<'a>>,
}

#[derive(Serialize)]
struct FileJson<'a> {
    path: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    kind: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    refusal: Option<&'a str>,
    warnings: &'a [String],
    items: Vec<ItemJson<'a>>,
}

#[derive(Serialize)]
struct ItemJson<'a> {
    place: PlaceJson<'a>,
    text: &'a str,
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    workflow: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    step: Option<&'a str>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum PlaceJson<'a> {
    Line { line: usize },
    Paragraph { paragraph: usize },
    Row { row: usize },
    SheetRow { sheet: &'a str, row: usize },
    Element { element: &'a str },
}

impl<'a> FileJson<'a> {
    fn of(file: &'a FileReport) -> Self {
        Self {
            path: file.path(),
            kind: file.kind().map(|kind| kind.as_str()),
            refusal: file.refusal(),
            warnings: file.warnings(),
            items: file.items().iter().map(ItemJson::of).collect(),
        }
    }
}

impl<'a> ItemJson<'a> {
    fn of(item: &'a Item) -> Self {
        Self {
            place: match *item.place() {
                Place::Line { line } => PlaceJson::Line { line },
                Place::Paragraph { paragraph } => PlaceJson::Paragraph { paragraph },
                Place::Row { sheet: None, row } => PlaceJson::Row { row },
                Place::Row { sheet: Some(ref sheet), row } => PlaceJson::SheetRow { sheet, row },
                Place::Element { ref element } => PlaceJson::Element { element },
            },
            text: item.text(),
            status: item.status().as_str(),
            reason: item.reason(),
            workflow: item.workflow().map(Id::as_str),
            step: item.step().map(Id::as_str),
        }
    }
}
