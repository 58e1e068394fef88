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
use cuddler::{Error, ErrorKind, Id, Version};
use cuddler_rules::printable;
use rayon::prelude::*;

use crate::formats::{Options, SourceKind};
use crate::outline::Outline;
use crate::report::Report;
use crate::table::TableOptions;
use discover::{Found, How};

/// Imports files and folders of legacy SOPs.
///
/// One file becomes one workflow, unless it holds several processes. Importing twice gives the same
/// result.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # std::env::set_current_dir(&folder)?;
/// # std::fs::create_dir("sops")?;
/// # std::fs::write("sops/opening.md", "1. Unlock the door.\n2. Count the till.")?;
/// let importer = cuddler_migrate::Importer::new().id(cuddler::id!("shop")).name("Our shop");
/// let catalog = importer.import(["sops"])?.into_draft()?.build()?;
/// assert_eq!(catalog.name(), "Our shop");
/// assert_eq!(catalog.workflows()[0].id(), "opening");
/// # Ok::<(), cuddler::Error>(())
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Importer {
    id: Option<Id>,
    name: Option<String>,
    version: Option<Version>,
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

    /// Sets the catalog's name. By default it comes from its id.
    pub fn name(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// Sets the catalog's version. By default it is 1.0.0.
    pub fn version(self, version: Version) -> Self {
        Self { version: Some(version), ..self }
    }

    /// Reads every file as this kind.
    ///
    /// ```
    /// use cuddler_migrate::{Importer, SourceKind};
    ///
    /// let sources = [("opening.txt", "1. Unlock the door.\n2. Count the till.")];
    /// let import = Importer::new().kind(SourceKind::Markdown).import_bytes(sources)?;
    /// assert_eq!(import.report().files()[0].kind(), Some(SourceKind::Markdown));
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    pub fn kind(self, kind: SourceKind) -> Self {
        Self { kind: Some(kind), ..self }
    }

    /// Goes on without the files that are refused and the folders that cannot be read, and lists
    /// them in the report.
    ///
    /// ```
    /// let sources = [("a.md", "1. Unlock the door.\n2. Count the till."), ("b.bpmn", "<definitions")];
    /// let import = cuddler_migrate::Importer::new().keep_going(true).import_bytes(sources)?;
    /// assert!(import.report().files()[1].refusal().is_some());
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    pub fn keep_going(self, keep_going: bool) -> Self {
        Self { keep_going, ..self }
    }

    /// Names the folder that the catalogs will be emitted to, for importing again.
    ///
    /// Workflows, steps and questions that are there keep their ids, whatever has been added, moved
    /// or renamed around them. With [`keep_going`](Self::keep_going), the workflows of sources that
    /// are now refused stay too. The folder is only read, and need not exist.
    ///
    /// ```
    /// # let folder = tempfile::tempdir()?;
    /// # std::env::set_current_dir(&folder)?;
    /// let sop = "# Opening\n\n1. Unlock the door.\n2. Count the till.";
    /// let importer = cuddler_migrate::Importer::new().id(cuddler::id!("shop")).updating("catalogs");
    /// importer.import_bytes([("opening.md", sop)])?.into_draft()?.build()?.emit("catalogs")?;
    ///
    /// let renamed = importer.import_bytes([("morning.md", sop)])?.into_draft()?.build()?;
    /// assert_eq!(renamed.workflows()[0].id(), "opening");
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
    ///
    /// ```
    /// let sop = "## Opening\n\n1. Unlock the door.\n2. Fill the till.\n\n\
    ///            ## Closing\n\n1. Count the till.\n2. Lock the door.";
    /// let importer = cuddler_migrate::Importer::new().section("Closing");
    /// let catalog = importer.import_bytes([("shop.md", sop)])?.into_draft()?.build()?;
    /// assert_eq!(catalog.workflows()[0].steps()[0].id(), "count-the-till");
    /// # Ok::<(), cuddler::Error>(())
    /// ```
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

    /// Lets `edit` change the outline of each document, or choose its procedure, before the rules read
    /// it. It gets the source's path too, and is called from any thread.
    ///
    /// ```
    /// let memo = "Opening the shop\n\nACTION: Unlock the door.\n\nIt sticks.\n\nACTION: Count the till.";
    /// let import = cuddler_migrate::Importer::new()
    ///     .on_outline(|_, outline| {
    ///         outline.choose_steps(|block| block.text().is_some_and(|it| it.plain().starts_with("ACTION")))
    ///     })
    ///     .import_bytes([("opening.txt", memo)])?;
    /// assert_eq!(import.into_draft()?.build()?.workflows()[0].steps().len(), 2);
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    pub fn on_outline(
        mut self,
        edit: impl Fn(&Path, &mut Outline) + Send + Sync + 'static,
    ) -> Self {
        self.options.script.edits.push(Arc::new(edit));
        self
    }

    /// Adds a format: `read` gets the bytes of each file whose name ends in `.extension`, in place of
    /// any reader of ours. Our rules then find the steps, jumps and questions in its outline, and an
    /// error refuses the file.
    ///
    /// ```
    /// use cuddler_migrate::outline::{Block, Outline};
    /// use cuddler_migrate::report::Place;
    ///
    /// let importer = cuddler_migrate::Importer::new().reader("tasks", |bytes| {
    ///     let mut outline = Outline::default();
    ///     for (line, task) in (1..).zip(str::from_utf8(bytes)?.lines()) {
    ///         outline.blocks.push(Block::paragraph(Place::line(line), task));
    ///     }
    ///     outline.choose_steps(|_| true);
    ///     Ok(outline)
    /// });
    /// let import = importer.import_bytes([("closing.tasks", "Count the till\nLock the door")])?;
    /// assert_eq!(import.into_draft()?.build()?.workflows()[0].steps()[1].id(), "lock-the-door");
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    pub fn reader(
        mut self,
        extension: &str,
        read: impl Fn(&[u8]) -> Result<Outline, Box<dyn std::error::Error + Send + Sync>>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        let extension = extension.trim_start_matches('.').to_lowercase();
        self.options.script.readers.insert(extension, Arc::new(read));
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
        self.import_found(&paths, &discover::files(&paths, self.keep_going, &self.options.script)?)
    }

    /// Imports text or bytes as [`import`](Self::import) does files. Each comes with the name that
    /// it would have as a file, which gives its workflow's id and helps to tell its kind.
    ///
    /// ```
    /// let sop = "# Opening\n\n1. Unlock the door.\n2. Count the till.";
    /// let catalog = cuddler_migrate::Importer::new().import_bytes([("opening.md", sop)])?.into_draft()?.build()?;
    /// assert_eq!(catalog.workflows()[0].steps()[0].id(), "unlock-the-door");
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`import`](Self::import). An OperatorSpec package is a folder, and cannot be given so.
    pub fn import_bytes(
        &self,
        sources: impl IntoIterator<Item = (impl AsRef<Path>, impl Into<Vec<u8>>)>,
    ) -> Result<Import, Error> {
        let mut found = Vec::new();
        for (name, bytes) in sources {
            found.push(Found { path: name.as_ref().into(), how: How::Given(bytes.into()) });
        }
        found.sort_by(|a, b| a.path.cmp(&b.path));
        self.import_found(&Vec::from_iter(found.iter().map(|file| file.path.clone())), &found)
    }

    fn import_found(&self, paths: &[PathBuf], found: &[Found]) -> Result<Import, Error> {
        let done = AtomicUsize::new(0);
        let read_one = |file| {
            let outcome = read::file(self, file);
            self.progress.iter().for_each(|progress| {
                progress(done.fetch_add(1, Ordering::Relaxed) + 1, found.len())
            });
            outcome
        };
        let outcomes: Vec<_> = found.par_iter().map(read_one).collect();
        let import = assemble::catalogs(self, paths, found, outcomes)?;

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
            .field("options", &self.options)
            .finish_non_exhaustive()
    }
}

/// The drafts that an import made, and its report.
///
/// ```
/// let sop = "1. Unlock the door.\n2. Count the till.";
/// let import = cuddler_migrate::Importer::new().import_bytes([("opening.md", sop)])?;
/// println!("{}", import.report());
/// let mut draft = import.into_draft()?;
/// draft.rename_workflow("opening", cuddler::id!("morning"))?;
/// assert!(draft.build()?.workflow("morning").is_some());
/// # Ok::<(), cuddler::Error>(())
/// ```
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
    /// [`Usage`](ErrorKind::Usage) if the sources make several catalogs, as the portfolios of a
    /// subprocess catalogue do. Use [`into_drafts`](Self::into_drafts) for those.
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
