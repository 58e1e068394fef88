//! Cargo projects that emit a catalog: see [`Project`].

mod manifest;
mod replaced;
mod stale;
mod starter;

use std::path::{Path, PathBuf};

use cuddler::__files::{Output, Owner, Plan, Wording, is_same_text};
use cuddler::emit::{Change, EmitMode};
use cuddler::{Catalog, Error, Id};

pub use self::manifest::SdkSource;
pub(crate) use self::manifest::is_ours;
use crate::rust::{self, Files};

/// An authoring project: a catalog as Rust, with a drift test, a CI workflow and editor settings.
///
/// The source is a library with a public module for each workflow, so a service can import its
/// types, and a small binary that emits the catalog. It uses derives wherever they can say the same
/// thing and builders elsewhere, and emits exactly the catalog's bytes.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # std::env::set_current_dir(&folder)?;
/// # let sop = [("opening.md", "1. Unlock the door.\n2. Count the till.")];
/// # let importer = cuddler_migrate::Importer::new().id(cuddler::id!("shop"));
/// # importer.import_bytes(sop)?.into_draft()?.build()?.emit("catalogs")?;
/// let catalog = cuddler::Catalog::load("catalogs/shop")?;
/// cuddler_migrate::project::Project::new(catalog).write("shop")?;
/// assert!(std::fs::read_to_string("shop/src/opening.rs")?.contains("struct CountTheTill"));
/// # Ok::<(), cuddler::Error>(())
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct Project {
    catalog: Catalog,
    sdk: Option<SdkSource>,
}

impl Project {
    /// The project that emits this catalog.
    pub fn new(catalog: Catalog) -> Self {
        Self { catalog, sdk: None }
    }

    /// The project of a small catalog to start from.
    pub fn starter(id: Id) -> Self {
        Self::new(starter::catalog(id).expect("the starter is valid under any id"))
    }

    /// Gets `cuddler` from there, and not from the source that this crate was built from.
    ///
    /// ```
    /// # let folder = tempfile::tempdir()?;
    /// # std::env::set_current_dir(&folder)?;
    /// use cuddler_migrate::project::{Project, SdkSource};
    ///
    /// let source = SdkSource::Git("https://example.org/cuddler.git".into());
    /// Project::starter(cuddler::id!("shop")).sdk(source).write("shop")?;
    /// assert!(std::fs::read_to_string("shop/Cargo.toml")?.contains("example.org/cuddler.git"));
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    pub fn sdk(self, source: SdkSource) -> Self {
        Self { sdk: Some(source), ..self }
    }

    /// Writes the project, and the catalog under its `catalogs/`. It uses `rustfmt` if that is
    /// installed.
    ///
    /// # Errors
    ///
    /// [`Refused`](cuddler::ErrorKind::Refused), with nothing written, if a different file is in
    /// the way. [`Usage`](cuddler::ErrorKind::Usage) if the [SDK's source](Self::sdk) is not found,
    /// and [`Io`](cuddler::ErrorKind::Io) if a file cannot be read or written.
    pub fn write(&self, folder: impl AsRef<Path>) -> Result<(), Error> {
        self.write_with(folder, EmitMode::Safe)
    }

    /// Like [`write`](Self::write), but can force the write, or only check for drift.
    ///
    /// A forced write also deletes the unedited modules of workflows that have gone. It first
    /// copies any file that may hold edits into a numbered folder under `.replaced/`.
    ///
    /// # Errors
    ///
    /// As for [`write`](Self::write). With [`EmitMode::Check`],
    /// [`Drift`](cuddler::ErrorKind::Drift) if the files are out of date.
    pub fn write_with(&self, folder: impl AsRef<Path>, mode: EmitMode) -> Result<(), Error> {
        self.write_and_report(folder.as_ref(), mode).map(drop)
    }

    /// For the command, which prints the report.
    #[doc(hidden)]
    pub fn write_and_report(&self, folder: &Path, mode: EmitMode) -> Result<Written, Error> {
        let id = self.catalog.id();
        let mut files = rust::source(&self.catalog);
        let mut add = |path: &str, text: &str| files.insert(path.into(), text.into());
        add("Cargo.toml", &manifest::text(id, self.sdk.as_ref(), folder)?);
        add("README.md", &include_str!("template/readme.md").replace("@ID@", id.as_str()));
        add(".gitattributes", include_str!("template/gitattributes"));
        add(".gitignore", "/target\n");
        add(".github/workflows/ci.yml", include_str!("template/ci.yml"));
        add_editor_settings(&mut files);

        let (mut earlier, mut stale) = (Files::new(), Files::new());
        if mode == EmitMode::Force {
            earlier = stale::earlier_source(folder);
            stale = stale::find(folder, &earlier, &files);
        }
        let plan = Plan::make(folder, files, stale.keys().cloned().collect(), &Source { stale })?;
        plan.allow(mode)?;
        let copies =
            if mode == EmitMode::Force { replaced::keep(folder, &plan, &earlier)? } else { None };
        let emitted = self.catalog.emit_with(folder.join("catalogs"), mode)?;
        if mode != EmitMode::Check {
            plan.apply()?;
        }
        let mut deleted = deletions(folder, plan.changes());
        deleted.extend(deletions(emitted.folder(), emitted.files()));
        let is_local = self.sdk.is_none() && manifest::DEFAULTS_TO_A_PATH;
        Ok(Written { deleted, copies, is_local })
    }
}

/// What a write did that its user should hear of.
#[doc(hidden)]
#[derive(Debug)]
pub struct Written {
    pub deleted: Vec<PathBuf>,
    /// The folder with copies of the files that may have been edited.
    pub copies: Option<PathBuf>,
    /// Whether the project got a path of this machine without being told to.
    pub is_local: bool,
}

/// A project is its author's from the start, so only its stale files count as ours.
struct Source {
    stale: Files,
}

impl Output for Source {
    const WORDING: Wording = Wording {
        shows_diffs: false,
        out_of_date: "write the project again",
        in_the_way: "name an empty folder",
    };

    fn owner(&self, path: &str, found: &[u8]) -> Owner {
        match self.stale.get(path) {
            Some(written) if is_same_text(found, written) => Owner::Us,
            _ => Owner::Stranger,
        }
    }
}

fn deletions<'a>(folder: &Path, changes: impl Iterator<Item = (&'a str, Change)>) -> Vec<PathBuf> {
    let removed = changes.filter(|(_, change)| *change == Change::Removed);
    removed.map(|(path, _)| folder.join(path)).collect()
}

fn add_editor_settings(files: &mut Files) {
    let mut entries = Vec::new();
    for schema in
        cuddler_schemas::ALL.iter().filter(|schema| **schema != cuddler_schemas::DIAGNOSTICS)
    {
        let name = schema.file_name.replace("questionnaire", "*.process").replace(".schema", "");
        let path = format!(".vscode/schemas/{}", schema.file_name);
        entries.push(format!("    {{ \"fileMatch\": [\"{name}\"], \"url\": \"./{path}\" }}"));
        files.insert(path, schema.text.into());
    }
    files.insert(
        ".vscode/settings.json".into(),
        format!("{{\n  \"json.schemas\": [\n{}\n  ]\n}}\n", entries.join(",\n")).into(),
    );
}
