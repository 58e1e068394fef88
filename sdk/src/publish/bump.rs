//! Judging a new version against the one before it in the feed.

use std::borrow::Borrow;

use super::Published;
use crate::Catalog;
use crate::diff::Diff;

impl Published {
    /// `new` gives the catalog that was published, and is called only if there is one before it.
    pub(super) fn judge_bump<C: Borrow<Catalog>>(&mut self, new: impl FnOnce() -> Option<C>) {
        let Some(previous) = &self.previous else { return };
        let (Ok(old), Some(new)) = (Catalog::load(previous), new()) else {
            self.warnings.push(format!(
                "{}: the version bump was not judged: this version or the one before cannot be loaded",
                self.id
            ));
            return;
        };
        let diff = Diff::between(&old, new.borrow());
        if !diff.is_bump_enough() {
            self.warnings.push(format!("{}: {}", self.id, diff.verdict()));
        }
    }
}
