use std::fmt;

use cuddler_rules::lint::{Fault, Part, QuestionIds};
use cuddler_rules::printable;
use cuddler_rules::syntax::is_blank;
use serde_json::Value;

use crate::{Origin, Rule};

/// One broken rule: what is wrong, where, and how to fix it.
///
/// Make one for a rule of your own with [`error`](Self::error) or [`warning`](Self::warning).
///
/// ```
#[doc = crate::examples::set_up!(step)]
/// let error = review.ask(Question::date(id!("amount"), "When?")).build().unwrap_err();
/// let repeated = &error.diagnostics()[0];
/// assert_eq!(repeated.severity(), cuddler::Severity::Error);
/// assert!(repeated.related().is_some()); // the first `amount`
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Diagnostic {
    pub(crate) rule: Rule,
    pub(crate) severity: Severity,
    pub(crate) message: String,
    pub(crate) help: Option<String>,
    pub(crate) origin: Origin,
    pub(crate) related: Option<Box<Origin>>,
    pub(crate) details: Option<Box<Details>>,
}

/// The optional parts of the standard's diagnostics object.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Details {
    /// The name of a [`Rule::House`].
    rule_id: Option<String>,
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

/// # House rules
impl Diagnostic {
    /// An error under a rule of your own, at the `origin` of a catalog, workflow, step or question.
    ///
    /// ```
    /// use cuddler::prelude::*;
    /// use cuddler::Diagnostic;
    ///
    /// let question = Question::date(id!("paid-on"), "When was it paid?");
    /// let step = Step::builder(id!("pay")).title("Pay").ask(question).build()?;
    /// let fault = Diagnostic::error("step-owner", step.origin(), "`pay` has no owner")
    ///     .with_help("say who does it");
    /// assert!(fault.to_string().starts_with("error[step-owner]: `pay` has no owner"));
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    pub fn error(
        rule_id: impl Into<String>,
        origin: impl Into<Origin>,
        message: impl Into<String>,
    ) -> Self {
        let (rule_id, mut message) = (rule_id.into(), message.into());
        // The standard's diagnostics object has no place for an empty message or id.
        if is_blank(&message) {
            message = "this breaks a house rule".into();
        }
        let mut diagnostic = Self::new(Rule::House, origin.into(), message);
        if !is_blank(&rule_id) {
            diagnostic.details().rule_id = Some(rule_id);
        }
        diagnostic
    }

    /// A warning under a rule of your own. Unlike an [`error`](Self::error), it leaves a report
    /// valid.
    pub fn warning(
        rule_id: impl Into<String>,
        origin: impl Into<Origin>,
        message: impl Into<String>,
    ) -> Self {
        Self { severity: Severity::Warning, ..Self::error(rule_id, origin, message) }
    }

    /// Says how to fix it.
    #[must_use]
    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()).filter(|help| !help.is_empty()), ..self }
    }

    /// Names the other place involved, such as the first use of a repeated title.
    #[must_use]
    pub fn with_related(self, related: impl Into<Origin>) -> Self {
        Self { related: Some(Box::new(related.into())), ..self }
    }
}

impl Diagnostic {
    pub(crate) fn new(rule: Rule, origin: Origin, message: impl Into<String>) -> Self {
        let (severity, message) = (Severity::Error, message.into());
        Self { rule, severity, message, help: None, origin, related: None, details: None }
    }

    pub(crate) fn of(fault: &Fault, origin: Origin) -> Self {
        let diagnostic = Self::new(fault.rule(), origin, fault.message()).with_help(fault.help());
        match fault {
            Fault::RepeatedId { part, id } => {
                let expected = match part {
                    Part::Workflow => "an id that no other workflow of the catalog has",
                    Part::Step => "an id that no other step of the workflow has",
                    Part::Question => "an id that no other question of the step has",
                };
                diagnostic.with_values(expected, id.as_str())
            }
            Fault::UnknownEntry { entry: actual, ids, .. }
            | Fault::DanglingRoute { target: actual, ids, .. } => {
                let expected: Value = match ids {
                    QuestionIds::Listed(ids) => ids.as_slice().into(),
                    QuestionIds::Counted(count) => {
                        format!("the id of a question of the step, which has {count}").into()
                    }
                };
                diagnostic.with_values(expected, actual.as_str())
            }
            _ => diagnostic,
        }
    }

    /// The rule that is broken; [`Rule::House`] for any of your own.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The rule as it is printed: an id such as `AUT-SEM-013`, or the name of one of your own.
    pub fn rule_id(&self) -> &str {
        let own = self.details.as_ref().and_then(|details| details.rule_id.as_deref());
        own.unwrap_or(self.rule.id())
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
        self.related.as_deref()
    }
}

impl Diagnostic {
    pub(crate) fn details(&mut self) -> &mut Details {
        self.details.get_or_insert_default()
    }

    #[cfg(feature = "check")]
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
        let (rule, message) = (printable::line(self.rule_id()), printable::line(&self.message));
        write!(f, "{}[{rule}]: {message}\n  --> {}", self.severity, self.origin)?;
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
