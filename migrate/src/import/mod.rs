//! From paths to drafts and a report.

mod assemble;
mod discover;
mod earlier;
mod naming;
mod read;

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use cuddler::__files::emit_keeping;
use cuddler::builder::CatalogBuilder;
use cuddler::emit::{EmitMode, EmitReport};
use cuddler::{Error, ErrorKind, Id};
use cuddler_rules::printable;
use rayon::prelude::*;

use crate::formats::{Options, SourceKind};
use crate::report::Report;
use crate::table::TableOptions;

/// Imports files and folders of legacy SOPs.
///
/// One file becomes one workflow, unless it holds several processes. Importing twice gives the same
/// result.
#[derive(Clone, Default)]
#[must_use]
pub struct Importer {
    id: Option<Id>,
    kind: Option<SourceKind>,
    keep_going: bool,
    out: Option<PathBuf>,
    options: Options,
    progress: Option<Arc<dyn Fn(usize, usize) + Send + Sync>>,
}

impl Importer {
    /// An importer that detects each file's kind from its content.
    pub fn new() -> Self {
        Self::default()
    }

    /// Puts everything into one catalog with this id. By default the id comes from the name of the
    /// path, and is `imported` for several paths.
    pub fn id(self, id: Id) -> Self {
        Self { id: Some(id), ..self }
    }

    /// Reads every file as this kind.
    pub fn kind(self, kind: SourceKind) -> Self {
        Self { kind: Some(kind), ..self }
    }

    /// Goes on without the files that are refused and the folders that cannot be read, and lists them in the report.
    pub fn keep_going(self, keep_going: bool) -> Self {
        Self { keep_going, ..self }
    }

    /// Names the folder that the catalogs will be emitted to, for importing again.
    ///
    /// Workflows, steps and questions that are there keep their ids, whatever has been added, moved
    /// or renamed around them. With [`keep_going`](Self::keep_going), the workflows of sources that
    /// are now refused stay too. The folder is only read, and need not exist.
    ///
    /// ```no_run
    /// let import = cuddler_migrate::Importer::new().updating("catalogs").import(["sops"])?;
    /// import.into_draft()?.build()?.emit("catalogs")?;
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    pub fn updating(self, out: impl AsRef<Path>) -> Self {
        Self { out: Some(out.as_ref().into()), ..self }
    }

    /// Says how to read tables, where they leave room for doubt.
    pub fn table(mut self, table: TableOptions) -> Self {
        self.options.table = table;
        self
    }

    /// Asks a form's questions in this one of its languages, instead of its default.
    pub fn language(mut self, language: impl Into<String>) -> Self {
        self.options.language = Some(language.into());
        self
    }

    /// Takes each document's procedure from under this heading, instead of choosing it.
    pub fn section(mut self, heading: impl Into<String>) -> Self {
        self.options.section = Some(heading.into());
        self
    }

    /// Leaves the steps of a loop apart, with a marker. By default they become one step, since no
    /// route can lead back to an earlier step.
    pub fn keep_steps_apart(mut self, keep_apart: bool) -> Self {
        self.options.keep_steps_apart = keep_apart;
        self
    }

    /// Writes every condition of an XLSForm as gates, which gives the smaller catalog. By default
    /// questions are copied where that can say the same, and keep the ids that they had in 0.1.0.
    pub fn no_copies(mut self, no_copies: bool) -> Self {
        self.options.no_copies = no_copies;
        self
    }

    /// Calls `progress` with the number of files done and the number in all, from any thread.
    pub fn on_progress(self, progress: impl Fn(usize, usize) + Send + Sync + 'static) -> Self {
        Self { progress: Some(Arc::new(progress)), ..self }
    }

    /// Reads the files, and the folders whole. It writes nothing.
    ///
    /// # Errors
    ///
    /// [`Invalid`](ErrorKind::Invalid), with the cause and the fix for each, if any file is refused;
    /// with [`keep_going`](Self::keep_going), only if all are. [`Io`](ErrorKind::Io) if a path does not
    /// exist, and [`Usage`](ErrorKind::Usage) if there is no file to import.
    pub fn import(
        &self,
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Result<Import, Error> {
        let paths: Vec<_> = paths.into_iter().map(|path| path.as_ref().to_owned()).collect();
        let found = discover::files(&paths, self.keep_going)?;
        let done = AtomicUsize::new(0);
        let read_one = |file| {
            let outcome = read::file(self, file);
            self.progress.iter().for_each(|progress| {
                progress(done.fetch_add(1, Ordering::Relaxed) + 1, found.len())
            });
            outcome
        };
        let outcomes: Vec<_> = found.par_iter().map(read_one).collect();
        let import = assemble::catalogs(self, &paths, &found, outcomes)?;

        let refusals: Vec<&str> =
            import.report.files.iter().filter_map(|file| file.refusal.as_deref()).collect();
        if refusals.is_empty() && import.drafts.is_empty() {
            let mut message = String::from(
                "found no file to import; name documents or spreadsheets, or a folder of them",
            );
            for file in import.report.files.iter().filter(|file| file.is_left_unread).take(20) {
                let note = format!("{}: {}", file.path, file.warnings.concat());
                message += &format!("\nnote: {}", printable::line(&note));
            }
            return Err(Error::new(ErrorKind::Usage, message));
        }
        if !refusals.is_empty() && (import.drafts.is_empty() || !self.keep_going) {
            let others = if import.drafts.is_empty() {
                ""
            } else {
                "\nnote: `--keep-going` imports the other files"
            };
            return Err(Error::new(
                ErrorKind::Invalid,
                format!("nothing was imported\n{}{others}", refusals.join("\n")),
            ));
        }
        Ok(import)
    }
}

impl fmt::Debug for Importer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Importer")
            .field("id", &self.id)
            .field("kind", &self.kind)
            .field("keep_going", &self.keep_going)
            .field("table", &self.options.table)
            .field("language", &self.options.language)
            .finish_non_exhaustive()
    }
}

/// The drafts that an import made, and its report.
#[derive(Debug, Clone)]
pub struct Import {
    drafts: Vec<CatalogBuilder>,
    report: Report,
    /// For each catalog, the workflows that were taken over from an earlier import.
    kept: BTreeMap<Id, Vec<Id>>,
}

impl Import {
    /// What became of every item of every source.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// The catalog, ready to be changed or built.
    ///
    /// # Errors
    ///
    /// If the sources make several catalogs, as the portfolios of a subprocess catalogue do.
    pub fn into_draft(self) -> Result<CatalogBuilder, Error> {
        let several = |drafts: Vec<_>| {
            Error::new(
                ErrorKind::Usage,
                format!("the sources make {} catalogs; use `into_drafts`", drafts.len()),
            )
        };
        <[_; 1]>::try_from(self.drafts).map(|[draft]| draft).map_err(several)
    }

    /// Every catalog that the sources make.
    pub fn into_drafts(self) -> Vec<CatalogBuilder> {
        self.drafts
    }

    /// For the command: emits each catalog, and leaves the files of kept workflows untouched.
    #[doc(hidden)]
    pub fn emit(
        self,
        out: &Path,
        mode: EmitMode,
        mut on_emitted: impl FnMut(EmitReport) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut catalogs = Vec::new();
        for draft in self.drafts {
            catalogs.push(draft.build()?);
        }
        for catalog in catalogs {
            let kept = self.kept.get(catalog.id()).map_or(&[][..], Vec::as_slice);
            on_emitted(emit_keeping(&catalog, out, mode, kept)?)?;
        }
        Ok(())
    }
}
