use std::fmt;
use std::str::FromStr;

use cuddler::{Error, ErrorKind};

use super::{Source, archive};
use crate::procedure::Refusal;

/// A kind of source that can be imported.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SourceKind {
    /// A Markdown document.
    Markdown,
    /// A Word document, `.docx`.
    Word,
    /// A document in plain text.
    Text,
    /// CSV, TSV, xlsx, xls or ods.
    Table,
    /// A definition in a subprocess catalogue.
    Subprocess,
    /// The `operator-workflow.yaml` of an OperatorSpec package.
    OperatorSpec,
    /// An XLSForm, as xlsx or xls.
    XlsForm,
    /// A BPMN 2.0 model.
    Bpmn,
    /// A UiPath Maestro case: `sdd.md` or `caseplan.json`.
    UiPath,
}

impl SourceKind {
    /// Every kind.
    pub const ALL: &[Self] = &[
        Self::Markdown,
        Self::Word,
        Self::Text,
        Self::Table,
        Self::Subprocess,
        Self::OperatorSpec,
        Self::XlsForm,
        Self::Bpmn,
        Self::UiPath,
    ];

    /// Its name in `--from` and in the report.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Markdown => "markdown",
            Self::Word => "docx",
            Self::Text => "text",
            Self::Table => "table",
            Self::Subprocess => "subprocess",
            Self::OperatorSpec => "operatorspec",
            Self::XlsForm => "xlsform",
            Self::Bpmn => "bpmn",
            Self::UiPath => "uipath",
        }
    }

    /// The kind of a binary format, by its content. `None` for text.
    pub(crate) fn of_binary(source: &Source) -> Result<Option<Self>, Refusal> {
        let bytes = &source.bytes;
        let unsupported = |what: &str, help| {
            Err(Refusal::new(format!("it is {what}, which we do not read"), help))
        };
        let has_stream = |name: &str| {
            let name: Vec<u8> = name.encode_utf16().chain([0]).flat_map(u16::to_le_bytes).collect();
            // Directory entries are 128 bytes long, and start with their name.
            bytes.chunks(128).any(|entry| entry.starts_with(&name))
        };
        if archive::is_zip(bytes) {
            let is_ods = archive::entry(bytes, "mimetype")?
                .is_some_and(|mime| mime.ends_with(b"spreadsheet"));
            if archive::has_entry(bytes, "word/document.xml") {
                Ok(Some(Self::Word))
            } else if is_ods || archive::has_entry(bytes, "xl/workbook.xml") {
                Ok(Some(Self::Table))
            } else {
                unsupported(
                    "an archive but no Word document or workbook",
                    "save it as .docx or .xlsx, or unpack it",
                )
            }
        } else if bytes.starts_with(b"\xD0\xCF\x11\xE0") {
            if has_stream("EncryptedPackage") {
                Err(encrypted())
            } else if has_stream("WordDocument") || source.extension() == "doc" {
                unsupported(
                    "an old Word file (.doc)",
                    "open it in Word or LibreOffice, and save it as .docx",
                )
            } else {
                Ok(Some(Self::Table))
            }
        } else if bytes.starts_with(b"%PDF") {
            unsupported(
                "a PDF",
                "import the document that it was made from, or open it in Word and save it as .docx",
            )
        } else if bytes.starts_with(b"{\\rtf") {
            unsupported("rich text (.rtf)", "open it in Word or LibreOffice, and save it as .docx")
        } else if matches!(source.extension().as_str(), "docx" | "xlsx" | "ods") {
            Err(Refusal::damaged("it is not the archive that its name promises"))
        } else {
            Ok(None)
        }
    }
}

pub(super) fn encrypted() -> Refusal {
    Refusal::new("the file is encrypted", "open it with its password, and save a copy without one")
}

impl FromStr for SourceKind {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let unknown = || {
            let names: Vec<&str> = Self::ALL.iter().map(|kind| kind.as_str()).collect();
            Error::new(
                ErrorKind::Invalid,
                format!("{name:?} is no kind of source; expected one of {}", names.join(", ")),
            )
        };
        Self::ALL
            .iter()
            .copied()
            .find(|kind| kind.as_str().eq_ignore_ascii_case(name))
            .ok_or_else(unknown)
    }
}

impl fmt::Display for SourceKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl serde::Serialize for SourceKind {
    fn serialize<S: serde::Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        output.serialize_str(self.as_str())
    }
}
