//! Each rule, once. Derives, builders and `check` hand in a borrowed view, and get back typed
//! [`Finding`]s, which only they can place in Rust code or in JSON.

mod condition;
mod dead_gates;
mod fault;
mod files;
mod follow_ups;
mod gates;
mod outline;
mod output_keys;
mod routes;
mod stale_gates;
mod step;
mod text;
mod ways_to_gate;
mod wording;

use std::collections::HashMap;

pub use condition::{Misfit, gate_condition, unwritable};
pub use fault::{DeadCause, Fault, GateFlaw, Level, Part, QuestionIds};
pub use gates::gates;
pub use outline::{CatalogOutline, Header, Placed, StepOutline, WorkflowOutline};
pub use step::{Spot, references, step};
pub use text::{blank, marker};

/// A broken rule, and where it is broken.
#[derive(Debug, Clone)]
#[allow(missing_docs)]
pub struct Finding<P> {
    pub fault: Fault,
    pub at: P,
    /// The other place involved, such as the first use of a repeated id.
    pub related: Option<P>,
}

impl<P> Finding<P> {
    /// A fault that has one place.
    pub fn new(fault: Fault, at: P) -> Self {
        Self { fault, at, related: None }
    }

    fn between(fault: Fault, at: P, related: P) -> Self {
        Self { fault, at, related: Some(related) }
    }
}

/// Reports each id that an earlier sibling has.
fn repeated_ids<'a, P: Copy>(
    part: Part,
    ids: impl Iterator<Item = (&'a str, P)>,
    findings: &mut Vec<Finding<P>>,
) {
    let mut first_uses = HashMap::new();
    for (id, at) in ids {
        match first_uses.get(id) {
            Some(&first) => {
                findings.push(Finding::between(
                    Fault::RepeatedId { part, id: id.into() },
                    at,
                    first,
                ));
            }
            None => drop(first_uses.insert(id, at)),
        }
    }
}
