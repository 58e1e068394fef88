//! Times cold builds of the last commit beside those of release 0.1.0: a crate that only builds
//! and emits, and `cargo install` of the command. Name `crate` or `install` after `--` for just one.

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use cuddler_tests::files::{self, scratch};
use cuddler_tests::outside::checkout;

const RELEASE: &str = "f23c176";

fn output(program: &str, folder: &Path, arguments: &[&str]) -> String {
    let output = Command::new(program).args(arguments).current_dir(folder).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn timed_cargo(folder: &Path, arguments: &[&str]) -> Duration {
    let start = Instant::now();
    output(env!("CARGO"), folder, &[arguments, &["--offline", "--target-dir", "target"]].concat());
    start.elapsed()
}

/// Puts a commit's files into `folder/source`, and downloads its dependencies.
fn check_out(commit: &str, folder: &Path) {
    output("git", folder, &["clone", checkout().to_str().unwrap(), "source"]);
    output("git", &folder.join("source"), &["checkout", commit]);
    output(env!("CARGO"), &folder.join("source"), &["fetch", "--locked"]);
}

fn build_crate(folder: &Path) -> Duration {
    let manifest = r#"package = { name = "cold", edition = "2024" }
        dependencies.cuddler = { path = "../source/sdk", default-features = false }"#;
    files::write(folder.join("cold/Cargo.toml"), manifest);
    files::write(folder.join("cold/Cargo.lock"), files::text(folder.join("source/Cargo.lock")));
    let program = files::text(folder.join("source/tests/programs/builders.rs"));
    files::write(folder.join("cold/src/main.rs"), program);
    timed_cargo(&folder.join("cold"), &["build"])
}

fn install(folder: &Path) -> Duration {
    timed_cargo(folder, &["install", "--locked", "--path", "source/cli", "--root", "installed"])
}

fn compare(name: &str, work: fn(&Path) -> Duration) {
    let [old, new] = [RELEASE, "HEAD"].map(|commit| {
        let folder = scratch();
        check_out(commit, folder.path());
        work(folder.path())
    });
    println!("{name}: 0.1.0 {old:.1?}, now {new:.1?}, ratio {:.2}", new.div_duration_f64(old));
}

fn main() {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let is_wanted = |part: &str| words.is_empty() || words.iter().any(|word| word == part);
    if is_wanted("crate") {
        compare("a crate that builds and emits", build_crate);
    }
    if is_wanted("install") {
        compare("cargo install", install);
    }
}
