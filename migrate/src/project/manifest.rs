//! The project's `Cargo.toml`, and where it gets the SDK.

use std::path::{Path, PathBuf};

use cuddler::__files as files;
use cuddler::{Error, ErrorKind, Id};

use crate::rust::package_name;

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// This comment also tells a project of ours from any other.
const STANDS_ALONE: &str = "# This project stands alone, even inside another workspace.";

/// Where a [`Project`](super::Project) gets `cuddler`.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SdkSource {
    /// A checkout, or the crate's own folder. A relative path stays relative in `Cargo.toml`.
    Path(PathBuf),
    /// The URL of a git repository, or git's shorthand `user@host:path`.
    Git(String),
}

/// Where Cargo got this crate, as the keys of a dependency. `build.rs` sets it, except in a checkout.
const ORIGIN: Option<&str> = option_env!("CUDDLER_ORIGIN");

/// Whether a project that is given no source names a path of this machine.
pub(super) const DEFAULTS_TO_A_PATH: bool = ORIGIN.is_none();

pub(super) fn text(id: &Id, sdk: Option<&SdkSource>, project: &Path) -> Result<String, Error> {
    let name = package_name(id);
    let (dependency, patches) = match sdk {
        Some(SdkSource::Git(url)) => {
            // Cargo does not take the shorthand.
            let long = || format!("ssh://{}", url.replacen(':', "/", 1));
            let url = if url.contains("://") { url.clone() } else { long() };
            (format!("git = {}", quoted(&url)), String::new())
        }
        Some(SdkSource::Path(path)) => by_path(path, path.is_relative().then_some(project))
            .ok_or_else(|| {
                let message =
                    format!("{} is neither a checkout of cuddler nor a git URL", path.display());
                Error::new(ErrorKind::Usage, message)
            })?,
        None => own_source().ok_or_else(|| {
            Error::new(
                ErrorKind::Usage,
                "the source that this was built from is gone; give `--sdk` a checkout or a git URL",
            )
        })?,
    };
    Ok(format!(
        "[package]\nname = \"{name}\"\nedition = \"2024\"\npublish = false\n\n[dependencies]\n\
         # Add the feature \"run\" for `Session`, \"publish\" for `Feed`, or \"check\" for `Catalog::load`.\n\
         cuddler = {{ {dependency}, default-features = false }}\n\n\
         {STANDS_ALONE}\n[workspace]\n{patches}"
    ))
}

/// Whether `init` or `to-rust` wrote the project in this folder.
pub(crate) fn is_ours(folder: &Path) -> bool {
    has_line(folder, STANDS_ALONE)
}

fn has_line(project: &Path, wanted: &str) -> bool {
    let manifest = files::read(&project.join("Cargo.toml")).unwrap_or_default();
    String::from_utf8_lossy(&manifest).lines().any(|line| line == wanted)
}

/// The SDK from where this crate came, or else beside it: in a checkout, or among unpacked packages.
fn own_source() -> Option<(String, String)> {
    if let Some(origin) = ORIGIN {
        return Some((origin.into(), String::new()));
    }
    let beside = Path::new(env!("CARGO_MANIFEST_DIR")).parent()?;
    ["sdk".into(), format!("cuddler-{VERSION}"), "cuddler".into()]
        .iter()
        .find_map(|name| by_path(&beside.join(name), None))
}

/// The dependency's source, and any patches that it needs.
fn by_path(path: &Path, relative_to: Option<&Path>) -> Option<(String, String)> {
    let is_sdk = |folder: &PathBuf| has_line(folder, "name = \"cuddler\"");
    let sdk = [path.join("sdk"), path.into()].into_iter().find(is_sdk)?.canonicalize().ok()?;
    let shown = |path: &Path| {
        let path = relative_to.and_then(|project| relative(path, project)).unwrap_or(path.into());
        quoted(&files::shown(&path))
    };
    // An unpacked package names its own dependencies by version, and no registry has them.
    let patch = |name: &str| {
        let folders =
            [format!("{name}-{VERSION}"), name.into()].map(|folder| sdk.with_file_name(folder));
        Some(format!(
            "{name} = {{ path = {} }}\n",
            shown(folders.iter().find(|folder| folder.is_dir())?)
        ))
    };
    let patches: String = ["cuddler-codegen", "cuddler-derive", "cuddler-rules", "cuddler-schemas"]
        .into_iter()
        .filter_map(patch)
        .collect();
    let heading = if patches.is_empty() { "" } else { "\n[patch.crates-io]\n" };
    Some((format!("path = {}", shown(&sdk)), format!("{heading}{patches}")))
}

/// `target` as seen from `folder`, which need not exist yet.
fn relative(target: &Path, folder: &Path) -> Option<PathBuf> {
    let real = files::resolved(&std::path::absolute(folder).ok()?)?;
    let (climbs, common) =
        real.ancestors().enumerate().find(|(_, ancestor)| target.starts_with(ancestor))?;
    Some(
        std::iter::repeat_n(Path::new(".."), climbs)
            .collect::<PathBuf>()
            .join(target.strip_prefix(common).ok()?),
    )
}

/// A JSON string is also a TOML string.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
