//! Line diffs for people.

use std::time::Duration;

use cuddler_rules::printable;

/// The hunks of a unified diff, without its file header. Control characters are escaped.
pub(crate) fn unified(old: &str, new: &str) -> String {
    // Past the time limit the diff is coarser, but still right.
    let diff = similar::TextDiff::configure().timeout(Duration::from_secs(1)).diff_lines(old, new);
    printable::message(&diff.unified_diff().context_radius(2).to_string())
}
