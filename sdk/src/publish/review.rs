//! When a publish is judged: afterwards, or before anything is written if warnings are denied.

use super::{Feed, Package, Published, transaction};
use crate::Error;
use crate::error::counted;

/// `accept` is as for [`transaction::publish`]. `judge` adds the warnings to the results.
pub(super) fn publish(
    feed: &Feed,
    packages: &[Package],
    accept: impl Fn(&str) -> Result<(), Error>,
    judge: impl Fn(&mut [Published]),
) -> Result<Vec<Published>, Error> {
    if !feed.denies_warnings {
        let mut results = transaction::publish(feed, packages, accept, |_| Ok(()))?;
        judge(&mut results);
        return Ok(results);
    }
    let approve = |results: &mut [Published]| {
        judge(results);
        refuse_warnings(results)
    };
    // Taking the lock creates the folder, so a rehearsal comes first. The verdict is reached again
    // under the lock, since another publisher may have added a version in between.
    if !feed.is_dry_run {
        transaction::publish(&feed.clone().dry_run(true), packages, &accept, approve)?;
    }
    transaction::publish(feed, packages, accept, approve)
}

/// What is in the feed already cannot change, so its warnings refuse nothing.
fn refuse_warnings(results: &[Published]) -> Result<(), Error> {
    let (mut reasons, mut diagnostics) = (Vec::new(), Vec::new());
    for published in results.iter().filter(|published| published.is_new) {
        let Published { id, version, .. } = published;
        let own = &published.diagnostics;
        if !own.is_empty() {
            reasons.push(format!("{id}: {version} has {}", counted(own.len(), "warning")));
        }
        diagnostics.extend_from_slice(own);
        reasons.extend(published.warnings.iter().cloned());
        if cfg!(not(feature = "check")) && published.previous.is_some() {
            reasons.push(format!("{id}: judging the version bump needs the `check` feature"));
        }
    }
    if reasons.is_empty() {
        return Ok(());
    }
    let message =
        format!("nothing was published, because warnings are denied\n  {}", reasons.join("\n  "));
    Err(Error::refused(message).with_diagnostics(diagnostics))
}
