//! Cargo projects that emit a catalog: see [`Project`].

mod manifest;
mod starter;
mod write;

use std::path::Path;

use cuddler::emit::EmitMode;
use cuddler::{Catalog, Error, Id};

use crate::rust::{self, Files};

/// An authoring project: a catalog as Rust, with a drift test, a CI workflow and editor settings.
///
/// The source has a module for each workflow. It uses derives wherever they can say the same thing
/// and builders elsewhere, and emits exactly the catalog's bytes.
///
/// ```no_run
/// let catalog = cuddler::Catalog::load("catalogs/playbooks")?;
/// cuddler_migrate::project::Project::of(catalog).write("playbooks")?;
/// # Ok::<(), cuddler::Error>(())
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct Project {
    catalog: Catalog,
    sdk: Option<String>,
    force: bool,
}

impl Project {
    /// The project that emits this catalog.
    pub fn of(catalog: Catalog) -> Self {
        Self { catalog, sdk: None, force: false }
    }

    /// The project of a small catalog to start from.
    pub fn starter(id: Id) -> Result<Self, Error> {
        starter::catalog(id).map(Self::of)
    }

    /// Gets `cuddler` from this checkout or git URL, and not from the source that this was built from.
    pub fn sdk(self, path_or_git_url: impl Into<String>) -> Self {
        Self { sdk: Some(path_or_git_url.into()), ..self }
    }

    /// Replaces files that are in the way.
    pub fn force(self, force: bool) -> Self {
        Self { force, ..self }
    }

    /// Writes the project, and the catalog under its `catalogs/`. It uses `rustfmt` if that is
    /// installed.
    ///
    /// # Errors
    ///
    /// [`Refused`](cuddler::ErrorKind::Refused), with nothing written, if a different file is in the way.
    pub fn write(&self, folder: impl AsRef<Path>) -> Result<(), Error> {
        let folder = folder.as_ref();
        let id = self.catalog.id();
        let mut files = rust::source(&self.catalog)?;
        let mut add = |path: &str, text: &str| files.insert(path.into(), text.into());
        add("Cargo.toml", &manifest::text(id, self.sdk.as_deref(), folder)?);
        add("README.md", &include_str!("template/readme.md").replace("@ID@", id.as_str()));
        add(".gitattributes", include_str!("template/gitattributes"));
        add(".gitignore", "/target\n");
        add(".github/workflows/ci.yml", include_str!("template/ci.yml"));
        add_editor_settings(&mut files);

        write::check(folder, &files, self.force)?;
        self.catalog.emit_with(
            folder.join("catalogs"),
            if self.force { EmitMode::Force } else { EmitMode::Safe },
        )?;
        write::all(folder, &files)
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
