//! The formats that we read. To add one, implement [`Reader`] and give it a line in the list.

pub(crate) mod script;
pub(crate) mod unread;

use std::fmt;
use std::str::FromStr;

use cuddler::{Error, ErrorKind};

use crate::document::outline::Outline;
use crate::ledger::Ledger;
use crate::procedure::Procedure;
use crate::refusal::Refusal;
use crate::source::Source;
use crate::table::TableOptions;
use crate::{bpmn, document, mermaid, table, uipath, xlsform};

/// Knows one format, and says what a file of it means.
pub(crate) trait Reader: Sync {
    /// The endings, in lower case, of the files that are worth opening in a folder.
    fn extensions(&self) -> &'static [&'static str];

    /// Whether its content or its name shows the file to be of this format.
    fn recognises(&self, source: &Source) -> bool;

    /// Whether a file that no reader recognises looks like this format.
    fn resembles(&self, _: &Source) -> bool {
        false
    }

    /// Every passage, row or element of the source must be entered in the ledger.
    fn read(
        &self,
        source: &Source,
        options: &Options,
        ledger: &mut Ledger,
    ) -> Result<Vec<Procedure>, Refusal>;

    /// A document as a script sees it.
    fn outline(&self, _: &Source, _: &mut Ledger) -> Result<Outline, Refusal> {
        Err(Refusal::new(
            "it is no document, so it has no outline",
            "import it, or read a spreadsheet as a `Table`",
        ))
    }
}

/// What the user has said about how to read.
#[derive(Debug, Clone, Default)]
pub(crate) struct Options {
    pub(crate) table: TableOptions,
    pub(crate) language: Option<String>,
    /// The heading under which a document's procedure stands.
    pub(crate) section: Option<String>,
    /// Steps that a loop runs through are not merged into one.
    pub(crate) keep_steps_apart: bool,
    /// A form's conditions become gates, and never copies of questions.
    pub(crate) no_copies: bool,
    pub(crate) script: script::Script,
}

macro_rules! formats {
    ($($kind:ident $name:literal $reader:path, $about:literal;)*) => {
        /// A kind of source that can be imported.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum SourceKind {
            $(#[doc = $about] $kind,)*
            /// A format that a script reads with [`Importer::reader`](crate::Importer::reader).
            Custom,
        }

        impl SourceKind {
            /// Every kind that we read ourselves.
            pub const ALL: &[Self] = &[$(Self::$kind),*];

            /// Its name in `--from` and in the report.
            pub const fn as_str(self) -> &'static str {
                match self {
                    $(Self::$kind => $name,)*
                    Self::Custom => "custom",
                }
            }

            pub(crate) fn reader(self) -> &'static dyn Reader {
                match self {
                    $(Self::$kind => &$reader,)*
                    Self::Custom => &script::Custom,
                }
            }
        }
    };
}

// A format that is a special case of another comes after it, since the last are asked first.
formats! {
    Markdown "markdown" document::markdown::Markdown, "A Markdown document.";
    Word "docx" document::word::Word, "A Word document, `.docx`.";
    Text "text" document::text::PlainText, "A document in plain text.";
    Table "table" table::Tables, "CSV, TSV, xlsx, xls or ods.";
    Subprocess "subprocess" document::subprocess::Subprocess, "A definition in a subprocess catalogue.";
    OperatorSpec "operatorspec" document::operator_spec::OperatorSpec, "The `operator-workflow.yaml` of an OperatorSpec package.";
    XlsForm "xlsform" xlsform::XlsForm, "An XLSForm, as xlsx or xls.";
    Bpmn "bpmn" bpmn::Bpmn, "A BPMN 2.0 model.";
    UiPath "uipath" uipath::UiPath, "A UiPath Maestro case: `sdd.md` or `caseplan.json`.";
    Pdf "pdf" document::pdf::Pdf, "A PDF. Reading it takes the feature `pdf`.";
    Html "html" document::html::Html, "A web page. Reading it takes the feature `html`.";
    Mermaid "mermaid" mermaid::Mermaid, "A Mermaid flowchart, `.mmd`.";
}

impl SourceKind {
    pub(crate) fn recognising(source: &Source) -> Option<Self> {
        Self::ALL.iter().copied().rfind(|kind| kind.reader().recognises(source))
    }

    /// The kind that it is, or else the one that it looks like.
    pub(crate) fn of(source: &Source) -> Result<Self, Refusal> {
        if let Some(kind) = Self::recognising(source) {
            return Ok(kind);
        }
        unread::check_text(source)?;
        Ok(Self::resembling(source))
    }

    fn resembling(source: &Source) -> Self {
        Self::ALL
            .iter()
            .copied()
            .rfind(|kind| kind.reader().resembles(source))
            .unwrap_or(Self::Text)
    }

    pub(crate) fn any_has_extension(extension: &str) -> bool {
        Self::ALL.iter().any(|kind| kind.reader().extensions().contains(&extension))
    }
}

impl FromStr for SourceKind {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        if let Some(kind) = Self::ALL.iter().find(|kind| kind.as_str().eq_ignore_ascii_case(name)) {
            return Ok(*kind);
        }
        let names: Vec<&str> = Self::ALL.iter().map(|kind| kind.as_str()).collect();
        let message =
            format!("{name:?} is no kind of source; expected one of {}", names.join(", "));
        Err(Error::new(ErrorKind::Usage, message))
    }
}

impl fmt::Display for SourceKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}
