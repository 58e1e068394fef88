//! One row of the `survey` sheet.

use std::borrow::Cow;
use std::rc::Rc;

use cuddler::AnswerType;

use super::choices::Options;
use crate::ledger::Doubt;
use crate::markdown_text::one_line;
use crate::workbook::{Cell, Row};

pub(super) struct Field<'a> {
    pub(super) row: &'a Row,
    pub(super) kind: Kind,
    pub(super) name: Cow<'a, str>,
    pub(super) label: Option<&'a Cell>,
    pub(super) relevant: Option<Cow<'a, str>>,
    pub(super) content: Content<'a>,
    /// The list whose choices its question offers.
    pub(super) list: Option<&'a str>,
    /// The group that it is in, or that it ends.
    pub(super) parent: Option<usize>,
    /// It is the text that `or_other` adds to the field before it.
    pub(super) is_other: bool,
    /// Its condition, or that of a group around it, fails whatever the answers are.
    pub(super) is_never_shown: bool,
    pub(super) doubts: Vec<Doubt>,
    /// Where its question is among the compiler's items. Until those are laid out, its own index.
    pub(super) position: usize,
}

#[derive(PartialEq)]
pub(super) enum Kind {
    Begin {
        is_repeat: bool,
    },
    End,
    Ask(Ask),
    /// A note, a calculation, what the device records, or what nobody can answer.
    Unasked,
}

#[derive(PartialEq)]
pub(super) struct Ask {
    pub(super) answer: AnswerType,
    pub(super) options: Rc<Options>,
    /// The form lets it be left empty.
    pub(super) is_optional: bool,
    /// It is a text that stands for a `select_one`, whose choices are not at hand.
    pub(super) is_one_name: bool,
    /// It is an `integer`.
    pub(super) is_whole: bool,
}

/// What an expression that names the field finds there, as long as the field is relevant.
pub(super) enum Content<'a> {
    Answer,
    Text(Cow<'a, str>),
    Number(f64),
    Calculation {
        expression: Cow<'a, str>,
        /// The field cuts off any fraction.
        is_whole: bool,
    },
    /// The device, another app or an event puts it there.
    Unknown,
}

impl Ask {
    /// A required question without options.
    pub(super) fn new(answer: AnswerType) -> Self {
        Self {
            answer,
            options: Rc::default(),
            is_optional: false,
            is_one_name: false,
            is_whole: false,
        }
    }

    /// It shows something, and has one answer.
    pub(super) fn acknowledgement(value: &str, label: &str) -> Self {
        Self { options: Rc::new(Options::only(value, label)), ..Self::new(AnswerType::SelectOne) }
    }

    /// Whether a catalog's question of this type takes an empty answer.
    pub(super) fn takes_empty(&self) -> bool {
        matches!(self.answer, AnswerType::ShortText | AnswerType::LongText | AnswerType::SelectMany)
    }
}

impl Field<'_> {
    pub(super) fn title(&self) -> String {
        match self.label {
            Some(label) => one_line(&label.text),
            None if self.is_other => "Specify other.".into(),
            None => self.name.to_string(),
        }
    }

    pub(super) fn is_asked(&self) -> bool {
        matches!(self.kind, Kind::Ask(_))
    }

    pub(super) fn approximate(&mut self, reason: impl Into<String>) {
        self.doubts.push(Doubt::Approximated(reason.into()));
    }

    pub(super) fn never_show(&mut self) {
        self.is_never_shown = true;
        if self.is_asked() {
            (self.kind, self.list) = (Kind::Unasked, None);
            self.doubts.clear();
            self.approximate("no answers make the form show it, so it is only kept as text");
        }
    }
}
