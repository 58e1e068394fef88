//! Bringing existing JSON into canonical form without losing anything: see [`Formatter`].

mod in_place;
mod order;
mod report;
mod sinks;
mod targets;

use std::io::Read;

use cuddler_rules::json::{Document, Sink, Writer};
use cuddler_rules::path::FileKind;

pub use report::FormatReport;

use crate::files::limits::Limit;
use crate::source::Source;
use crate::{Diagnostic, Error, Origin, Rule, Schemas, files, wire};
use order::Orders;
use sinks::Limited;

/// A lossless formatter. It works on any JSON, also on files that fail their schema.
///
/// It changes only the encoding (to UTF-8), white space, escapes and the order of keys. Known keys
/// follow their schema and the others keep their order. Numbers keep their spelling. The
/// default uses our schemas.
///
/// ```
/// let formatter = cuddler::format::Formatter::default();
/// let input = r#"{"x":19.00,"id":"\u0061"}"#;
/// let text = formatter.format("workflow.manifest.json", input.as_bytes())?;
/// assert_eq!(text, "{\n  \"id\": \"a\",\n  \"x\": 19.00\n}\n");
/// # Ok::<(), cuddler::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Formatter {
    schemas: Schemas,
    orders: Orders,
}

impl Default for Formatter {
    fn default() -> Self {
        Self { schemas: Schemas::default(), orders: Orders::of(Schemas::ours()) }
    }
}

impl Formatter {
    /// A formatter that orders keys by these schemas.
    ///
    /// # Errors
    ///
    /// [`Invalid`](crate::ErrorKind::Invalid) if the schemas have a fault, such as a `$ref` that
    /// names nothing.
    pub fn new(schemas: &Schemas) -> Result<Self, Error> {
        schemas.require_sound()?;
        Ok(Self { schemas: schemas.clone(), orders: Orders::of(schemas) })
    }

    /// The canonical text of one file. Its `name` is for messages, and picks the schema if the
    /// file names none.
    ///
    /// # Errors
    ///
    /// [`Invalid`](crate::ErrorKind::Invalid) if it is not JSON, repeats a key, or is past a limit.
    /// [`Io`](crate::ErrorKind::Io) if `input` cannot be read.
    pub fn format(&self, name: impl AsRef<str>, input: impl Read) -> Result<String, Error> {
        let name = name.as_ref();
        self.format_bytes(name, read(name, input)?)
    }

    /// For bytes that were read within the limit already.
    pub(crate) fn format_bytes(&self, name: &str, bytes: Vec<u8>) -> Result<String, Error> {
        let source = Source::new(name.into(), bytes);
        let text = source.document().and_then(|document| self.text(name, &document));
        text.map_err(|fault| {
            Error::invalid(format!("{name} cannot be formatted")).with_diagnostics(vec![fault])
        })
    }

    /// A unified diff from one file to its canonical text, or `None` if it is canonical.
    ///
    /// ```
    /// let formatter = cuddler::format::Formatter::default();
    /// assert_eq!(formatter.check("a.json", "{}\n".as_bytes())?, None);
    /// assert!(formatter.check("a.json", "{ }\n".as_bytes())?.unwrap().contains("+{}"));
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`format`](Self::format).
    pub fn check(&self, name: impl AsRef<str>, input: impl Read) -> Result<Option<String>, Error> {
        let name = name.as_ref();
        let bytes = read(name, input)?;
        let text = self.format_bytes(name, bytes.clone())?;
        Ok((text.as_bytes() != bytes).then(|| report::difference(name, &bytes, &text)))
    }

    fn text(&self, name: &str, document: &Document<'_>) -> Result<String, Diagnostic> {
        self.write(name, document, Limited::default()).into_text().ok_or_else(|| {
            Diagnostic::new(
                Rule::SchemaViolation,
                Origin::whole_file(name),
                format!("in canonical form this file would be past the limit of {}", Limit::File),
            )
            .with_help("split it")
        })
    }

    fn write<S: Sink>(&self, name: &str, document: &Document<'_>, sink: S) -> S {
        let root = document.root();
        let mut kind = FileKind::of(name);
        if kind.is_none() && wire::feed::looks_like_one(root) {
            kind = Some(FileKind::Feed);
        }
        let declared = self.schemas.declared_by(root);
        let schema = declared.or_else(|| self.schemas.by_kind(kind?));
        let mut writer = Writer::new(sink);
        self.orders.write(
            root,
            schema.and_then(|schema| self.orders.root(&schema.id)),
            &mut writer,
            &mut Vec::with_capacity(32),
        );
        writer.finish()
    }
}

fn read(name: &str, input: impl Read) -> Result<Vec<u8>, Error> {
    let bytes =
        files::read_up_to_limit(input, Vec::new()).map_err(Error::io("read", name.as_ref()))?;
    bytes.ok_or_else(|| files::past_limit(name))
}
