//! Lists the manual's pages as doc tests, so that a new page cannot be forgotten.

use std::path::PathBuf;

fn main() -> std::io::Result<()> {
    let root = PathBuf::from(std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default()).join("..");
    println!("cargo::rerun-if-changed=../docs");
    let mut pages = vec![root.join("README.md")];
    for entry in root.join("docs").read_dir()? {
        pages
            .extend(Some(entry?.path()).filter(|path| path.extension().is_some_and(|e| e == "md")));
    }
    let module = |page: &PathBuf| {
        let name = page.file_stem().unwrap_or_default().to_string_lossy().replace('-', "_");
        format!("#[doc = include_str!({page:?})] mod page_{name} {{}}\n")
    };
    let out = PathBuf::from(std::env::var_os("OUT_DIR").unwrap_or_default());
    std::fs::write(out.join("manual.rs"), pages.iter().map(module).collect::<String>())
}
