//! Cargo projects outside the workspace, as a user would have them.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::files;

pub fn checkout() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap().into()
}

/// Writes a project whose `[dependencies]` may say `SDK` for the path of our crate.
pub fn project(folder: &Path, name: &str, dependencies: &str, main: &str) {
    let dependencies = dependencies.replace("SDK", &format!("{:?}", checkout().join("sdk")));
    let package = format!("[package]\nname = \"{name}\"\nversion = \"2.3.0\"\nedition = \"2024\"");
    files::write(folder.join("Cargo.toml"), format!("{package}\n[dependencies]\n{dependencies}\n"));
    files::write(folder.join("src/main.rs"), main);
    std::fs::copy(checkout().join("Cargo.lock"), folder.join("Cargo.lock")).unwrap();
}

/// Runs Cargo, which must succeed without a compiler warning, and returns what it printed.
pub fn cargo(folder: &Path, arguments: &[&str]) -> String {
    let (succeeded, messages) = run_cargo(folder, arguments);
    assert!(succeeded && !messages.contains("warning:"), "cargo {arguments:?}:\n{messages}");
    messages
}

/// Runs Cargo, which must fail, and returns what it printed.
pub fn failing_cargo(folder: &Path, arguments: &[&str]) -> String {
    let (succeeded, messages) = run_cargo(folder, arguments);
    assert!(!succeeded, "cargo {arguments:?}:\n{messages}");
    messages
}

/// All projects share our versions and one cache.
fn run_cargo(folder: &Path, arguments: &[&str]) -> (bool, String) {
    let output = Command::new(env!("CARGO"))
        .args(arguments)
        .current_dir(folder)
        .env("CARGO_TARGET_DIR", checkout().join("target/outside"))
        .env("CARGO_PROFILE_DEV_DEBUG", "false")
        .env("CARGO_NET_OFFLINE", "true")
        .output()
        .unwrap();
    (
        output.status.success(),
        String::from_utf8_lossy(&[output.stderr, output.stdout].concat()).into(),
    )
}

/// Requires a generated project to be formatted, free of lints and of drift, and to emit what is in
/// its `catalogs/`.
pub fn verify_project(folder: &Path) {
    std::fs::copy(checkout().join("Cargo.lock"), folder.join("Cargo.lock")).unwrap();
    cargo(folder, &["fmt", "--check"]);
    cargo(folder, &["clippy", "--", "-Dwarnings"]);
    cargo(folder, &["run", "--", "fresh"]);
    assert!(
        files::tree(folder.join("fresh")) == files::tree(folder.join("catalogs")),
        "it emits other bytes"
    );
}
