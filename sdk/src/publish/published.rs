use std::fmt;
use std::path::{Path, PathBuf};

use cuddler_rules::printable;

use crate::feed::Release;
use crate::{Diagnostic, Id, Version};

/// One catalog's place in a feed. It displays as one line.
#[derive(Debug, Clone)]
pub struct Published {
    pub(super) id: Id,
    pub(super) version: Version,
    pub(super) package: PathBuf,
    pub(super) sha256: String,
    pub(super) is_new: bool,
    /// The highest lower version, when this one is new.
    pub(super) previous: Option<Release>,
    pub(super) warnings: Vec<String>,
    pub(super) diagnostics: Vec<Diagnostic>,
    pub(super) left_out: Vec<PathBuf>,
}

impl Published {
    /// The catalog's id.
    pub fn id(&self) -> &Id {
        &self.id
    }

    /// The version that is listed.
    pub fn version(&self) -> Version {
        self.version
    }

    /// The path of the zip.
    pub fn package(&self) -> &Path {
        &self.package
    }

    /// The SHA-256 of the zip, in lower-case hexadecimal.
    pub fn sha256(&self) -> &str {
        &self.sha256
    }

    /// False if exactly this was in the feed already.
    pub fn is_new(&self) -> bool {
        self.is_new
    }

    /// What deserves a second look, such as too small a bump over the version before it in the
    /// feed. Judging that needs the `check` feature.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The catalog's own warnings, which did not keep it from being published.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The files in the catalog's folder that it does not declare, and so are not in the package,
    /// such as a helper beside a script. Only `Feed::publish_paths` has a folder to look in.
    pub fn left_out(&self) -> &[PathBuf] {
        &self.left_out
    }
}

impl fmt::Display for Published {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { id, version, package, sha256, is_new, .. } = self;
        let state = if *is_new { "published" } else { "already published" };
        let package = package.to_string_lossy();
        write!(f, "{state} {id} {version}: {} (sha256 {sha256})", printable::line(&package))
    }
}
