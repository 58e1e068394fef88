//! Where Cargo got a crate, as its place in Cargo's cache shows. This is part of `build.rs`.

use std::fs;
use std::path::Path;

/// The keys of a dependency on the same source as the crate in `folder`. `None` if that is not in
/// the cache, or if the cache does not tell.
pub(crate) fn dependency(folder: &Path, version: &str) -> Option<String> {
    let parent = folder.parent()?;
    // registry/src/INDEX/CRATE
    if parent.parent()?.ends_with("registry/src") {
        return Some(format!("version = \"{version}\""));
    }

    // git/checkouts/REPOSITORY/COMMIT/CRATE, fetched into git/db/REPOSITORY
    let repository = parent.parent()?;
    let checkouts = repository.parent().filter(|path| path.ends_with("git/checkouts"))?;
    let database = checkouts.with_file_name("db").join(repository.file_name()?);
    let url = fetched_url(&fs::read_to_string(database.join("FETCH_HEAD")).ok()?)?;
    Some(format!("git = {url:?}, rev = {:?}", commit(parent)?))
}

/// Git writes lines such as `COMMIT\t\tbranch 'main' of URL`.
fn fetched_url(fetch_head: &str) -> Option<String> {
    let source = fetch_head.lines().next()?.rsplit('\t').next()?;
    let url = source.split_once("' of ").map_or(source, |(_, url)| url);
    let (scheme, rest) = url.split_once("://")?;
    let (authority, path) = rest.split_at(rest.find('/')?);
    // A project gets committed, so no token may get into it. SSH needs its user, which is no secret.
    let (user, host) = authority.rsplit_once('@').unwrap_or(("", authority));
    let user = if scheme == "ssh" { user.split(':').next()? } else { "" };
    let at = if user.is_empty() { "" } else { "@" };
    Some(format!("{scheme}://{user}{at}{host}{path}"))
}

/// In full if the checkout says it; its folder is named after the first digits.
fn commit(checkout: &Path) -> Option<String> {
    let short = checkout.file_name()?.to_str()?;
    let read = |name: &str| fs::read_to_string(checkout.join(".git").join(name.trim())).ok();
    let full = read("HEAD").and_then(|head| match head.strip_prefix("ref:") {
        Some(branch) => read(branch),
        None => Some(head),
    });
    Some(
        full.filter(|full| full.starts_with(short)).map_or(short.into(), |full| full.trim().into()),
    )
}
