//! Pins every public item. A line may be added to a snapshot, but never changed or removed.

use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

use cuddler_tests::files;
use cuddler_tests::golden::assert_pinned;
use cuddler_tests::outside::checkout;

#[rustversion::attr(
    not(stable(1.95)),
    ignore = "rustdoc's JSON is read in the format of Rust 1.95"
)]
#[test]
fn the_public_api_is_the_released_one() {
    // Set for Cargo itself, the variable would make it build every dependency again.
    let rustdoc = Path::new(env!("CARGO_TARGET_TMPDIR")).join("rustdoc-json");
    let script =
        "#!/bin/sh\nRUSTC_BOOTSTRAP=1 exec rustdoc -Zunstable-options --output-format json \"$@\"";
    files::write(&rustdoc, script);
    std::fs::set_permissions(&rustdoc, PermissionsExt::from_mode(0o755)).unwrap();
    let target = checkout().join("target");
    let output = Command::new(env!("CARGO"))
        .args("doc --offline --workspace --no-deps --all-features --lib --target-dir".split(' '))
        .arg(&target)
        .current_dir(checkout())
        .env("RUSTDOC", rustdoc)
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));

    let items = |name: &str| -> Vec<String> {
        let json = target.join(format!("doc/{}.json", name.replace('-', "_")));
        let api = public_api::Builder::from_rustdoc_json(json).omit_blanket_impls(true).build();
        api.unwrap().items().map(|item| format!("{item}\n")).collect()
    };
    // Of this internal crate, `cuddler` exports three enums.
    let mut rules = items("cuddler-rules");
    rules.retain(|item| {
        let first_path = item.split("cuddler_rules::").nth(1).unwrap_or_default();
        first_path.starts_with(char::is_uppercase)
    });
    let crates = ["cuddler", "cuddler-migrate", "cuddler-schemas"].map(|name| (name, items(name)));
    let snapshots = crates.into_iter().chain([("cuddler-rules", rules)]);
    assert_pinned(
        checkout().join("tests/golden/api"),
        snapshots.map(|(name, items)| (format!("{name}.txt"), items.concat())),
    );
}
