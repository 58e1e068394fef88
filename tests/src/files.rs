//! Scratch folders, and looking at what is in them.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::time::SystemTime;

use serde_json::Value;

pub fn scratch() -> tempfile::TempDir {
    tempfile::tempdir().unwrap()
}

/// Every file below `root`, by its path from there.
pub fn tree(root: impl AsRef<Path>) -> BTreeMap<String, Vec<u8>> {
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(root).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        if entry.file_type().unwrap().is_dir() {
            files.extend(tree(entry.path()).into_iter().map(|(p, b)| (format!("{name}/{p}"), b)));
        } else {
            files.insert(name, fs::read(entry.path()).unwrap_or_default());
        }
    }
    files
}

pub fn modified_times(root: &Path) -> Vec<SystemTime> {
    tree(root).keys().map(|path| root.join(path).metadata().unwrap().modified().unwrap()).collect()
}

pub fn write(path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) {
    fs::create_dir_all(path.as_ref().parent().unwrap()).unwrap();
    fs::write(path, bytes).unwrap();
}

pub fn text(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap()
}

pub fn json(path: impl AsRef<Path>) -> Value {
    serde_json::from_str(&text(path)).unwrap()
}

/// Replaces the first `old` in a file, which must have one.
pub fn replace_in(path: impl AsRef<Path>, old: &str, new: &str) {
    let before = text(&path);
    assert!(before.contains(old), "no {old:?} in {before}");
    write(path, before.replacen(old, new, 1));
}

/// JSON as Windows PowerShell saves it: UTF-16 with a BOM, CRLF, wide indents and needless escapes.
pub fn as_powershell(canonical: &str) -> Vec<u8> {
    let line = |line: &str| {
        let content = line
            .trim_start()
            .replacen("\": ", "\":  ", 1)
            .replace('\'', "\\u0027")
            .replace('<', "\\u003c");
        format!("{}{content}\r\n", "  ".repeat(line.len() - line.trim_start().len()))
    };
    let text: String = canonical.lines().map(line).collect();
    [0xFEFF].into_iter().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect()
}

/// Changes a JSON file as a value. The layout and the order of keys are not kept.
pub fn edit(path: impl AsRef<Path>, change: impl FnOnce(&mut Value)) {
    let mut value = json(&path);
    change(&mut value);
    write(path, format!("{value:#}"));
}

/// A scratch folder with the rich sample as `ops/`, without its emit record.
pub fn rich_on_disk() -> (tempfile::TempDir, std::path::PathBuf) {
    let out = tempfile::tempdir().unwrap();
    let root = crate::sample::rich().build().unwrap().emit(&out).unwrap().folder().to_owned();
    std::fs::remove_file(root.join(".cuddler-emit.json")).unwrap();
    (out, root)
}
