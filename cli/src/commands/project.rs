//! `init` and `to-rust`, which write the same kind of project.

use std::path::{Path, PathBuf};

use cuddler::emit::EmitMode;
use cuddler::{Catalog, Error, Id};
use cuddler_migrate::project::{Project, SdkSource};

use crate::output::{self, Status};

/// Start a Cargo project for a new catalog
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cuddler init playbooks
  cuddler init playbooks --sdk https://example.com/cuddler.git")]
pub(crate) struct Init {
    /// The project's folder; its name becomes the catalog's id
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[command(flatten)]
    options: Options,
}

/// Turn a catalog into a Cargo project that emits the same bytes
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cuddler to-rust catalogs/playbooks --out playbooks
  cuddler to-rust feed/packages/playbooks/playbooks-2.3.0.zip --out playbooks --sdk ../cuddler")]
pub(crate) struct ToRust {
    /// The catalog's folder or package
    catalog: PathBuf,
    /// The project's folder
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    options: Options,
}

#[derive(clap::Args)]
struct Options {
    /// Where the project gets cuddler [default: the source that this binary was built from]
    #[arg(long, value_name = "PATH-OR-GIT-URL")]
    sdk: Option<String>,
    /// Replace files that are in the way
    #[arg(long)]
    force: bool,
}

pub(crate) fn init(Init { folder, options }: Init) -> Result<Status, Error> {
    let named = folder.canonicalize().unwrap_or_else(|_| folder.clone());
    let id = Id::slug(named.file_name().unwrap_or_default().to_string_lossy());
    write(Project::starter(id), &folder, options)
}

pub(crate) fn to_rust(ToRust { catalog, out, options }: ToRust) -> Result<Status, Error> {
    write(Project::new(Catalog::load(catalog)?), &out, options)
}

fn write(
    project: Project,
    folder: &Path,
    Options { sdk, force }: Options,
) -> Result<Status, Error> {
    let mode = if force { EmitMode::Force } else { EmitMode::Safe };
    let project = match sdk {
        Some(text) => project.sdk(sdk_source(text)),
        None => project,
    };
    let written = project.write_and_report(folder, mode)?;
    for path in written.deleted {
        output::line(format_args!("removed {}", path.display()));
    }
    output::line(format_args!(
        "wrote {}: there, `cargo run` emits the catalog and `cargo test` finds drift",
        folder.display()
    ));
    if let Some(copies) = written.copies {
        output::message(format_args!(
            "note: {} has copies of the files that may have held edits; delete it once you have what you need",
            copies.display()
        ));
    }
    if written.is_local {
        output::message(
            "note: it finds cuddler by a path on this machine; to share it, give `--sdk` a git URL or edit its Cargo.toml",
        );
    }
    Ok(Status::Fine)
}

fn sdk_source(text: String) -> SdkSource {
    let is_git = text.contains("://") || text.starts_with("git@");
    if is_git { SdkSource::Git(text) } else { SdkSource::Path(text.into()) }
}
