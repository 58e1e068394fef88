//! Judging a new version against the one before it in the feed.

use std::borrow::Borrow;

use super::{Package, Published};
use crate::diff::Diff;
use crate::{Catalog, Error};

impl Published {
    /// `new` gives the catalog that was published, and is called only if there is one before it.
    /// That one may be among `packages`, which need not be on disk yet.
    pub(super) fn judge_bump<C: Borrow<Catalog>>(
        &mut self,
        packages: &[Package],
        new: impl FnOnce() -> Result<C, Error>,
    ) {
        let Some(previous) = &self.previous else { return };
        let old = match packages.iter().find(|package| package.sha256 == previous.sha256()) {
            Some(package) => previous.load_bytes(&package.zip),
            None => previous.load(),
        };
        let warning = match old.and_then(|old| Ok(Diff::between(&old, new()?.borrow()))) {
            Ok(diff) if diff.is_bump_enough() => return,
            Ok(diff) => diff.verdict(),
            Err(error) => {
                let cause = error.message().lines().next().unwrap_or_default();
                format!("the version bump was not judged: {cause}")
            }
        };
        self.warnings.push(format!("{}: {warning}", self.id));
    }
}
