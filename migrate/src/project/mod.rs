//! Cargo projects that emit a catalog: see [`Project`].

mod manifest;
mod starter;
mod write;

use std::path::Path;

use cuddler::emit::EmitMode;
use cuddler::{Catalog, Error, Id};

pub use self::manifest::SdkSource;
use crate::disk;
use crate::rust::{self, Files};

/// An authoring project: a catalog as Rust, with a drift test, a CI workflow and editor settings.
///
/// The source has a module for each workflow. It uses derives wherever they can say the same thing
/// and builders elsewhere, and emits exactly the catalog's bytes.
///
/// ```no_run
/// let catalog = cuddler::Catalog::load("catalogs/playbooks")?;
/// cuddler_migrate::project::Project::new(catalog).write("playbooks")?;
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
    pub fn sdk(self, source: SdkSource) -> Self {
        Self { sdk: Some(source), ..self }
    }

    /// Writes the project, and the catalog under its `catalogs/`. It uses `rustfmt` if that is
    /// installed.
    ///
    /// # Errors
    ///
    /// [`Refused`](cuddler::ErrorKind::Refused), with nothing written, if a different file is in
    /// the way.
    pub fn write(&self, folder: impl AsRef<Path>) -> Result<(), Error> {
        self.write_with(folder, EmitMode::Safe)
    }

    /// Like [`write`](Self::write), but can force the write, or only check for drift.
    pub fn write_with(&self, folder: impl AsRef<Path>, mode: EmitMode) -> Result<(), Error> {
        let folder = folder.as_ref();
        let id = self.catalog.id();
        let mut files = rust::source(&self.catalog)?;
        let mut add = |path: &str, text: &str| files.insert(path.into(), text.into());
        add("Cargo.toml", &manifest::text(id, self.sdk.as_ref(), folder)?);
        add("README.md", &include_str!("template/readme.md").replace("@ID@", id.as_str()));
        add(".gitattributes", include_str!("template/gitattributes"));
        add(".gitignore", "/target\n");
        add(".github/workflows/ci.yml", include_str!("template/ci.yml"));
        add_editor_settings(&mut files);

        let pending = write::pending(folder, files, mode)?;
        self.catalog.emit_with(folder.join("catalogs"), mode)?;
        pending.iter().try_for_each(|(path, bytes)| disk::replace(path, bytes))
    }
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
