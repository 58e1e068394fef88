//! What an item asks.

use cuddler::AnswerType;

use super::Name;
use crate::ids::Ids;

pub(crate) struct Ask {
    pub(crate) name: Name,
    pub(crate) title: String,
    pub(crate) answer: AnswerType,
    pub(crate) options: Vec<Choice>,
    pub(crate) unit: Option<String>,
    /// What to know while answering, such as the limits of a reading.
    pub(crate) hints: Vec<String>,
    /// By default it comes from the id.
    pub(crate) output_key: Option<String>,
}

/// An option of a select.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Choice {
    pub(crate) value: String,
    pub(crate) label: String,
}

/// The answers with which a task is confirmed.
#[derive(Clone, Copy)]
pub(crate) enum Ticks {
    Required,
    Optional,
}

impl Ticks {
    pub(crate) const fn labels(self) -> &'static [&'static str] {
        match self {
            Self::Required => &["Done", "Not done"],
            Self::Optional => &["Done", "Not done", "Not applicable"],
        }
    }
}

impl Choice {
    /// Options whose values are made from the first words of their labels.
    pub(crate) fn from_labels(labels: impl IntoIterator<Item = impl Into<String>>) -> Vec<Self> {
        let (mut values, mut options) = (Ids::default(), Vec::new());
        for label in labels {
            let label = label.into();
            options.push(Self { value: values.claim(&label).to_string(), label });
        }
        options
    }

    pub(crate) fn yes_no() -> Vec<Self> {
        Self::from_labels(["Yes", "No"])
    }
}

impl Ask {
    /// Its id is made from its title.
    pub(crate) fn new(answer: AnswerType, title: impl Into<String>) -> Self {
        let title = title.into();
        let name = Name::Words(title.clone());
        Self {
            name,
            title,
            answer,
            options: Vec::new(),
            unit: None,
            hints: Vec::new(),
            output_key: None,
        }
    }

    pub(crate) fn one_of(title: impl Into<String>, options: Vec<Choice>) -> Self {
        Self { options, ..Self::new(AnswerType::SelectOne, title) }
    }

    /// Its values are `yes` and `no`.
    pub(crate) fn yes_no(title: impl Into<String>) -> Self {
        Self::one_of(title, Choice::yes_no())
    }

    /// Whether one task has been done.
    pub(crate) fn task(title: impl Into<String>, ticks: Ticks) -> Self {
        Self::one_of(title, Choice::from_labels(ticks.labels().iter().copied()))
    }

    /// For a step that has nothing else to ask.
    pub(crate) fn confirmation(title: impl Into<String>) -> Self {
        Self::yes_no(title).named(Name::Exact("done".into()))
    }

    pub(crate) fn named(self, name: Name) -> Self {
        Self { name, ..self }
    }
}
