//! What can be wrong, as data. `wording` turns it into sentences.

use super::Misfit;
use crate::Rule;

/// One way to break a rule. A `question` is an id, and `advice` says what an unknown name may mean.
#[derive(Debug, Clone)]
#[allow(missing_docs)]
pub enum Fault {
    RepeatedId {
        part: Part,
        id: String,
    },
    IntegerVersion {
        version: String,
    },
    WindowsName {
        cause: String,
    },
    CaseCollision {
        name: String,
        other: String,
    },
    SharedPath {
        path: String,
    },
    FileAsFolder {
        file: String,
        path: String,
    },
    SharedAsset {
        asset: String,
        other_workflow: String,
        other_step: String,
    },
    BlankText {
        what: String,
    },
    Marker {
        what: String,
        marker: String,
    },

    UnknownEntry {
        entry: String,
        ids: QuestionIds,
        advice: String,
    },
    DanglingRoute {
        question: String,
        target: String,
        ids: QuestionIds,
        advice: String,
    },
    RepeatedOption {
        question: String,
        value: String,
    },
    UnfitCondition {
        question: String,
        misfit: Misfit,
    },
    EmptyRange {
        question: String,
    },
    ShadowedRoute {
        question: String,
    },
    Unreachable {
        question: String,
        followers: usize,
    },
    NoWayOut {
        questions: Vec<String>,
    },
    SharedOutputKey {
        question: String,
        key: String,
    },
    /// A builder hung both under the select-many.
    TwoFollowUps {
        question: String,
    },
    SkippedFollowUp {
        question: String,
        first: String,
        second: String,
    },

    MalformedGate(GateFlaw),
    GateWithoutConditions,
    GateOnUnknownStep {
        step: String,
        advice: String,
    },
    GateOnLaterStep {
        step: String,
    },
    GateOnUnknownQuestion {
        step: String,
        question: String,
        advice: String,
    },
    GateOnLaterQuestion {
        question: String,
    },
    UnfitGate {
        question: String,
        misfit: Misfit,
    },
    UnmeetableGate {
        question: String,
    },
    CircleOfGates {
        questions: Vec<String>,
    },
    /// `lost` is the first question that is never asked, or `None` if that is the whole step.
    DeadGate {
        lost: Option<String>,
        source: String,
        cause: DeadCause,
    },
    StaleGate {
        source: String,
    },
}

/// What has an id among its siblings.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Part {
    Workflow,
    Step,
    Question,
}

/// The ids that an entry or a route could have named.
#[derive(Debug, Clone)]
pub enum QuestionIds {
    /// All of them.
    Listed(Vec<String>),
    /// How many there are, where listing them for each fault would take quadratic space.
    Counted(usize),
}

/// Why something that was meant as a gate is an ordinary question.
#[derive(Debug, Clone)]
pub enum GateFlaw {
    /// Its JSON cannot be read, for this reason.
    Unreadable(String),
    /// Its JSON is in a later `for-ai` entry than the first.
    NotFirst,
    /// Its answers are not `yes` and `no`.
    NotYesNo,
}

/// Why a gate never goes one of its ways.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DeadCause {
    /// No path asks its source.
    NeverAsked,
    /// Each answer that it needs leads back to its source.
    LoopsBack,
    /// Other gates or routes need another answer from its source.
    Contradiction,
}

/// What a builder does about a fault. In an existing file, only the standard's rules are errors.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Level {
    /// It refuses it.
    Error,
    /// It refuses it, unless the author allows the rule.
    Allowable,
    /// It builds all the same. A mistake that a release let through must stay at this level.
    Warning,
}

impl Fault {
    /// The rule that it breaks.
    pub fn rule(&self) -> Rule {
        match self {
            Self::RepeatedId { part: Part::Workflow, .. } => Rule::DuplicateWorkflow,
            Self::RepeatedId { part: Part::Step, .. } => Rule::DuplicateStep,
            Self::RepeatedId { part: Part::Question, .. } => Rule::DuplicateQuestion,
            Self::IntegerVersion { .. } => Rule::IntegerVersion,
            Self::WindowsName { .. } | Self::CaseCollision { .. } => Rule::WindowsName,
            Self::SharedPath { .. } | Self::FileAsFolder { .. } => Rule::PathCollision,
            Self::SharedAsset { .. } => Rule::DuplicateAsset,
            Self::BlankText { .. } => Rule::BlankText,
            Self::Marker { .. } => Rule::UnresolvedMarker,
            Self::UnknownEntry { .. } => Rule::UnknownEntry,
            Self::DanglingRoute { .. } => Rule::DanglingRoute,
            Self::RepeatedOption { .. } => Rule::DuplicateOption,
            Self::UnfitCondition { .. } => Rule::UnfitCondition,
            Self::EmptyRange { .. } | Self::ShadowedRoute { .. } => Rule::DeadRule,
            Self::Unreachable { .. } => Rule::UnreachableQuestion,
            Self::NoWayOut { .. } => Rule::NoWayOut,
            Self::SharedOutputKey { .. } => Rule::DuplicateOutputKey,
            Self::TwoFollowUps { .. } | Self::SkippedFollowUp { .. } => Rule::OverlappingFollowUps,
            Self::MalformedGate(_) => Rule::MalformedGate,
            Self::GateWithoutConditions
            | Self::GateOnUnknownStep { .. }
            | Self::GateOnLaterStep { .. }
            | Self::GateOnUnknownQuestion { .. }
            | Self::GateOnLaterQuestion { .. }
            | Self::UnfitGate { .. }
            | Self::UnmeetableGate { .. }
            | Self::CircleOfGates { .. } => Rule::BrokenGate,
            Self::DeadGate { .. } => Rule::DeadGate,
            Self::StaleGate { .. } => Rule::StaleGate,
        }
    }

    /// What a builder does about it.
    pub fn level(&self) -> Level {
        if matches!(self, Self::SkippedFollowUp { .. } | Self::CircleOfGates { .. }) {
            return Level::Warning;
        }
        Level::of(self.rule())
    }
}

impl Level {
    /// What a builder does about most faults under this rule.
    pub fn of(rule: Rule) -> Self {
        const WARNINGS: [Rule; 5] = [
            Rule::IntegerVersion,
            Rule::UnresolvedMarker,
            Rule::MalformedGate,
            Rule::DeadGate,
            Rule::StaleGate,
        ];
        if WARNINGS.contains(&rule) {
            Self::Warning
        } else if crate::is_ours(rule) && rule != Rule::PathCollision {
            Self::Allowable
        } else {
            Self::Error
        }
    }
}
