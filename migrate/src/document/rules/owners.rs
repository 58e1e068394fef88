//! Who does a step of a document, and by when.

use std::ops::Range;

use super::labels;
use super::nodes::{Kind, Node, Standing};
use crate::procedure::Assignment;

/// Of the step that is made of the nodes in `own`. Without labels of its own, it has what its
/// sub-steps have together.
pub(super) fn of_step(nodes: &[Node], own: Range<usize>) -> Assignment {
    let mut whole = Assignment::default();
    let (mut parts, mut last_holder) = (Vec::<Assignment>::new(), None);
    let mut lists_settings = false;
    for at in own.clone() {
        let node = &nodes[at];
        if !node.is_item() || at == own.start || node.text.ends_with(':') {
            lists_settings = introduces_settings(&node.text);
        }
        lists_settings |= node.text.starts_with("Given");
        if node.standing != Standing::Live || node.is_item() && at > own.start && lists_settings {
            continue;
        }
        for found in labels::of(node, Assignment::is_label) {
            // In a list, it is more often a role to grant than the reader's.
            if node.is_item() && found.label.eq_ignore_ascii_case("role") {
                continue;
            }
            let is_line =
                node.wording().starts_with(&found.label) || matches!(node.kind, Kind::Table(_));
            let holder = if is_line { node.parent } else { Some(at) };
            let holder = holder.filter(|holder| *holder > own.start && nodes[*holder].is_item());
            if holder.is_some() && last_holder != holder {
                parts.push(Assignment::default());
                last_holder = holder;
            }
            let assignment = parts.last_mut().filter(|_| holder.is_some()).unwrap_or(&mut whole);
            assignment.read(&found.label, &found.value);
        }
    }
    // One sub-step does not speak for the others.
    let shared = if parts.len() > 1 { Assignment::shared(&parts) } else { Assignment::default() };
    Assignment { owner: whole.owner.or(shared.owner), due: whole.due.or(shared.due) }
}

/// After "Fill in these fields:", an `Owner:` is something to type.
fn introduces_settings(text: &str) -> bool {
    const SIGNS: [&str; 8] =
        ["following", "fields", "values", "settings", "enter", "fill", "specify", "template"];
    text.ends_with(':') && {
        let text = text.to_lowercase();
        SIGNS.iter().any(|sign| text.contains(sign))
    }
}
