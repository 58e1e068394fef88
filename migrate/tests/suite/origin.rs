//! What the build script makes of Cargo's cache. `.ci/install-routes` tries a real one.

#[path = "../../src/project/origin.rs"]
mod of_build_script;

use cuddler_tests::files::{self, scratch};
use of_build_script::dependency;

const COMMIT: &str = "0123456789abcdef0123456789abcdef01234567";

#[test]
fn a_git_install_gives_its_url_without_secrets_and_its_commit() {
    let home = scratch();
    let checkout = home.path().join("git/checkouts/cuddler-1f/0123456");
    let found = || dependency(&checkout.join("migrate"), "0.1.0");
    assert_eq!(found(), None);

    files::write(checkout.join(".git/HEAD"), "ref: refs/heads/master\n");
    files::write(checkout.join(".git/refs/heads/master"), format!("{COMMIT}\n"));
    for (source, url) in [
        ("file:///srv/cuddler", "file:///srv/cuddler"),
        ("branch 'main' of https://me:token@example.com/a@b.git", "https://example.com/a@b.git"),
        ("'HEAD' of ssh://git@example.com/cuddler.git", "ssh://git@example.com/cuddler.git"),
    ] {
        let line = format!("{COMMIT}\t\t{source}\n");
        files::write(home.path().join("git/db/cuddler-1f/FETCH_HEAD"), line);
        assert_eq!(found(), Some(format!("git = \"{url}\", rev = \"{COMMIT}\"")));
    }
}

#[test]
fn a_registry_install_gives_its_version_and_a_checkout_nothing() {
    let found = |folder: &str| dependency(folder.as_ref(), "0.1.0");
    let unpacked = "/cargo/registry/src/index-1f/cuddler-migrate-0.1.0";
    assert_eq!(found(unpacked).unwrap(), "version = \"0.1.0\"");
    assert_eq!(found("/home/me/git/cuddler/migrate"), None);
}
