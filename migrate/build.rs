//! Records where Cargo got this crate, for the projects that it writes. Cargo may clean its cache at
//! any time, so that cannot wait until then.

#[path = "src/project/origin.rs"]
mod origin;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let folder = std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default();
    if let Some(keys) = origin::dependency(folder.as_ref(), env!("CARGO_PKG_VERSION")) {
        println!("cargo::rustc-env=CUDDLER_ORIGIN={keys}");
    }
}
