//! Naming paths as the user gave them.

use std::path::Path;

/// The parent of a bare file name is empty, which the system does not take for `.`.
pub(crate) fn or_here(folder: &Path) -> &Path {
    if folder.as_os_str().is_empty() { Path::new(".") } else { folder }
}

/// A path as it is shown, with `/` on every platform.
pub(crate) fn shown(path: &Path) -> String {
    let text = path.to_string_lossy();
    if cfg!(windows) { text.replace('\\', "/") } else { text.into_owned() }
}
