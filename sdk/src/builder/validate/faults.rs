//! Collecting the faults of one `build()`, and applying what the author has allowed.

use std::collections::{BTreeSet, HashSet};
use std::fmt::Display;

use cuddler_rules::lint::{self, Fault, Level};
use cuddler_rules::path::FileKind;

use crate::builder::notes::{Allowed, Refusal};
use crate::error::counted;
use crate::{Catalog, Diagnostic, Error, Id, Origin, Rule, Severity, Step, Workflow};

/// A part of what is being built, by index. With no index, it is the whole.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Part {
    pub(super) workflow: Option<usize>,
    pub(super) step: Option<usize>,
    pub(super) question: Option<usize>,
}

struct Found {
    part: Part,
    level: Level,
    diagnostic: Diagnostic,
}

#[derive(Default)]
pub(super) struct Faults(Vec<Found>);

/// Reports the faults of one part, at one place in the author's code.
pub(super) struct Reporter<'a> {
    faults: &'a mut Faults,
    part: Part,
    origin: Origin,
}

impl Faults {
    pub(super) fn of(&mut self, part: Part, origin: Origin) -> Reporter<'_> {
        Reporter { faults: self, part, origin }
    }

    pub(super) fn add(&mut self, part: Part, level: Level, diagnostic: Diagnostic) {
        self.0.push(Found { part, level, diagnostic });
    }

    pub(super) fn allowable_rules(&self) -> BTreeSet<Rule> {
        let allowable = self.0.iter().filter(|found| found.level == Level::Allowable);
        allowable.map(|found| found.diagnostic.rule).collect()
    }

    /// The warnings, or an error with every fault.
    pub(super) fn finish(
        mut self,
        whole: &mut impl Scoped,
        allowed: Allowed,
    ) -> Result<Vec<Diagnostic>, Error> {
        self.0.sort_by_key(|found| found.part);
        let mut verdicts = Vec::new();
        for found in &self.0 {
            let rule = found.diagnostic.rule;
            let is_allowed = allowed.contains(rule) || whole.scope(found.part, rule).is_allowed;
            verdicts.push(found.level == Level::Allowable && is_allowed);
        }
        let (mut errors, mut warnings) = (Vec::new(), Vec::new());
        // A step that serves in many workflows has its faults once.
        let mut seen = HashSet::new();
        for (Found { part, level, mut diagnostic }, is_allowed) in self.0.into_iter().zip(verdicts)
        {
            let scope = whole.scope(part, diagnostic.rule);
            if is_allowed {
                // Noted on the part, the allowance stays with it when it is moved or built again.
                scope.allowed.add(diagnostic.rule);
            }
            if is_allowed || level == Level::Warning {
                diagnostic.severity = Severity::Warning;
            }
            diagnostic.message = format!("{} `{}`: {}", scope.noun, scope.id, diagnostic.message);
            if seen.insert(diagnostic.clone()) {
                match diagnostic.severity {
                    Severity::Error => errors.push(diagnostic),
                    Severity::Warning => warnings.push(diagnostic),
                }
            }
        }
        let Some(first) = errors.first() else { return Ok(warnings) };
        let Scope { noun, id, .. } = whole.scope(Part::default(), first.rule);
        let message = format!("the {noun} `{id}` has {}", counted(errors.len(), "fault"));
        Err(Error::invalid(message).with_diagnostics(errors))
    }
}

/// The innermost level of a part, as seen from one rule.
pub(super) struct Scope<'a> {
    /// With `id`, it starts each message. A question is spoken of as its step.
    noun: &'static str,
    id: &'a Id,
    allowed: &'a mut Allowed,
    /// Whether the part, or one around it, allows the rule.
    is_allowed: bool,
}

impl<'a> Scope<'a> {
    fn new(noun: &'static str, id: &'a Id, allowed: &'a mut Allowed, rule: Rule) -> Self {
        Self { noun, id, is_allowed: allowed.contains(rule), allowed }
    }

    fn around(self, inner: Option<Self>) -> Self {
        match inner {
            Some(inner) => Self { is_allowed: self.is_allowed || inner.is_allowed, ..inner },
            None => self,
        }
    }
}

/// What can be built.
pub(super) trait Scoped {
    fn scope(&mut self, part: Part, rule: Rule) -> Scope<'_>;
}

impl Scoped for Step {
    fn scope(&mut self, part: Part, rule: Rule) -> Scope<'_> {
        let question = part.question.map(|index| &mut self.questions[index].notes.allowed);
        let inner = question.map(|allowed| Scope::new("step", &self.id, allowed, rule));
        Scope::new("step", &self.id, &mut self.notes.allowed, rule).around(inner)
    }
}

impl Scoped for Workflow {
    fn scope(&mut self, part: Part, rule: Rule) -> Scope<'_> {
        let inner = part.step.map(|index| self.steps[index].scope(part, rule));
        Scope::new("workflow", &self.header.id, &mut self.header.allowed, rule).around(inner)
    }
}

impl Scoped for Catalog {
    fn scope(&mut self, part: Part, rule: Rule) -> Scope<'_> {
        let inner = part.workflow.map(|index| self.workflows[index].scope(part, rule));
        Scope::new("catalog", &self.header.id, &mut self.header.allowed, rule).around(inner)
    }
}

impl Reporter<'_> {
    /// The same reporter, for a call inside the part's own.
    pub(super) fn at(&mut self, call: Option<&Origin>) -> Reporter<'_> {
        self.faults.of(self.part, self.origin.of_part(call))
    }

    pub(super) fn into_origin(self) -> Origin {
        self.origin
    }

    pub(super) fn lint(&mut self, fault: Option<Fault>) {
        if let Some(fault) = fault {
            self.lint_with(&fault, fault.level(), None);
        }
    }

    pub(super) fn lint_with(&mut self, fault: &Fault, level: Level, related: Option<Origin>) {
        let related = related.map(Box::new);
        let diagnostic = Diagnostic { related, ..Diagnostic::of(fault, self.origin.clone()) };
        self.faults.add(self.part, level, diagnostic);
    }

    /// Reports what only a draft can get wrong. `help` may be empty.
    pub(super) fn fail(&mut self, rule: Rule, message: impl Into<String>, help: &str) {
        let mut diagnostic = Diagnostic::new(rule, self.origin.clone(), message);
        if !help.is_empty() {
            diagnostic = diagnostic.with_help(help);
        }
        self.faults.add(self.part, Level::of(rule), diagnostic);
    }

    pub(super) fn refusals(&mut self, refusals: &[Refusal]) {
        for Refusal { rule, message, help, origin } in refusals {
            self.at(Some(origin)).fail(*rule, message, help);
        }
    }

    /// Reports the outcome of one of the `…_fault` functions, whose text includes the fix.
    pub(super) fn syntax(&mut self, fault: Option<String>) {
        if let Some(fault) = fault {
            self.fail(Rule::SchemaViolation, fault, "");
        }
    }

    pub(super) fn path(&mut self, kind: FileKind, path: Option<&str>) {
        self.syntax(path.and_then(|path| kind.path_fault(path)));
    }

    pub(super) fn text<'t>(&mut self, what: impl Display, text: impl Into<Option<&'t String>>) {
        let Some(text) = text.into() else { return };
        match lint::blank(&what, text) {
            Some(blank) if text.is_empty() => {
                self.fail(Rule::SchemaViolation, format!("{what} is empty"), &blank.help());
            }
            blank => self.lint(blank),
        }
        self.marker(what, text);
    }

    pub(super) fn marker(&mut self, what: impl Display, text: &str) {
        self.lint(lint::marker(what, text));
    }
}
