//! Mistakes that must not compile. Each `.stderr` file is what the author sees.

// Compilers word their parts of a message differently, so the snapshots are for one version.
#[rustversion::attr(not(stable(1.95)), ignore = "the snapshots are those of Rust 1.95")]
#[test]
fn mistakes_fail_cargo_check_with_these_messages() {
    // With no passing case in the set, trybuild runs `cargo check`, not `cargo build`.
    trybuild::TestCases::new().compile_fail("*/*.rs");
}
