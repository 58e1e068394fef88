use std::fmt;
use std::str::FromStr;

use cuddler::{Error, ErrorKind};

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
}

impl FromStr for SourceKind {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let unknown = || {
            let names: Vec<&str> = Self::ALL.iter().map(|kind| kind.as_str()).collect();
            Error::new(
                ErrorKind::Usage,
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
        f.pad(self.as_str())
    }
}
