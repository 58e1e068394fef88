//! A step, reduced to what its meaning depends on. Derives, builders and files each fill one in.

use std::borrow::Cow;
use std::collections::HashMap;

use crate::{AnswerType, Comparison};

/// The questions of a step, and the one that it starts at.
#[derive(Debug)]
#[allow(missing_docs)]
pub struct Step<'a> {
    pub id: Cow<'a, str>,
    pub entry: Cow<'a, str>,
    pub questions: Vec<Question<'a>>,
    positions: HashMap<Cow<'a, str>, usize>,
}

impl<'a> Step<'a> {
    /// Ids may repeat and routes may dangle: the lints report those.
    pub fn new(id: Cow<'a, str>, entry: Cow<'a, str>, questions: Vec<Question<'a>>) -> Self {
        let mut positions = HashMap::with_capacity(questions.len());
        for (index, question) in questions.iter().enumerate() {
            positions.entry(question.id.clone()).or_insert(index);
        }
        Self { id, entry, questions, positions }
    }

    /// The index of the first question with this id.
    pub fn position(&self, id: &str) -> Option<usize> {
        self.positions.get(id).copied()
    }

    /// Whether two of its questions share an id.
    pub fn has_repeated_id(&self) -> bool {
        self.positions.len() < self.questions.len()
    }

    /// The ids of its questions, in written order.
    pub fn ids(&self) -> impl Iterator<Item = &str> + Clone {
        self.questions.iter().map(|question| &*question.id)
    }
}

/// One question.
#[derive(Debug, Clone)]
#[allow(missing_docs)]
pub struct Question<'a> {
    pub id: Cow<'a, str>,
    pub title: Cow<'a, str>,
    pub answer_type: AnswerType,
    pub output_key: Cow<'a, str>,
    pub options: Vec<Choice<'a>>,
    pub rules: Vec<Rule<'a>>,
    pub default: Target<'a>,
    pub gate: Option<Box<Gate<'a>>>,
}

impl<'a> Question<'a> {
    /// A question with no options, that completes its step.
    pub fn new(id: Cow<'a, str>, answer_type: AnswerType) -> Self {
        Self {
            id,
            title: Cow::default(),
            answer_type,
            output_key: Cow::default(),
            options: Vec::new(),
            rules: Vec::new(),
            default: None,
            gate: None,
        }
    }

    /// Whether its only answers are `yes` and `no`, as those of a gate must be.
    pub fn is_yes_no(&self) -> bool {
        let has = |value| self.values().any(|option| option == value);
        self.answer_type == AnswerType::SelectOne && self.options.len() == 2 && has(YES) && has(NO)
    }

    /// The values of its options.
    pub fn values(&self) -> impl Iterator<Item = &str> + Clone {
        self.options.iter().map(|option| &*option.value)
    }

    /// Where each rule leads, and then the default.
    pub fn targets(&self) -> impl Iterator<Item = Option<&str>> {
        self.rules.iter().map(|rule| rule.target.as_deref()).chain([self.default.as_deref()])
    }
}

/// The answer of a gate whose condition holds.
pub const YES: &str = "yes";
/// The answer of a gate whose condition does not hold.
pub const NO: &str = "no";

/// One option of a select.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub struct Choice<'a> {
    pub value: Cow<'a, str>,
    pub label: Cow<'a, str>,
}

/// A route that is taken when the answer passes all its tests.
#[derive(Debug, Clone)]
#[allow(missing_docs)]
pub struct Rule<'a> {
    pub tests: Vec<Test<'a>>,
    pub target: Target<'a>,
}

/// The id of the next question, or `None` to complete the step.
pub type Target<'a> = Option<Cow<'a, str>>;

/// The earlier answer that a gate reads, and the conditions of which it must meet one.
#[derive(Debug, Clone)]
#[allow(missing_docs)]
pub struct Gate<'a> {
    pub step: Cow<'a, str>,
    pub question: Cow<'a, str>,
    pub any_of: Vec<Vec<Test<'a>>>,
}

impl Gate<'_> {
    /// A copy that borrows nothing.
    pub fn into_owned(self) -> Gate<'static> {
        let mut any_of = Vec::new();
        for tests in self.any_of {
            any_of.push(tests.into_iter().map(Test::into_owned).collect());
        }
        Gate {
            step: self.step.into_owned().into(),
            question: self.question.into_owned().into(),
            any_of,
        }
    }
}

/// One comparison of a condition.
#[derive(Debug, Clone, PartialEq)]
#[allow(missing_docs)]
pub struct Test<'a> {
    pub comparison: Comparison,
    pub operand: Operand<'a>,
}

impl Test<'_> {
    /// Whether an answer of this type can be compared in this way.
    pub fn can_compare(&self, answer_type: AnswerType) -> bool {
        use AnswerType::{Date, LongText, Number, Percentage, SelectMany, SelectOne, ShortText};
        match answer_type {
            SelectMany => self.comparison == Comparison::Includes,
            Number | Percentage | Date => self.comparison != Comparison::Includes,
            SelectOne | ShortText | LongText => self.comparison == Comparison::Equals,
        }
    }

    /// Whether it means anything for an answer of this type. One that does not is never passed.
    pub fn applies_to(&self, answer_type: AnswerType) -> bool {
        let wants_number = matches!(answer_type, AnswerType::Number | AnswerType::Percentage);
        self.can_compare(answer_type) && matches!(self.operand, Operand::Number(_)) == wants_number
    }

    fn into_owned(self) -> Test<'static> {
        let operand = match self.operand {
            Operand::Text(text) => Operand::Text(text.into_owned().into()),
            Operand::Number(number) => Operand::Number(number),
        };
        Test { comparison: self.comparison, operand }
    }
}

/// What an answer is compared with. A date is text.
#[derive(Debug, Clone, PartialEq)]
#[allow(missing_docs)]
pub enum Operand<'a> {
    Text(Cow<'a, str>),
    Number(f64),
}

/// The comparison that holds exactly when a bound does not. `None` if it is no bound.
pub fn beyond(bound: Comparison) -> Option<Comparison> {
    match bound {
        Comparison::GreaterThan => Some(Comparison::AtMost),
        Comparison::AtLeast => Some(Comparison::LessThan),
        Comparison::LessThan => Some(Comparison::AtLeast),
        Comparison::AtMost => Some(Comparison::GreaterThan),
        Comparison::Equals | Comparison::Includes => None,
    }
}
