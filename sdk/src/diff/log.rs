use std::collections::HashSet;
use std::fmt;

use super::{Difference, Impact};
use crate::Id;

/// Collects differences under the workflow and step being compared.
#[derive(Default)]
pub(super) struct Log {
    pub(super) workflow: Option<Id>,
    pub(super) step: Option<Id>,
    pub(super) differences: Vec<Difference>,
    /// Copies of a question often change alike, which is said once.
    seen: HashSet<Difference>,
}

impl Log {
    pub(super) fn add(&mut self, impact: Impact, message: impl Into<String>) {
        let (workflow, step) = (self.workflow.clone(), self.step.clone());
        let difference = Difference { impact, workflow, step, message: message.into() };
        if self.seen.insert(difference.clone()) {
            self.differences.push(difference);
        }
    }

    /// One wording change that names the parts of `subject` that differ.
    pub(super) fn wording<const N: usize>(
        &mut self,
        subject: impl fmt::Display,
        parts: [(&str, bool); N],
    ) {
        let changed: Vec<&str> = parts.iter().filter(|part| part.1).map(|part| part.0).collect();
        if !changed.is_empty() {
            self.add(Impact::Wording, format!("{subject} changed in its {}", changed.join(", ")));
        }
    }

    /// An optional file: losing it is breaking, and we cannot tell what an edit to it means.
    pub(super) fn file<T: PartialEq>(&mut self, name: &str, old: Option<T>, new: Option<T>) {
        match (old, new) {
            (Some(_), None) => self.add(Impact::Breaking, format!("{name} was removed")),
            (None, Some(_)) => self.add(Impact::Additive, format!("{name} was added")),
            (old, new) if old != new => self.add(Impact::Wording, format!("{name} changed")),
            _ => {}
        }
    }
}
