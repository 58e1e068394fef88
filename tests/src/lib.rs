//! What the tests, their child processes and the benchmarks share.

pub mod authored;
pub mod awkward;
#[path = "../../examples/guest-speakers/catalog.rs"]
pub mod example;
pub mod files;
pub mod golden;
pub mod outside;
pub mod plan;
#[path = "../../examples/purchasing/catalog.rs"]
pub mod purchasing;
pub mod random;
pub mod sample;
pub mod strict;

/// Compiles and runs the Rust examples of the README and the manual.
#[cfg(doctest)]
mod manual {
    include!(concat!(env!("OUT_DIR"), "/manual.rs"));
}

#[track_caller]
pub fn assert_contains(text: impl ToString, parts: &[&str]) {
    let text = text.to_string();
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in:\n{text}");
    }
}
