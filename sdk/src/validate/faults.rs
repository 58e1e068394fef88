use std::collections::HashSet;
use std::fmt::Display;

use cuddler_rules::path::{self, FileKind};
use cuddler_rules::syntax;

use crate::diagnostic::Allowed;
use crate::error::counted;
use crate::{Diagnostic, Error, Id, Origin, Rule, Severity};

/// Everything that one `build()` has found.
#[derive(Default)]
pub(super) struct Faults(Vec<Diagnostic>);

/// The part of a catalog that is being checked.
pub(super) struct Subject<'a> {
    pub(super) faults: &'a mut Faults,
    /// Such as `("step", id)`; it starts each message.
    pub(super) name: (&'static str, &'a Id),
    pub(super) origin: Origin,
    /// What the parts around it allow.
    pub(super) inherited: Allowed,
    /// What it allows itself. An inherited allowance that gets used is noted here, so that it
    /// stays with the part when that is moved or built again.
    pub(super) allowed: &'a mut Allowed,
}

impl Subject<'_> {
    pub(super) fn report(&mut self, mut diagnostic: Diagnostic) {
        let rule = diagnostic.rule;
        let can_be_allowed = rule.id().starts_with("SDK-") && rule != Rule::PathCollision;
        if matches!(rule, Rule::IntegerVersion | Rule::UnresolvedMarker) {
            diagnostic.severity = Severity::Warning;
        } else if can_be_allowed && self.inherited.and(*self.allowed).contains(rule) {
            diagnostic.severity = Severity::Warning;
            *self.allowed = self.allowed.with(rule);
        }
        diagnostic.message = format!("{} `{}`: {}", self.name.0, self.name.1, diagnostic.message);
        self.faults.0.push(diagnostic);
    }

    pub(super) fn fail(&mut self, rule: Rule, message: impl Into<String>, help: &str) {
        let diagnostic = Diagnostic::new(rule, self.origin.clone(), message);
        self.report(if help.is_empty() { diagnostic } else { diagnostic.with_help(help) });
    }

    /// Reports the outcome of one of the `…_fault` functions, whose text includes the fix.
    pub(super) fn syntax(&mut self, fault: Option<String>) {
        if let Some(fault) = fault {
            self.fail(Rule::SchemaViolation, fault, "");
        }
    }

    pub(super) fn text<'t>(&mut self, what: impl Display, text: impl Into<Option<&'t String>>) {
        let Some(text) = text.into() else { return };
        let help = "write something there, or leave it out if it is optional";
        if text.is_empty() {
            self.fail(Rule::SchemaViolation, format!("{what} is empty"), help);
        } else if syntax::is_blank(text) {
            self.fail(Rule::BlankText, format!("{what} is blank"), help);
        }
        self.marker(what, text);
    }

    pub(super) fn marker(&mut self, what: impl Display, text: &str) {
        if let Some(marker) = syntax::unresolved_marker(text) {
            let help = "make the decision that it asks for, in the source or here, and only then remove it";
            self.fail(Rule::UnresolvedMarker, format!("{what} holds {marker}"), help);
        }
    }

    pub(super) fn path(&mut self, kind: FileKind, path: Option<&String>) {
        match path.map(|path| kind.path_fault(path).ok_or(path)) {
            Some(Ok(fault)) => self.syntax(Some(fault)),
            Some(Err(path)) => self.usable_on_windows(path),
            None => {}
        }
    }

    pub(super) fn usable_on_windows(&mut self, path: &str) {
        if let Some(fault) = path::windows_fault(path) {
            self.fail(Rule::WindowsName, fault, "choose another name");
        }
    }
}

impl Faults {
    /// The warnings, or an error with every fault.
    pub(super) fn finish(self, noun: &str, id: &Id) -> Result<Vec<Diagnostic>, Error> {
        // A step that serves in many workflows has its faults once.
        let mut seen = HashSet::new();
        let distinct = self.0.iter().filter(|&diagnostic| seen.insert(diagnostic)).cloned();
        let (errors, warnings): (Vec<_>, _) = distinct.partition(|d| d.severity == Severity::Error);
        if errors.is_empty() {
            return Ok(warnings);
        }
        let message = format!("the {noun} `{id}` has {}", counted(errors.len(), "fault"));
        Err(Error::invalid(message).with_diagnostics(errors))
    }
}
