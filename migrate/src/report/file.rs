//! A report as a JSON file.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use cuddler::__files::{Output, Owner, Plan, Wording};
use cuddler::emit::EmitMode;
use cuddler::{Error, Id};
use cuddler_rules::printable;
use serde::Serialize;

use super::{FileReport, Item, Place, Report, STATUSES};
use crate::source::json;

/// # Saving it
impl Report {
    /// The whole report as JSON: `{cuddlerImportReport: 1, totals, files}`.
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
    /// ```
    /// # let folder = tempfile::tempdir()?;
    /// # std::env::set_current_dir(&folder)?;
    /// # let sop = [("opening.md", "1. Unlock the door.\n2. Count the till.")];
    /// # let import = cuddler_migrate::Importer::new().import_bytes(sop)?;
    /// import.report().write("report.json")?;
    /// assert_eq!(std::fs::read_to_string("report.json")?, import.report().to_json());
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Refused`](cuddler::ErrorKind::Refused) if the file holds anything but an earlier report,
    /// and [`Io`](cuddler::ErrorKind::Io) if it cannot be read or written.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        self.write_with(path, EmitMode::Safe)
    }

    /// Like [`write`](Self::write), but can force the write, or only check for drift.
    ///
    /// # Errors
    ///
    /// A check is refused where a write would be, and is [`Drift`](cuddler::ErrorKind::Drift) if the file is
    /// missing or is another report.
    pub fn write_with(&self, path: impl AsRef<Path>, mode: EmitMode) -> Result<(), Error> {
        let path = path.as_ref();
        let json = self.to_json();
        // Renaming would put a file in the place of a pipe or a terminal.
        if mode != EmitMode::Check && path.metadata().is_ok_and(|found| !found.is_file()) {
            return fs::write(path, json).map_err(Error::io("write", path));
        }
        let plan = Plan::for_file(path, json.into_bytes(), &ReportFile)?;
        if mode == EmitMode::Check {
            plan.allow(EmitMode::Safe)?;
            return plan.allow(EmitMode::Check);
        }
        plan.allow(mode)?;
        plan.apply()
    }
}

struct ReportFile;

impl Output for ReportFile {
    const WORDING: Wording = Wording {
        shows_diffs: false,
        out_of_date: "write the report again",
        in_the_way: "it is not an import report, so name another file",
    };

    fn owner(&self, _: &str, found: &[u8]) -> Owner {
        if found.is_empty() || is_report(found) { Owner::Us } else { Owner::Stranger }
    }
}

/// Knows a report by its first key, however an editor or git has laid it out since.
pub(crate) fn is_report(bytes: &[u8]) -> bool {
    json::starts_with(bytes, "{\"cuddlerImportReport\":")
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
    Page { page: usize },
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
                Place::Page { page } => PlaceJson::Page { page },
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
