//! The rows of the `survey` sheet as fields.

use std::borrow::Cow;
use std::rc::Rc;

use cuddler::AnswerType;

use super::choices::Lists;
use super::columns::Columns;
use super::types::{self, Type};
use crate::markdown_text::one_line;
use crate::refusal::Refusal;
use crate::workbook::Row;

const MAX_NESTING: usize = 128;

pub(super) struct Field<'a> {
    pub(super) row: &'a Row,
    pub(super) kind: Kind,
    pub(super) name: Cow<'a, str>,
    pub(super) label: Option<&'a str>,
    pub(super) relevant: Option<&'a str>,
    pub(super) calculation: Option<&'a str>,
    pub(super) list: Option<&'a str>,
    /// The group that it is in, or that it ends.
    pub(super) parent: Option<usize>,
    /// It is the text that `or_other` adds to the field before it.
    pub(super) is_other: bool,
    pub(super) doubt: Option<Doubt>,
    /// What its question does not hold, in Markdown.
    pub(super) rest: String,
    /// Where its question is among the compiler's items, once those are laid out.
    pub(super) position: usize,
}

#[derive(PartialEq)]
pub(super) enum Kind {
    Begin {
        is_repeat: bool,
    },
    End,
    Ask(Ask),
    /// A note, a calculation, or what the device records.
    Unasked,
}

#[derive(PartialEq)]
pub(super) struct Ask {
    pub(super) answer: AnswerType,
    options: Rc<Vec<(String, String)>>,
}

pub(super) enum Doubt {
    Approximated(&'static str),
    Unresolved(String),
}

impl Ask {
    /// Values and labels.
    pub(super) fn options(&self) -> &[(String, String)] {
        &self.options
    }
}

impl Field<'_> {
    pub(super) fn title(&self) -> String {
        self.label.map_or_else(|| self.name.to_string(), one_line)
    }
}

fn ask(answer: AnswerType) -> Kind {
    Kind::Ask(Ask { answer, options: Rc::default() })
}

fn acknowledgement() -> Kind {
    Kind::Ask(Ask {
        answer: AnswerType::SelectOne,
        options: Rc::new(vec![("OK".into(), "OK".into())]),
    })
}

pub(super) fn fields<'a>(
    sheet: &Columns<'a>,
    lists: &Lists,
    language: Option<&str>,
) -> Result<Vec<Field<'a>>, Refusal> {
    let (mut fields, mut open) = (Vec::<Field>::new(), Vec::<usize>::new());
    let refusal = |row, cause, help| Refusal::new(cause, help).at(sheet.sheet.place(row));
    for row in sheet.rows {
        let is_disabled = sheet
            .text(row, "disabled")
            .is_some_and(|text| ["yes", "true"].contains(&&*text.to_lowercase()));
        let Some(written) = sheet.cell(row, "type").filter(|_| !is_disabled) else { continue };
        let (name, label) = (sheet.cell(row, "name"), sheet.label(row, language));
        let mut field = Field {
            row,
            kind: Kind::Unasked,
            name: name.map_or_else(|| format!("row_{}", row.number).into(), |name| name.1.into()),
            label: label.map(|label| label.1),
            relevant: sheet.text(row, "relevant"),
            calculation: sheet.text(row, "calculation"),
            list: None,
            parent: open.last().copied(),
            is_other: false,
            doubt: None,
            rest: String::new(),
            position: 0,
        };
        let is_conditional =
            field.relevant.is_some() || open.iter().any(|&group| fields[group].relevant.is_some());
        let own_type = types::parse(written.1);
        classify(&mut field, &own_type, sheet, lists, is_conditional);
        match field.kind {
            Kind::Begin { .. } if open.len() == MAX_NESTING => {
                return Err(Refusal::past_limit("128 nested groups").at(sheet.sheet.place(row)));
            }
            Kind::Begin { .. } => open.push(fields.len()),
            Kind::End if open.pop().is_none() => {
                return Err(refusal(
                    row,
                    "this row ends a group that never began",
                    "remove it, or add a `begin_group` row",
                ));
            }
            _ => {}
        }
        let is_asked = matches!(field.kind, Kind::Ask(_));
        let is_type_said =
            field.kind == Kind::End || is_asked && field.doubt.is_none() && field.list.is_some();
        let used = [name, label.filter(|_| is_asked), Some(written).filter(|_| is_type_said)];
        field.rest = sheet.rest(row, &used.map(|cell| cell.map(|cell| cell.0)));

        let has_other =
            field.list.is_some() && matches!(own_type, Type::Select { or_other: true, .. });
        let other = has_other.then(|| Field {
            kind: ask(AnswerType::ShortText),
            name: format!("{}_other", field.name).into(),
            label: Some("Specify other."),
            relevant: None,
            calculation: None,
            list: None,
            is_other: true,
            doubt: None,
            rest: String::new(),
            ..field
        });
        fields.extend([field].into_iter().chain(other));
    }
    match open.pop() {
        Some(group) => Err(refusal(
            fields[group].row,
            "this group never ends",
            "add an `end_group` or `end_repeat` row",
        )),
        None => Ok(fields),
    }
}

fn classify<'a>(
    field: &mut Field<'a>,
    own_type: &Type<'a>,
    sheet: &Columns<'a>,
    lists: &Lists,
    is_conditional: bool,
) {
    let row = field.row;
    let has = |column| sheet.text(row, column).is_some();
    let as_text = |doubt| (ask(AnswerType::ShortText), Some(doubt));
    let kept_if = |applies: bool, reason| applies.then_some(Doubt::Approximated(reason));
    let not_filled = kept_if(true, "nothing fills in this value; it is kept as text");
    (field.kind, field.doubt) = match *own_type {
        Type::Begin { is_repeat } => {
            let reason =
                "the loop asks whether to go on, and an answer replaces that of the round before";
            (Kind::Begin { is_repeat }, kept_if(is_repeat, reason))
        }
        Type::End => (Kind::End, None),
        Type::Unasked => (Kind::Unasked, not_filled),
        _ if has("calculation") && !has("label") && !has("hint") => (Kind::Unasked, not_filled),
        // Instructions are always shown, so only a question can be shown sometimes.
        Type::Note if is_conditional => (acknowledgement(), None),
        Type::Note => (Kind::Unasked, None),
        Type::Acknowledge => (acknowledgement(), None),
        Type::Plain(AnswerType::ShortText)
            if sheet.text(row, "appearance").is_some_and(|look| look.contains("multiline")) =>
        {
            (ask(AnswerType::LongText), None)
        }
        Type::Plain(answer) => (ask(answer), None),
        Type::Select {
            answer: answer @ (AnswerType::SelectOne | AnswerType::SelectMany),
            list,
            or_other,
        } if !list.starts_with("${") => match lists.get(list) {
            Some(found) => {
                let mut options = found.options.clone();
                if or_other && options.iter().all(|option| option.0 != "other") {
                    Rc::make_mut(&mut options).push(("other".into(), "Other".into()));
                }
                field.list = Some(list);
                let reason = "every choice is offered; the filter is kept as text";
                (Kind::Ask(Ask { answer, options }), kept_if(has("choice_filter"), reason))
            }
            None => as_text(Doubt::Unresolved(format!("the choices sheet has no list `{list}`"))),
        },
        Type::Select { .. } | Type::AsText => {
            as_text(Doubt::Approximated("the standard has no such answer, so it is asked as text"))
        }
        Type::Unknown => as_text(Doubt::Unresolved(format!(
            "the type of `{}` is unknown, so it is asked as text",
            field.name
        ))),
    };
    if field.doubt.is_none() && matches!(field.kind, Kind::Ask(_)) {
        field.doubt =
            kept_if(has("constraint"), "its constraint is kept as text, and not enforced")
                .or(kept_if(has("calculation"), "it is asked; its calculation is kept as text"));
    }
}
