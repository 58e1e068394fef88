//! The rows of the `survey` sheet as fields.

use std::borrow::Cow;

use cuddler::AnswerType;

use super::cell::{fixed_truth, is_literal, single_spaced, straightened, yes_or_no};
use super::choices::Lists;
use super::columns::Columns;
use super::expression::number;
use super::field::{Ask, Content, Field, Kind};
use super::types::{self, Type};
use super::unmapped;
use crate::ledger::Doubt;
use crate::markdown_text::one_line;
use crate::refusal::Refusal;
use crate::workbook::Row;

const MAX_NESTING: usize = 128;

pub(super) struct Survey<'s, 'a> {
    pub(super) sheet: &'s Columns<'a>,
    pub(super) lists: &'s Lists<'a>,
    pub(super) language: Option<&'s str>,
    /// The setting `clean_text_values` is off.
    pub(super) keeps_spaces: bool,
}

/// What a row says of itself and of all the rows within it.
#[derive(Clone, Copy, Default)]
struct Context {
    is_conditional: bool,
    lock: Lock,
    is_filled_by_app: bool,
}

/// When a field is read-only.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Lock {
    #[default]
    Never,
    Sometimes,
    Always,
}

struct Group {
    field: usize,
    context: Context,
}

pub(super) fn is_disabled<'a>(sheet: &Columns<'a>, row: &'a Row) -> bool {
    sheet.text(row, "disabled").and_then(yes_or_no) == Some(true)
}

/// The lists that a select uses with `or_other`.
pub(super) fn lists_with_other<'a>(sheet: &Columns<'a>) -> Vec<&'a str> {
    let mut lists = Vec::new();
    for row in sheet.rows.iter().filter(|row| !is_disabled(sheet, row)) {
        if let Some(Type::Select { list, or_other: true, .. }) =
            sheet.text(row, "type").map(types::parse)
        {
            lists.push(list);
        }
    }
    lists
}

impl<'a> Survey<'_, 'a> {
    pub(super) fn fields(&self) -> Result<Vec<Field<'a>>, Refusal> {
        let (mut fields, mut open) = (Vec::<Field>::new(), Vec::<Group>::new());
        let place = |row| self.sheet.sheet.place(row);
        for row in self.sheet.rows.iter().filter(|row| !is_disabled(self.sheet, row)) {
            let Some(own_type) = self.sheet.text(row, "type").map(types::parse) else { continue };
            let context = self.context(row, open.last().map(|group| group.context));
            let mut field = self.field(row, &own_type, context);
            (field.parent, field.position) = (open.last().map(|group| group.field), fields.len());
            if let Type::End { is_repeat } = own_type {
                let Some(group) = open.pop() else {
                    let help = "remove it, or add a `begin_group` row";
                    let refusal = Refusal::new("this row ends a group that never began", help);
                    return Err(refusal.at(place(row)));
                };
                if fields[group.field].kind != (Kind::Begin { is_repeat }) {
                    field.approximate(format!(
                        "its type does not match that of row {}, which it is taken to end",
                        fields[group.field].row.number
                    ));
                }
            } else if matches!(field.kind, Kind::Begin { .. }) {
                if open.len() == MAX_NESTING {
                    return Err(Refusal::past_limit("128 nested groups").at(place(row)));
                }
                open.push(Group { field: fields.len(), context });
            }
            let has_other = matches!(own_type, Type::Select { or_other: true, .. });
            let other = (has_other && field.list.is_some()).then(|| other_of(&field));
            fields.push(field);
            fields.extend(other);
        }
        match open.pop() {
            Some(group) => {
                let help = "add an `end_group` or `end_repeat` row";
                Err(Refusal::new("this group never ends", help).at(place(fields[group.field].row)))
            }
            None => Ok(fields),
        }
    }

    fn has(&self, row: &'a Row, column: &str) -> bool {
        self.sheet.cell(row, column).is_some()
    }

    /// A cell that a player evaluates.
    fn code(&self, row: &'a Row, column: &str) -> Option<Cow<'a, str>> {
        let text = straightened(self.sheet.text(row, column)?);
        Some(if self.keeps_spaces { text } else { single_spaced(text) })
    }

    fn context(&self, row: &'a Row, outer: Option<Context>) -> Context {
        let outer = outer.unwrap_or_default();
        let lock = match self.sheet.text(row, "read_only").map(fixed_truth) {
            None | Some(Some(false)) => Lock::Never,
            Some(None) => Lock::Sometimes,
            Some(Some(true)) => Lock::Always,
        };
        Context {
            is_conditional: outer.is_conditional || self.has(row, "relevant"),
            lock: outer.lock.max(lock),
            is_filled_by_app: outer.is_filled_by_app
                || self.has(row, "intent")
                || self.appearance(row).contains("ex:"),
        }
    }

    fn appearance(&self, row: &'a Row) -> &'a str {
        self.sheet.text(row, "appearance").unwrap_or_default()
    }

    fn field(&self, row: &'a Row, own_type: &Type<'a>, context: Context) -> Field<'a> {
        let name = self.sheet.text(row, "name");
        let mut field = Field {
            row,
            kind: Kind::Unasked,
            name: name.map_or_else(|| format!("row_{}", row.number).into(), Cow::from),
            label: self.sheet.translated(row, "label", self.language),
            relevant: self.code(row, "relevant"),
            content: Content::Unknown,
            list: None,
            parent: None,
            is_other: false,
            is_never_shown: false,
            doubts: Vec::new(),
            position: 0,
        };
        let is_computed = self.has(row, "calculation") || self.has(row, "trigger");
        let has_control = !is_computed || self.has(row, "label") || self.has(row, "hint");
        match *own_type {
            Type::Begin { is_repeat } => {
                field.kind = Kind::Begin { is_repeat };
                if is_repeat {
                    field.approximate(
                        "the loop asks whether to go on, and an answer replaces that of the round before",
                    );
                }
            }
            Type::BeginLoop => {
                field.kind = Kind::Begin { is_repeat: false };
                let reason = "its rows are asked once, and not once for each choice of its list";
                field.doubts.push(Doubt::Unresolved(format!("`{}`: {reason}", field.name)));
            }
            Type::End { .. } => field.kind = Kind::End,
            _ if matches!(own_type, Type::Unasked) || !has_control => {
                field.approximate("nothing fills in this value; it is kept as text");
                field.content = self.calculation(row).unwrap_or(Content::Unknown);
            }
            Type::Note => self.show(&mut field, &Ask::new(AnswerType::ShortText), context),
            _ if context.lock == Lock::Always => {
                let ask = self.question(&mut field, own_type);
                field.list = None;
                field.approximate("it is read-only, so it is shown and takes no answer");
                self.show(&mut field, &ask, context);
            }
            _ => {
                let ask = self.question(&mut field, own_type);
                self.ask(&mut field, ask, context);
            }
        }
        if self.has(row, "bind") || self.sheet.is_ambiguous(row, "calculation") {
            field.content = Content::Unknown;
        }
        if field.is_asked() && field.label.is_none() {
            field.label = self.sheet.translated(row, "hint", self.language);
        }
        if field.kind != Kind::End {
            unmapped::in_field(self.sheet, &mut field, self.language);
        }
        field
    }

    /// The question that a type stands for.
    fn question(&self, field: &mut Field<'a>, own_type: &Type<'a>) -> Ask {
        let appearance = self.appearance(field.row);
        let doubt = match *own_type {
            Type::Acknowledge => return Ask::acknowledgement("OK", "OK"),
            Type::Plain(AnswerType::ShortText) if appearance.contains("multiline") => {
                return Ask::new(AnswerType::LongText);
            }
            Type::Integer => return Ask { is_whole: true, ..Ask::new(AnswerType::Number) },
            Type::Plain(answer) => return Ask::new(answer),
            Type::Limited(answer) => {
                field.approximate("the limits of its type are not enforced");
                return Ask::new(answer);
            }
            // With `search(…)`, the list only names the columns of a file.
            Type::Select {
                answer: answer @ (AnswerType::SelectOne | AnswerType::SelectMany),
                list,
                ..
            } if !list.starts_with("${") && !appearance.contains("search(") => {
                if let Some(found) = self.lists.get(list) {
                    field.list = Some(list);
                    return Ask { options: found.options.clone(), ..Ask::new(answer) };
                }
                Doubt::Unresolved(format!("the choices sheet has no list `{list}`"))
            }
            Type::Select { .. } | Type::OneFromFile | Type::AsText => Doubt::Approximated(
                "the standard has no such answer, so it is asked as text".into(),
            ),
            _ => Doubt::Unresolved(format!(
                "the type of `{}` is unknown, so it is asked as text",
                field.name
            )),
        };
        field.doubts.push(doubt);
        let is_one_name = matches!(
            own_type,
            Type::OneFromFile | Type::Select { answer: AnswerType::SelectOne, .. }
        );
        Ask { is_one_name, ..Ask::new(AnswerType::ShortText) }
    }

    fn ask(&self, field: &mut Field<'a>, ask: Ask, context: Context) {
        let row = field.row;
        let doubtful = if self.has(row, "calculation") {
            Some("it is asked; its calculation is kept as text")
        } else if self.has(row, "trigger") {
            Some("it is asked; nothing clears it when its trigger changes")
        } else if context.lock == Lock::Sometimes {
            Some("it is always asked, though it is sometimes read-only")
        } else if self.appearance(row).split_whitespace().any(|word| word == "label") {
            Some("it is asked, though the form shows it only as the heading of a table")
        } else if ask.answer == AnswerType::SelectMany && ask.options.has_spaces() {
            Some("a name among its choices has a space, so the form takes it for two")
        } else {
            None
        };
        match doubtful {
            Some(reason) => field.approximate(reason),
            None => field.content = Content::Answer,
        }
        if self.has(row, "default") {
            field.approximate("its default is kept as text, and not filled in");
        }
        let is_required = self.sheet.text(row, "required").and_then(fixed_truth) == Some(true);
        if !is_required && ask.answer == AnswerType::SelectOne && ask.options.all().len() == 1 {
            field.approximate(
                "the form lets its one option go unticked, and here it must be chosen",
            );
        }
        field.kind = Kind::Ask(Ask { is_optional: !is_required, ..ask });
    }

    /// A note or a read-only field. `ask` is the question that it would otherwise be.
    fn show(&self, field: &mut Field<'a>, ask: &Ask, context: Context) {
        let row = field.row;
        let default = self.code(row, "default").unwrap_or_default();
        let choice = ask.options.position(&default).map(|position| &ask.options.all()[position]);
        let is_computed = self.has(row, "calculation") || self.has(row, "trigger");
        if is_computed || context.is_filled_by_app || !is_literal(&default) {
            field.approximate("nothing fills in the value that it shows");
            field.content = self.calculation(row).unwrap_or(Content::Unknown);
        } else {
            field.content = fixed_content(ask, default.clone());
        }
        // Instructions are always shown, so only a question can be shown sometimes.
        if context.is_conditional {
            let value = one_line(&default);
            field.kind = Kind::Ask(match (&field.content, choice) {
                (Content::Text(_), Some(choice)) => {
                    Ask::acknowledgement(&choice.value, &choice.label)
                }
                (Content::Text(_) | Content::Number(_), _) if !value.is_empty() => {
                    Ask::acknowledgement(&value, &value)
                }
                _ => Ask::acknowledgement("OK", "OK"),
            });
        }
        let may_be_required =
            self.sheet.text(row, "required").is_some_and(|text| fixed_truth(text) != Some(false));
        if may_be_required && default.is_empty() && !is_computed {
            field.approximate("it is required and takes no answer, so it stops only the form");
        }
    }

    /// With a trigger, a calculation runs only when that changes, and so may be out of date.
    fn calculation(&self, row: &'a Row) -> Option<Content<'a>> {
        if self.has(row, "trigger") {
            return None;
        }
        let is_whole = self.sheet.text(row, "type")?.to_lowercase().contains("int");
        Some(Content::Calculation { expression: self.code(row, "calculation")?, is_whole })
    }
}

/// What a field holds that only its default has filled.
fn fixed_content<'a>(ask: &Ask, default: Cow<'a, str>) -> Content<'a> {
    let is_option = |value: &str| ask.options.position(value).is_some();
    match ask.answer {
        _ if default.is_empty() => Content::Text(default),
        AnswerType::Number => number(&default).map_or(Content::Unknown, Content::Number),
        AnswerType::SelectOne if is_option(&default) => Content::Text(default),
        AnswerType::SelectMany if default.split(' ').all(is_option) => Content::Text(default),
        AnswerType::ShortText | AnswerType::LongText => Content::Text(default),
        _ => Content::Unknown,
    }
}

fn other_of<'a>(select: &Field<'a>) -> Field<'a> {
    Field {
        kind: Kind::Ask(Ask { is_optional: true, ..Ask::new(AnswerType::ShortText) }),
        name: format!("{}_other", select.name).into(),
        label: None,
        relevant: None,
        content: Content::Answer,
        list: None,
        is_other: true,
        doubts: Vec::new(),
        position: select.position + 1,
        ..*select
    }
}
