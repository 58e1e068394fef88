//! Naming paths as the user gave them.

use std::path::{Path, PathBuf};

use cuddler_rules::printable;

/// The parent of a bare file name is empty, which the system does not take for `.`.
pub fn or_here(folder: &Path) -> &Path {
    if folder.as_os_str().is_empty() { Path::new(".") } else { folder }
}

/// A path as it is shown, with `/` on every platform.
pub fn shown(path: &Path) -> String {
    let text = path.to_string_lossy();
    if cfg!(windows) { shown_on_windows(&text) } else { text.into_owned() }
}

/// A path as a message names it: [`shown`], on one line, and with no control character.
pub fn named(path: &Path) -> String {
    printable::line(&shown(path)).into_owned()
}

/// `canonicalize` adds the prefix `\\?\`, which means nothing once it is spelled with `/`.
fn shown_on_windows(path: &str) -> String {
    let path = path.replace('\\', "/");
    if let Some(share) = path.strip_prefix("//?/UNC/") {
        return format!("//{share}");
    }
    match path.strip_prefix("//?/") {
        Some(plain) if plain.get(1..2) == Some(":") => plain.into(),
        _ => path,
    }
}

/// `path` with the links resolved in as much of it as exists.
pub fn resolved(path: &Path) -> Option<PathBuf> {
    for known in path.ancestors() {
        if let Ok(real) = or_here(known).canonicalize() {
            return Some(real.join(path.strip_prefix(known).ok()?));
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::shown_on_windows;

    #[test]
    fn a_windows_path_is_shown_without_its_verbatim_prefix() {
        assert_eq!(shown_on_windows(r"\\?\Z:\cuddler\sdk"), "Z:/cuddler/sdk");
        assert_eq!(shown_on_windows(r"\\?\UNC\server\share\sdk"), "//server/share/sdk");
        assert_eq!(shown_on_windows(r"..\sops\a.md"), "../sops/a.md");
    }
}
