//! What the tests, their child processes and the benchmarks share.

pub mod files;
pub mod outside;
pub mod sample;

/// Compiles and runs the Rust examples of the README and the manual.
#[cfg(doctest)]
mod manual {
    include!(concat!(env!("OUT_DIR"), "/manual.rs"));
}
