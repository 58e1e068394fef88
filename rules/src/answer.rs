use std::fmt;

/// The type of a question's answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AnswerType {
    /// Exactly one of the question's options.
    SelectOne,
    /// Any number of the question's options.
    SelectMany,
    /// A number.
    Number,
    /// A line of text.
    ShortText,
    /// Text of any length.
    LongText,
    /// A calendar date.
    Date,
    /// A number from 0 to 100.
    Percentage,
}

impl AnswerType {
    /// Every answer type, in the standard's order.
    pub const ALL: &[Self] = &[
        Self::SelectOne,
        Self::SelectMany,
        Self::Number,
        Self::ShortText,
        Self::LongText,
        Self::Date,
        Self::Percentage,
    ];

    /// Its name in JSON, such as `select-one`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::SelectOne => "select-one",
            Self::SelectMany => "select-many",
            Self::Number => "number",
            Self::ShortText => "short-text",
            Self::LongText => "long-text",
            Self::Date => "date",
            Self::Percentage => "percentage",
        }
    }

    /// Whether a question of this type has options.
    pub const fn has_options(self) -> bool {
        matches!(self, Self::SelectOne | Self::SelectMany)
    }
}

/// How a plain value tests an answer: a list includes it, and any other answer equals it.
pub const fn value_comparison(answer: AnswerType) -> Comparison {
    if matches!(answer, AnswerType::SelectMany) { Comparison::Includes } else { Comparison::Equals }
}

impl fmt::Display for AnswerType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

/// How a condition compares an answer with an operand.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Comparison {
    /// The answer is the operand. For any type but select-many.
    Equals,
    /// The operand is among the selected options. For select-many.
    Includes,
    /// `answer > operand`. For numbers, percentages and dates, like the three below.
    GreaterThan,
    /// `answer >= operand`.
    AtLeast,
    /// `answer < operand`.
    LessThan,
    /// `answer <= operand`.
    AtMost,
}

impl Comparison {
    /// Every comparison, in the order they are written.
    pub const ALL: &[Self] = &[
        Self::Equals,
        Self::Includes,
        Self::GreaterThan,
        Self::AtLeast,
        Self::LessThan,
        Self::AtMost,
    ];

    /// Its key in JSON, such as `atLeast`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Equals => "equals",
            Self::Includes => "includes",
            Self::GreaterThan => "greaterThan",
            Self::AtLeast => "atLeast",
            Self::LessThan => "lessThan",
            Self::AtMost => "atMost",
        }
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}
