use std::borrow::Cow;
use std::collections::VecDeque;

use cuddler_rules::{naming, routing};

use super::Target;
use crate::diagnostic::Allowed;
use crate::{AnswerType, Gate, Guidance, Id, Message, Next, Origin, Route};

/// A question of any answer type.
///
/// Start one with [`Question::short_text`] or one of its siblings. On its own it is only a draft:
/// the step that asks it checks it.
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
    pub(crate) writes_empty_rules: bool,
    /// Where `when` was given an empty list, which `build()` refuses.
    pub(crate) empty_when: Option<Origin>,
    pub(crate) gate: Option<Box<Gate>>,
    pub(crate) origin: Origin,
    pub(crate) allowed: Allowed,
    /// Old and new option values, kept until the workflow has updated its gates.
    pub(crate) renamed_options: Vec<(String, String)>,
    pub(crate) nesting: Nesting,
}

/// Follow-ups are kept flat, so that no depth of nesting can overflow the stack.
#[derive(Debug, Clone, Default)]
pub(crate) struct Nesting {
    /// All questions below this one, depth first. Their own lists are empty.
    pub(crate) follow_ups: VecDeque<Question>,
    /// In such a list, how many of the next questions are below this one.
    pub(crate) descendants: usize,
    /// What [`Next::Continue`] means here, when the position in the list does not say.
    pub(crate) continuation: Option<Box<Target>>,
    /// A step has resolved its routes.
    pub(crate) is_placed: bool,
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
            writes_empty_rules: false,
            empty_when: None,
            gate: None,
            origin,
            allowed: Allowed::default(),
            renamed_options: Vec::new(),
            nesting: Nesting::default(),
        }
    }

    /// Its id.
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

    /// Its options; none unless it is a select.
    pub fn options(&self) -> &[SelectOption] {
        &self.options
    }

    /// Its routing rules. The first that matches wins.
    pub fn routes(&self) -> &[Route] {
        &self.routes
    }

    /// Where it leads when no rule matches.
    pub fn default_route(&self) -> &Next {
        &self.default.next
    }

    /// The condition that it stands for, if `only_if` made it.
    pub fn gate(&self) -> Option<&Gate> {
        self.gate.as_deref()
    }

    /// Whether it is written with `"rules": []`.
    pub fn writes_empty_rules(&self) -> bool {
        self.writes_empty_rules && self.routes.is_empty()
    }

    pub(crate) fn targets_mut(&mut self) -> impl Iterator<Item = &mut Target> {
        self.routes.iter_mut().map(|route| &mut route.target).chain([&mut self.default])
    }

    pub(crate) fn shape(&self) -> routing::Question<'_> {
        fn target(next: &Next) -> routing::Target<'_> {
            next.id().map(|id| id.as_str().into())
        }
        routing::Question {
            id: self.id.as_str().into(),
            answer: self.answer_type,
            output_key: self.output_key(),
            options: self.options.iter().map(|option| option.value().into()).collect(),
            rules: self.routes.iter().map(|r| (r.condition.shape(), target(r.next()))).collect(),
            default: target(self.default_route()),
        }
    }
}
