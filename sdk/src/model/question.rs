use std::borrow::Cow;

use cuddler_rules::flow::view;
use cuddler_rules::naming;

use super::Target;
use super::measure::Measure;
use crate::builder::notes::QuestionNotes;
use crate::{AnswerType, Gate, Guidance, Id, Message, Next, Origin, Route};

/// A question of any answer type.
///
/// Start one with [`Question::short_text`] or one of its siblings. On its own it is only a draft:
/// the step that asks it checks it.
///
/// ```
/// # use cuddler::prelude::*;
/// let paid_on: Question = Question::date(id!("paid-on"), "When was it paid?").into();
/// assert_eq!(paid_on.answer_type(), AnswerType::Date);
/// assert_eq!(paid_on.output_key(), "paidOn");
/// ```
#[derive(Debug, Clone)]
pub struct Question {
    pub(crate) id: Id,
    pub(crate) title: String,
    pub(crate) answer_type: AnswerType,
    pub(crate) output_key: Option<String>,
    pub(crate) options: Vec<SelectOption>,
    pub(crate) routes: Vec<Route>,
    pub(crate) default: Target,
    /// Empty for the default conversation.
    pub(crate) conversations: Vec<Vec<Message>>,
    pub(crate) for_ai: Option<String>,
    pub(crate) guidance: Vec<Guidance>,
    pub(crate) hints: Vec<String>,
    pub(crate) measure: Measure,
    pub(crate) writes_empty_rules: bool,
    pub(crate) gate: Option<Box<Gate>>,
    pub(crate) origin: Origin,
    pub(crate) notes: QuestionNotes,
}

/// One option of a select-one or select-many question.
#[derive(Debug, Clone)]
pub struct SelectOption {
    pub(crate) value: String,
    pub(crate) label: String,
    pub(crate) origin: Option<Origin>,
}

impl SelectOption {
    /// What is recorded when it is chosen.
    pub fn value(&self) -> &str {
        &self.value
    }

    /// What the user sees.
    pub fn label(&self) -> &str {
        &self.label
    }
}

impl Question {
    pub(crate) fn new(id: Id, title: String, answer_type: AnswerType, origin: Origin) -> Self {
        Self {
            id,
            title,
            answer_type,
            output_key: None,
            options: Vec::new(),
            routes: Vec::new(),
            default: Next::Continue.into(),
            conversations: Vec::new(),
            for_ai: None,
            guidance: Vec::new(),
            hints: Vec::new(),
            measure: Measure::default(),
            writes_empty_rules: false,
            gate: None,
            origin,
            notes: QuestionNotes::default(),
        }
    }

    /// The question's id.
    pub fn id(&self) -> &Id {
        &self.id
    }

    /// The question as it is asked.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// The type of its answer.
    pub fn answer_type(&self) -> AnswerType {
        self.answer_type
    }

    /// The key under which its answer is recorded.
    pub fn output_key(&self) -> Cow<'_, str> {
        match &self.output_key {
            Some(key) => key.into(),
            None if self.id.as_str().contains('-') => naming::output_key(self.id.as_str()).into(),
            None => self.id.as_str().into(),
        }
    }

    /// The question's options; none unless it is a select.
    pub fn options(&self) -> &[SelectOption] {
        &self.options
    }

    /// The question's routing rules. The first that matches wins.
    pub fn routes(&self) -> &[Route] {
        &self.routes
    }

    /// Where it leads when no rule matches.
    pub fn default_route(&self) -> &Next {
        &self.default.next
    }

    /// The condition that it stands for, if it is a gate.
    pub fn gate(&self) -> Option<&Gate> {
        self.gate.as_deref()
    }

    /// Where the question came from: its field or builder in Rust, or its id in the questionnaire
    /// that was loaded.
    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    /// Whether it is written with `"rules": []`.
    pub fn writes_empty_rules(&self) -> bool {
        self.writes_empty_rules && self.routes.is_empty()
    }

    pub(crate) fn view(&self) -> view::Question<'_> {
        let mut question = view::Question {
            title: self.title.as_str().into(),
            output_key: self.output_key(),
            default: self.default_route().view(),
            gate: self.gate().map(|gate| Box::new(gate.view())),
            ..view::Question::new(self.id.as_str().into(), self.answer_type)
        };
        for SelectOption { value, label, .. } in &self.options {
            question.options.push(view::Choice { value: value.into(), label: label.into() });
        }
        for route in &self.routes {
            let (tests, target) = (route.condition.view(), route.next().view());
            question.rules.push(view::Rule { tests, target });
        }
        question
    }
}
