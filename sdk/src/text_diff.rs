//! Line diffs for people.

use std::time::Duration;

/// The hunks of a unified diff, without its file header.
pub(crate) fn unified(old: &str, new: &str) -> String {
    // Past the time limit the diff is coarser, but still right.
    let diff = similar::TextDiff::configure().timeout(Duration::from_secs(1)).diff_lines(old, new);
    diff.unified_diff().context_radius(2).to_string()
}
