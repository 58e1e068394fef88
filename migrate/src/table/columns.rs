//! Gives each column its role, by its header and by what stands under it.

use std::collections::BTreeMap;

use super::header::{Frame, mostly_asks};
use super::names::{self, Rank};
use super::{Role, TableOptions, answer_words};
use crate::refusal::Refusal;
use crate::workbook::{Cell, Row, column_letters};

/// No procedure is wider, and each column that is considered costs a pass over a sample.
pub(super) const MOST_COLUMNS: usize = 256;

pub(super) struct Columns {
    /// The column of the rows' own text.
    pub(super) item: usize,
    pub(super) rows_are_steps: bool,
    /// Most items are merged across columns, so that merging marks no title.
    pub(super) items_are_wide: bool,
    /// The columns that people answer in.
    pub(super) answers: Vec<usize>,
    /// From headers such as `Yes | No | N/A`, or `Pass/Fail`.
    pub(super) header_options: Vec<String>,
    /// Where strange headers start beyond an empty column.
    pub(super) other_table: Option<usize>,
    roles: BTreeMap<Role, usize>,
}

/// A column without a role so far.
struct Free<'a> {
    column: usize,
    header: &'a str,
    sample: Vec<&'a str>,
}

impl Free<'_> {
    fn mostly(&self, test: impl Fn(&str) -> bool) -> bool {
        self.sample.iter().filter(|cell| test(cell)).count() * 2 > self.sample.len()
    }

    fn has_prose(&self) -> bool {
        self.mostly(|cell| !names::is_label(cell) && !answer_words::is_verdict(cell))
    }

    fn item(&self) -> Option<(Rank, Role)> {
        let is_unnamed = names::role(self.header).is_none();
        match names::item(self.header) {
            _ if !self.has_prose() => None,
            Some((rank, role)) if rank <= Rank::Step => Some((rank, role)),
            _ if is_unnamed && mostly_asks(&self.sample) => Some((Rank::Title, Role::Question)),
            item => item,
        }
    }

    fn role(&self) -> Option<Role> {
        let names_types = || self.mostly(|cell| answer_words::named_type(cell).is_some());
        match names::role(self.header) {
            _ if self.sample.is_empty() => None,
            Some(Role::Type | Role::Options) if names_types() => Some(Role::Type),
            // The type of a task, say, and not of an answer.
            Some(Role::Type)
                if self.sample.iter().all(|cell| answer_words::named_type(cell).is_none()) =>
            {
                None
            }
            Some(Role::Id) if self.mostly(answer_words::is_verdict) => None,
            None if names::key(self.header).ends_with("options") => {
                Some(if names_types() { Role::Type } else { Role::Options })
            }
            None if names::item(self.header).is_some() && self.mostly(names::is_label) => {
                Some(Role::Id)
            }
            role => role,
        }
    }
}

impl Columns {
    pub(super) fn of(frame: &Frame<'_>, options: &TableOptions) -> Result<Self, Refusal> {
        let (mut roles, mut named) = (BTreeMap::new(), Vec::new());
        for (role, name) in &options.columns {
            let column = frame.find(name)?;
            roles.insert(*role, column);
            named.push(column);
        }
        let mut free: Vec<Free<'_>> = frame
            .headers()
            .filter(|(column, _)| !named.contains(column))
            .take(MOST_COLUMNS)
            .map(|(column, header)| Free { column, header, sample: frame.sample(column) })
            .collect();

        let (item, role) = match (roles.remove(&Role::Question), roles.remove(&Role::Step)) {
            (Some(question), step) => {
                roles.extend(step.map(|step| (Role::Section, step)));
                (question, Role::Question)
            }
            (None, Some(step)) => (step, Role::Step),
            (None, None) => item_column(frame, &free)?,
        };
        free.retain(|each| each.column != item);
        // In `Step | Action` and `Task | Question`, the first is what the rows belong to.
        let parent = free.iter().find(|each| {
            let is_step = matches!(
                each.item(),
                Some((Rank::Step | Rank::Task | Rank::Qualified, Role::Step))
            );
            is_step && each.column < item
        });
        if let Some(parent) = parent {
            roles.entry(Role::Section).or_insert(parent.column);
        }
        assign(frame, &free, &mut roles)?;
        if let Some(left) =
            item.checked_sub(1).filter(|left| frame.headers().all(|each| each.0 != *left))
        {
            let unheaded = Free { column: left, header: "", sample: frame.sample(left) };
            if unheaded.mostly(names::is_label) {
                roles.entry(Role::Id).or_insert(left);
            }
        }
        roles.remove(&Role::Notes);
        free.retain(|each| roles.values().all(|column| *column != each.column));
        let answers = free.iter().filter(|each| names::is_for_answers(each.header));
        Ok(Self {
            item,
            rows_are_steps: role == Role::Step && !mostly_asks(&frame.sample(item)),
            items_are_wide: frame
                .body
                .iter()
                .filter(|row| row.cell(item).is_some_and(|cell| cell.is_wide()))
                .count()
                * 2
                > frame.body.len(),
            answers: answers.map(|each| each.column).collect(),
            header_options: answer_words::options_in_headers(free.iter().map(|each| each.header)),
            other_table: other_table(frame, item),
            roles,
        })
    }

    pub(super) fn get(&self, role: Role) -> Option<usize> {
        self.roles.get(&role).copied()
    }

    pub(super) fn text<'a>(&self, row: &'a Row, role: Role) -> Option<&'a str> {
        let is_route = |role| matches!(role, Some(Role::IfYes | Role::IfNo | Role::Next));
        let column = self.get(role)?;
        let cell = row.covering(column)?;
        // A route that is merged across "If yes" and "If no" holds for both.
        let is_shared = || is_route(Some(role)) && is_route(self.role_of(cell.column));
        (cell.column == column || is_shared()).then_some(&cell.text)
    }

    pub(super) fn role_of(&self, column: usize) -> Option<Role> {
        self.roles.iter().find(|(_, each)| **each == column).map(|(role, _)| *role)
    }
}

fn other_table(frame: &Frame<'_>, item: usize) -> Option<usize> {
    let headers = &frame.header?.cells;
    let is_apart = |pair: &[Cell]| {
        pair[0].column >= item && pair[1].column > pair[0].last_column.saturating_add(1)
    };
    let beyond = &headers[headers.windows(2).position(is_apart)? + 1..];
    let is_strange =
        beyond.len() > 1 && !beyond.iter().any(|cell| names::role(&cell.text).is_some());
    (is_strange && frame.sample(beyond[0].column - 1).is_empty()).then_some(beyond[0].column)
}

fn assign(
    frame: &Frame<'_>,
    free: &[Free<'_>],
    roles: &mut BTreeMap<Role, usize>,
) -> Result<(), Refusal> {
    let settled = roles.clone();
    for each in free.iter().filter(|each| settled.values().all(|column| *column != each.column)) {
        let Some(role) = each.role().filter(|role| !settled.contains_key(role)) else { continue };
        let first = *roles.entry(role).or_insert(each.column);
        // A second grouping or key loses nothing by being kept as text.
        if first != each.column && !matches!(role, Role::Section | Role::Id | Role::Notes) {
            return Err(tie(frame, role, first, each.column));
        }
    }
    Ok(())
}

fn item_column(frame: &Frame<'_>, free: &[Free<'_>]) -> Result<(usize, Role), Refusal> {
    let mut candidates: Vec<_> =
        free.iter().filter_map(|each| Some((each.item()?, each))).collect();
    // A column that is mostly empty, such as "Action" for what went wrong, is not the list itself.
    let fullest = candidates.iter().map(|(_, each)| each.sample.len()).max().unwrap_or(0);
    let is_sure = |rank| rank == Rank::Question;
    candidates.retain(|((rank, _), each)| is_sure(*rank) || each.sample.len() * 2 > fullest);
    candidates.sort_by_key(|((rank, _), _)| *rank);
    let is_empty = |each: &&Free<'_>| each.sample.is_empty() && names::item(each.header).is_some();
    match &candidates[..] {
        [((rank, role), one), ((next, _), other), ..] if rank == next => {
            Err(tie(frame, *role, one.column, other.column))
        }
        [((_, role), best), ..] => Ok((best.column, *role)),
        [] if frame.body.is_empty() => Err(frame.refuse(
            "there are no rows under the headers",
            "add a row for each step; if this row is one, pass `--header-row 0 --column step=A`",
        )),
        [] if let Some(empty) = free.iter().find(is_empty) => Err(frame.refuse(
            format!("the column {:?} is empty", frame.label(empty.column)),
            "fill it in, or name the column that holds the steps with `--column step=HEADER`",
        )),
        [] => Err(frame.refuse(
            format!("no column is known to hold the steps or questions; {}", frame.describe()),
            "name it with `--column step=HEADER` or `--column question=HEADER`; if those are not \
             the headers, give `--header-row`, which is 0 if there are none",
        )),
    }
}

fn tie(frame: &Frame<'_>, role: Role, one: usize, other: usize) -> Refusal {
    let (first, second) = (frame.label(one), frame.label(other));
    let name =
        if names::key(&first) == names::key(&second) { column_letters(one) } else { first.clone() };
    frame.refuse(
        format!("{first:?} and {second:?} could both be the {role} column"),
        format!("say which, such as `--column \"{role}={name}\"`"),
    )
}
