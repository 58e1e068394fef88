use std::fmt;

use cuddler_rules::lint::Fault;
use cuddler_rules::printable;
use serde_json::Value;

use crate::{Origin, Rule};

/// One broken rule: what is wrong, where, and how to fix it.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Diagnostic {
    pub(crate) rule: Rule,
    pub(crate) severity: Severity,
    pub(crate) message: String,
    pub(crate) help: Option<String>,
    pub(crate) origin: Origin,
    pub(crate) related: Option<Origin>,
    pub(crate) details: Option<Box<Details>>,
}

/// The optional parts of the standard's diagnostics object.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Details {
    pub(crate) code: Option<String>,
    pub(crate) schema_path: Option<String>,
    pub(crate) expected: Option<Value>,
    pub(crate) actual: Option<Value>,
}

/// Whether a [`Diagnostic`] makes its subject invalid.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// The subject is invalid.
    Error,
    /// The subject is valid, but this is probably a mistake.
    Warning,
}

impl Diagnostic {
    pub(crate) fn new(rule: Rule, origin: Origin, message: impl Into<String>) -> Self {
        let (severity, message) = (Severity::Error, message.into());
        Self { rule, severity, message, help: None, origin, related: None, details: None }
    }

    pub(crate) fn of(fault: &Fault, origin: Origin) -> Self {
        Self::new(fault.rule(), origin, fault.message()).with_help(fault.help())
    }

    pub(crate) fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    #[cfg(feature = "check")]
    pub(crate) fn with_related(self, related: Origin) -> Self {
        Self { related: Some(related), ..self }
    }

    /// The rule that is broken.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// Whether it is an error or a warning.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// A short code that tells faults under one rule apart, such as `duplicate-key`.
    pub fn code(&self) -> Option<&str> {
        self.details.as_ref()?.code.as_deref()
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// How to fix it.
    pub fn help(&self) -> Option<&str> {
        self.help.as_deref()
    }

    /// Where the faulty part came from.
    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    /// The other place involved, such as the first use of a repeated id.
    pub fn related(&self) -> Option<&Origin> {
        self.related.as_ref()
    }
}

#[cfg(feature = "check")]
impl Diagnostic {
    pub(crate) fn details(&mut self) -> &mut Details {
        self.details.get_or_insert_default()
    }

    pub(crate) fn with_code(mut self, code: &str) -> Self {
        self.details().code = Some(code.into());
        self
    }

    pub(crate) fn with_values(
        mut self,
        expected: impl Into<Value>,
        actual: impl Into<Value>,
    ) -> Self {
        (self.details().expected, self.details().actual) =
            (Some(expected.into()), Some(actual.into()));
        self
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let message = printable::line(&self.message);
        write!(f, "{}[{}]: {message}\n  --> {}", self.severity, self.rule, self.origin)?;
        if let Some(related) = &self.related {
            write!(f, "\n  see also: {related}")?;
        }
        if let Some(help) = &self.help {
            write!(f, "\n  help: {}", printable::line(help))?;
        }
        Ok(())
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Error => "error",
            Self::Warning => "warning",
        })
    }
}
