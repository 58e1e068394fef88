//! Judging a new version against the one before it in the feed.

use std::borrow::Borrow;

use super::{Package, Published, Shape};
use crate::diff::Diff;
use crate::feed::Release;
use crate::{Catalog, Error};

impl Published {
    /// `new` gives the catalog that was published, and is called only if there is one before it.
    /// That one may be among `packages`, which need not be on disk yet.
    pub(super) fn judge_bump<C: Borrow<Catalog>>(
        &mut self,
        shape: &Shape,
        packages: &[Package],
        new: impl FnOnce() -> Result<C, Error>,
    ) {
        let Some(previous) = &self.previous else { return };
        let unwritten = packages.iter().find(|package| package.sha256 == previous.sha256());
        let load = |release: &Release| match unwritten {
            Some(package) => release.load_bytes(&package.zip),
            None => release.load(),
        };
        let old = match shape.dialect() {
            Some(dialect) => {
                let mut theirs = previous.clone();
                theirs.dialect = Some(dialect.clone());
                // It may have been published in our shape, before the dialect was taken up.
                load(&theirs).or_else(|error| load(previous).map_err(|_| error))
            }
            None => load(previous),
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
