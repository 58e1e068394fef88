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

/// Runs Cargo, which must succeed without a warning. All projects share our versions and one cache.
pub fn cargo(folder: &Path, arguments: &[&str]) {
    let output = Command::new(env!("CARGO"))
        .args(arguments)
        .current_dir(folder)
        .env("CARGO_TARGET_DIR", checkout().join("target/outside"))
        .env("CARGO_PROFILE_DEV_DEBUG", "false")
        .env("CARGO_NET_OFFLINE", "true")
        .output()
        .unwrap();
    let messages =
        String::from_utf8_lossy(&output.stderr) + String::from_utf8_lossy(&output.stdout);
    assert!(
        output.status.success() && !messages.contains("warning:"),
        "cargo {arguments:?}:\n{messages}"
    );
}
