//! Users' own crates, built with Cargo.

use cuddler_tests::files::{scratch, tree};
use cuddler_tests::outside::{cargo, project};
use cuddler_tests::sample;

#[test]
fn a_renamed_dependency_and_shadowed_names_compile_without_warnings() {
    let folder = scratch();
    let dependency = r#"sop = { package = "cuddler", path = SDK, default-features = false }"#;
    project(folder.path(), "renamed", dependency, include_str!("../programs/hygiene.rs"));
    cargo(folder.path(), &["clippy", "--", "-Dwarnings", "-Wclippy::pedantic"]);
}

#[test]
fn features_of_serde_json_do_not_change_the_bytes() {
    let (folder, expected) = (scratch(), scratch());
    let dependencies = r#"
        cuddler = { path = SDK, default-features = false }
        serde_json = { version = "1", features = ["preserve_order", "arbitrary_precision"] }"#;
    let main = format!(
        "#![allow(dead_code)] mod sample {{ {} }} fn main() {{ sample::rich().build().unwrap().emit(\"out\").unwrap(); }}",
        include_str!("../src/sample.rs")
    );
    project(folder.path(), "features", dependencies, &main);
    cargo(folder.path(), &["run"]);
    sample::rich().build().unwrap().emit(&expected).unwrap();
    assert_eq!(tree(folder.path().join("out")), tree(&expected));
}

#[test]
fn derives_and_builders_emit_the_same_bytes() {
    let emitted = |name, main| {
        let folder = scratch();
        project(folder.path(), name, "cuddler = { path = SDK, default-features = false }", main);
        cargo(folder.path(), &["run"]);
        tree(folder.path().join("catalogs"))
    };
    let derived = emitted("derives", include_str!("../programs/derives.rs"));
    assert!(derived.contains_key("playbooks/lead-intake/capture-context.process.json"));
    assert_eq!(derived, emitted("builders", include_str!("../programs/builders.rs")));
}
