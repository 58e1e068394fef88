//! One document's way through a dialect, in either direction, with every check on it.

use std::collections::HashSet;

use cuddler_rules::json::Document;
use cuddler_rules::path::FileKind;
use rayon::prelude::*;
use serde_json::Value;

use super::compare::{self, Loss};
use super::spelling::{Spelling, Unfit};
use super::{Dialect, DocumentKind, Function, paths};
use crate::check::dialect::{Locator, placed, schema_errors};
use crate::error::counted;
use crate::source::Source;
use crate::wire::{Files, untyped};
use crate::{Catalog, Diagnostic, Error, Origin, Rule, Schemas};

/// At least one error.
pub(super) type Faults = Vec<Diagnostic>;

pub(super) const IN_OUR_SHAPE: &str = "of the file as rewritten to our shape";
const IN_THEIR_SHAPE: &str = "of the file as the dialect would write it";
const BEFORE_REWRITING: &str = "of the file in our shape";

impl Dialect {
    /// The catalog's files as they are to be written, by their real paths.
    pub(crate) fn files_of(&self, catalog: &Catalog) -> Result<Files, Error> {
        let rewrite = |(path, bytes): (String, Vec<u8>)| {
            let path = paths::real(&path).into_owned();
            let name = format!("{}/{path}", catalog.id());
            match self.rewriter(&path, &name) {
                Some(rewriter) => Ok((path, rewriter.write(bytes)?.into_bytes())),
                None => Ok((path, bytes)),
            }
        };
        let outcomes: Vec<Result<_, Faults>> =
            catalog.files()?.into_par_iter().map(rewrite).collect();
        let (mut files, mut faults) = (Files::new(), Faults::new());
        for outcome in outcomes {
            match outcome {
                Ok((path, bytes)) => drop(files.insert(path, bytes)),
                Err(more) => faults.extend(more),
            }
        }
        if faults.is_empty() {
            Ok(files)
        } else {
            Err(unwritable(&format!("`{}`", catalog.id()), faults))
        }
    }

    /// The text of a `feed.json` in our shape. `name` is for messages.
    pub(crate) fn read_feed(&self, name: &str, bytes: Vec<u8>) -> Result<String, Error> {
        // A first publish starts with this, whatever the dialect, and may be killed there.
        if bytes.trim_ascii() == b"[]" {
            return Ok("[]".into());
        }
        self.feed_rewriter(name).read(bytes).map_err(|faults| unreadable(name, faults))
    }

    /// The text of a `feed.json` as it is to be written.
    #[cfg(feature = "publish")]
    pub(crate) fn write_feed(&self, name: &str, ours: &str) -> Result<String, Error> {
        self.feed_rewriter(name).write(ours.into()).map_err(|faults| unwritable(name, faults))
    }

    fn feed_rewriter<'a>(&'a self, name: &'a str) -> Rewriter<'a> {
        Rewriter { dialect: self, file_kind: FileKind::Feed, kind: DocumentKind::Feed, name }
    }

    /// For the file at `path` in a catalog, unless that is no document.
    pub(super) fn rewriter<'a>(&'a self, path: &str, name: &'a str) -> Option<Rewriter<'a>> {
        let file_kind = FileKind::of(path)?;
        Some(Rewriter { dialect: self, file_kind, kind: DocumentKind::of(file_kind)?, name })
    }
}

pub(super) struct Rewriter<'a> {
    dialect: &'a Dialect,
    file_kind: FileKind,
    kind: DocumentKind,
    /// How the file is shown to the user.
    name: &'a str,
}

impl Rewriter<'_> {
    /// From their file to the text of ours, which is not checked yet.
    pub(super) fn read(&self, bytes: Vec<u8>) -> Result<String, Faults> {
        let source = Source::new(self.name.into(), bytes);
        let document = source.document().map_err(|fault| vec![fault])?;
        self.require_their_shape(&source, &document)?;
        let (theirs, spelling) = value_of(&source, &document)?;
        let ours = self.to_ours(theirs.clone())?;
        let text = spelling.write(&ours);
        // What comes back is compared as it would be written, where 5.0 may be 5.
        let again = self.reread(spelling.write(&self.to_theirs(ours)?), IN_THEIR_SHAPE)?;
        let mut locator = Locator::new(document.root());
        let mut faults = Vec::new();
        for loss in compare::losses(&theirs, &again) {
            faults.push((locator.node(&loss.pointer), self.lost(&loss, "to our shape and back")));
        }
        if faults.is_empty() { Ok(text) } else { Err(placed(&source, &document, faults)) }
    }

    /// From our file to the canonical text of theirs.
    fn write(&self, bytes: Vec<u8>) -> Result<String, Faults> {
        let source = Source::new(self.name.into(), bytes);
        let document = source.document().map_err(|fault| vec![fault])?;
        let (ours, spelling) =
            value_of(&source, &document).map_err(|faults| unplaced(faults, BEFORE_REWRITING))?;
        let text = spelling.write(&self.to_theirs(ours.clone())?);
        let text = (self.dialect.0.formatter.format_bytes(self.name, text.into()))
            .map_err(|error| unplaced(error.diagnostics().into(), IN_THEIR_SHAPE))?;

        let source = Source::new(self.name.into(), text.clone().into());
        let document = source.document().map_err(|fault| unplaced(vec![fault], IN_THEIR_SHAPE))?;
        let (theirs, _) = (self.require_their_shape(&source, &document))
            .and_then(|()| value_of(&source, &document))
            .map_err(|faults| unplaced(faults, IN_THEIR_SHAPE))?;
        let again = self.reread(spelling.write(&self.to_ours(theirs)?), IN_OUR_SHAPE)?;
        let mut faults = Faults::new();
        for loss in compare::losses(&ours, &again) {
            faults.push(self.lost(&loss, "to the dialect's shape and back"));
        }
        if faults.is_empty() { Ok(text) } else { Err(faults) }
    }

    fn to_ours(&self, mut document: Value) -> Result<Value, Faults> {
        self.call(&self.dialect.0.to_ours, &mut document, "to our shape")?;
        if let Some(ours) = Schemas::ours().by_kind(self.file_kind) {
            untyped::set_schema_id(&mut document, &ours.id);
        }
        untyped::change_paths(self.file_kind, &mut document, |path| *path = paths::escaped(path));
        Ok(document)
    }

    fn to_theirs(&self, mut document: Value) -> Result<Value, Faults> {
        untyped::change_paths(self.file_kind, &mut document, |path| {
            *path = paths::real(path).into_owned();
        });
        self.call(&self.dialect.0.to_theirs, &mut document, "from our shape")?;
        let is_still_ours =
            untyped::schema_id(&document).is_some_and(|id| Schemas::ours().by_id(id).is_some());
        if is_still_ours && let Some(theirs) = self.dialect.schemas().by_kind(self.file_kind) {
            untyped::set_schema_id(&mut document, &theirs.id);
        }
        Ok(document)
    }

    fn call(&self, function: &Function, document: &mut Value, way: &str) -> Result<(), Faults> {
        function(self.kind, document).map_err(|error| {
            let mut message = format!("the dialect could not rewrite this file {way}: {error}");
            let mut cause = error.source();
            while let Some(error) = cause {
                message += &format!(": {error}");
                cause = error.source();
            }
            let help = "correct the file, or teach the dialect's function this case";
            vec![self.fault("dialect-failed", message, help)]
        })
    }

    fn require_their_shape(&self, source: &Source, document: &Document<'_>) -> Result<(), Faults> {
        let errors = schema_errors(self.dialect.schemas(), source, document, self.file_kind);
        if errors.is_empty() { Ok(()) } else { Err(errors) }
    }

    /// The value of a text that is in no file. `shape` says which it has.
    fn reread(&self, text: String, shape: &str) -> Result<Value, Faults> {
        let source = Source::new(self.name.into(), text.into());
        let document = source.document().map_err(|fault| unplaced(vec![fault], shape))?;
        let (value, _) = value_of(&source, &document).map_err(|faults| unplaced(faults, shape))?;
        Ok(value)
    }

    fn lost(&self, Loss { pointer, fate }: &Loss, way: &str) -> Diagnostic {
        let subject = if pointer.is_empty() { "the whole file" } else { pointer };
        let help = "each of the dialect's two functions must undo the other exactly";
        self.fault("dialect-loss", format!("on the way {way}, {subject} {fate}"), help)
    }

    fn fault(&self, code: &str, message: String, help: &str) -> Diagnostic {
        let origin = Origin::whole_file(self.name);
        Diagnostic::new(Rule::SchemaViolation, origin, message).with_help(help).with_code(code)
    }
}

fn value_of(source: &Source, document: &Document<'_>) -> Result<(Value, Spelling), Faults> {
    let mut spelling = Spelling::default();
    match spelling.read(document.root()) {
        Ok(value) => Ok((value, spelling)),
        Err(Unfit { at, cause, help }) => {
            let fault = Diagnostic::new(Rule::SchemaViolation, Origin::caller(), cause);
            Err(placed(
                source,
                document,
                vec![(at, fault.with_help(help).with_code("dialect-loss"))],
            ))
        }
    }
}

/// For faults in a text that is in no file: their lines would mislead, so each says its pointer.
pub(super) fn unplaced(mut faults: Faults, shape: &str) -> Faults {
    let whole_file = |origin: &Origin| Origin::whole_file(origin.file().unwrap_or_default());
    for fault in faults.iter_mut().filter(|fault| fault.origin.line().is_some()) {
        let pointer = fault.origin.pointer().filter(|pointer| !pointer.is_empty());
        fault.message += &format!(" (at {} {shape})", pointer.unwrap_or("the top"));
        fault.origin = whole_file(&fault.origin);
        let related = fault.related().map(whole_file).filter(|it| *it != fault.origin);
        fault.related = related.map(Box::new);
    }
    faults
}

/// For an error whose message may name a key or a line that their file does not have.
pub(crate) fn of_rewritten_file(error: Error) -> Error {
    let note = "note: this is said of the file as the dialect has rewritten it to our shape";
    Error::new(error.kind(), format!("{}\n{note}", error.message()))
        .with_diagnostics(error.diagnostics().into())
}

pub(super) fn unreadable(subject: &str, faults: Faults) -> Error {
    refusal(format!("{subject} cannot be read in this dialect"), faults)
}

fn unwritable(subject: &str, faults: Faults) -> Error {
    refusal(format!("nothing was written, because {subject} does not fit this dialect"), faults)
}

fn refusal(problem: String, mut faults: Faults) -> Error {
    // Every file that needs a broken schema has reported it.
    let mut seen = HashSet::new();
    faults.retain(|fault| seen.insert(fault.clone()));
    Error::invalid(format!("{problem}: {}", counted(faults.len(), "error")))
        .with_diagnostics(faults)
}
