//! Comparing output with the files that pin it.

use std::path::Path;

use crate::files;

/// Fails with a diff unless each file in `folder` holds exactly these bytes.
///
/// `CUDDLER_BLESS=1` writes only the files that are missing, so changing what was released takes a
/// deliberate deletion.
#[track_caller]
pub fn assert_pinned(
    folder: impl AsRef<Path>,
    actual: impl IntoIterator<Item = (impl AsRef<Path>, impl AsRef<[u8]>)>,
) {
    let mut differences = String::new();
    for (name, bytes) in actual {
        let (path, bytes) = (folder.as_ref().join(name), bytes.as_ref());
        if !path.exists() && std::env::var_os("CUDDLER_BLESS").is_some() {
            files::write(&path, bytes);
        }
        let pinned = std::fs::read(&path).ok();
        if pinned.as_deref() != Some(bytes) {
            let [old, new] = [&pinned.unwrap_or_default(), bytes]
                .map(|bytes| String::from_utf8_lossy(bytes).into_owned());
            let diff = similar::TextDiff::from_lines(&old, &new);
            differences += &format!("{} differs:\n{}", path.display(), diff.unified_diff());
        }
    }
    assert!(
        differences.is_empty(),
        "{differences}\nIf that breaks no promise, delete the file and run with CUDDLER_BLESS=1."
    );
}
