//! Turns "if yes", "if no" and "next" cells into a graph over a workflow's rows.

use std::collections::HashMap;

use cuddler_rules::flow::Graph;

use super::answer::Answer;
use super::answer_words::is_blank;
use super::columns::Columns;
use super::entries::Entry;
use super::{Role, names};
use crate::flow::{self, Lead};
use crate::pattern::{Pattern, compiled};

/// Where a row leads, by index. The number of rows stands for the end.
pub(super) struct Exits {
    /// The targets of yes and of no, if it branches.
    pub(super) branch: Option<(usize, usize)>,
    /// The target of any other answer, if there can be one.
    pub(super) rest: Option<usize>,
    pub(super) doubts: Vec<String>,
    /// A cell says something to do on the way, which no route can.
    pub(super) has_prose: bool,
    /// Its "next" cell has a condition of its own, and is read as prose.
    pub(super) has_conditional_next: bool,
    pub(super) is_reached: bool,
}

impl Exits {
    pub(super) fn targets(&self) -> impl Iterator<Item = usize> + use<> {
        self.branch.into_iter().flat_map(<[usize; 2]>::from).chain(self.rest)
    }

    /// Leads to the next row wherever it led back.
    fn lead_onward(&mut self, row: usize, doubt: &str) {
        let onward = |target: usize| target.max(row + 1);
        self.branch = self.branch.map(|(yes, no)| (onward(yes), onward(no)));
        self.rest = self.rest.map(onward);
        self.doubts.push(doubt.into());
    }
}

const NOTHING: &str = "names no row";
const CONDITIONAL: &str = "has a condition of its own";

static JUMP: Pattern = Pattern::new(|| {
    let verb = r"(?:go|skip|jump|proceed|continue|return|move|loop|back)(?: back| on)? (?:to|with|at)|goto|repeat(?: from)?";
    compiled(&format!(r"(?is)^(.*?)(?:\b(?:{verb})\b:?|->|→)\s*(.+)$"))
});

pub(super) fn branches(entry: &Entry<'_>, columns: &Columns) -> bool {
    [Role::IfYes, Role::IfNo].into_iter().any(|role| cell(entry, columns, role).is_some())
}

fn cell<'a>(entry: &Entry<'a>, columns: &Columns, role: Role) -> Option<&'a str> {
    columns.text(entry.row, role).filter(|text| !is_blank(text))
}

pub(super) fn exits(
    entries: &[Entry<'_>],
    answers: &[Answer],
    columns: &Columns,
    keep_steps_apart: bool,
) -> Vec<Exits> {
    let has_routes =
        [Role::IfYes, Role::IfNo, Role::Next].iter().any(|role| columns.get(*role).is_some());
    let targets = Targets::of(if has_routes { entries } else { &[] }, columns);
    let read = |(index, (entry, answer)): (usize, (&Entry<'_>, &Answer))| {
        let (mut doubts, mut has_prose) = (Vec::new(), false);
        let has_conditional_next = cell(entry, columns, Role::Next).is_some_and(|text| {
            targets.resolve(text, index) == Err(CONDITIONAL) && flow::has_jump(text)
        });
        let mut follow = |role, case: &str| {
            let text = cell(entry, columns, role)
                .filter(|_| role != Role::Next || !has_conditional_next)?;
            let found = targets.resolve(text, index).inspect_err(|fault| {
                doubts.push(format!("{case} {text:?}, which {fault}; say where it leads"));
            });
            let (target, prose) = found.unwrap_or((index + 1, false));
            has_prose |= prose;
            Some(target)
        };
        let next = follow(Role::Next, "next is").unwrap_or(index + 1);
        let yes = follow(Role::IfYes, "a yes leads to").unwrap_or(next);
        let no = follow(Role::IfNo, "a no leads to").unwrap_or(next);
        let mut branch = (yes != next || no != next).then_some((yes, no));
        if answer.yes_and_no().is_none() && branch.take().is_some() {
            doubts.push("it branches on yes or no, which are not its answers".into());
        }
        let rest = (branch.is_none() || answer.options.len() > 2).then_some(next);
        Exits { branch, rest, doubts, has_prose, has_conditional_next, is_reached: false }
    };
    let mut exits: Vec<Exits> = entries.iter().zip(answers).enumerate().map(read).collect();
    if keep_steps_apart {
        open_loops_through_steps(&mut exits, entries, columns);
    }
    open_endless_loops(&mut exits);
    let reached = graph(&exits).reachable(0);
    for (each, is_reached) in exits.iter_mut().zip(reached) {
        each.is_reached = is_reached;
    }
    exits
}

fn graph(exits: &[Exits]) -> Graph {
    Graph::new(exits.len() + 1, |row| exits.get(row).into_iter().flat_map(Exits::targets))
}

fn open_endless_loops(exits: &mut [Exits]) {
    let can_end = graph(exits).reversed().reachable(exits.len());
    for (index, each) in exits.iter_mut().enumerate() {
        if !can_end[index] && each.targets().any(|target| target <= index) {
            each.lead_onward(
                index,
                "it leads back into a loop with no way out; say when that ends",
            );
        }
    }
}

fn open_loops_through_steps(exits: &mut [Exits], entries: &[Entry<'_>], columns: &Columns) {
    for (index, each) in exits.iter_mut().enumerate() {
        let section = entries[index].section;
        let is_own_step = columns.rows_are_steps && section.is_none();
        if each.targets().any(|row| row < index && (is_own_step || entries[row].section != section))
        {
            let doubt = "it leads back, which is no route since the steps are kept apart; merge them, or say what to do instead";
            each.lead_onward(index, doubt);
        }
    }
}

#[derive(PartialEq, Eq, Hash)]
enum Name {
    Id(String),
    Text(String),
    Section(String),
}

/// What a route can call each row. A name of several rows has no index.
struct Targets {
    names: HashMap<Name, Option<usize>>,
    end: usize,
}

impl Targets {
    fn of(entries: &[Entry<'_>], columns: &Columns) -> Self {
        let (mut names, mut section) = (HashMap::new(), None);
        for (index, entry) in entries.iter().enumerate() {
            let typed = entry.text.split_once(' ').filter(|(first, _)| first.ends_with(['.', ')']));
            let id = match columns.get(Role::Id) {
                Some(column) => {
                    entry.row.cell(column).filter(|id| !id.is_continued).map(|id| id_key(&id.text))
                }
                None => typed.and_then(|(number, _)| names::number(number)),
            };
            let opened = entry.section.filter(|_| section != entry.section);
            section = entry.section;
            let all = [
                id.map(Name::Id),
                Some(Name::Text(names::key(entry.text))),
                opened.map(|title| Name::Section(names::key(title))),
            ];
            for name in all.into_iter().flatten() {
                names.entry(name).and_modify(|known| *known = None).or_insert(Some(index));
            }
        }
        Self { names, end: entries.len() }
    }

    /// The target, and whether the cell says more than that.
    fn resolve(&self, text: &str, from: usize) -> Result<(usize, bool), &'static str> {
        if let Some(target) = self.find(text, from) {
            return Ok((target?, false));
        }
        let named = self.named_after_verb(text, from);
        if named.is_ok() {
            return named;
        }
        let target = match flow::lead(text) {
            Some(Lead::End) => self.end,
            Some(Lead::Number(number)) => self.find(&number, from).ok_or(NOTHING)??,
            Some(Lead::Relative(offset)) => {
                from.checked_add_signed(offset).ok_or(NOTHING)?.min(self.end)
            }
            None if names::words(text)
                .iter()
                .any(|word| names::is_among(word, "if unless until")) =>
            {
                return Err(CONDITIONAL);
            }
            None => return named,
        };
        Ok((target, names::words(text).iter().any(|word| names::is_among(word, "and then"))))
    }

    fn named_after_verb(&self, text: &str, from: usize) -> Result<(usize, bool), &'static str> {
        let (_, [before, name]) = JUMP.captures(text).ok_or(NOTHING)?.extract();
        let before = names::words(before);
        if before
            .iter()
            .any(|word| names::is_among(word, "if unless or when until not never t otherwise else"))
        {
            return Err(CONDITIONAL);
        }
        Ok((self.find(name, from).ok_or(NOTHING)??, !before.is_empty()))
    }

    fn find(&self, text: &str, from: usize) -> Option<Result<usize, &'static str>> {
        let key = names::key(text);
        let bare = text.trim().split_once(' ').filter(|(noun, _)| names::item(noun).is_some());
        let ids =
            [Some(text), bare.map(|(_, id)| id)].into_iter().flatten().map(id_key).map(Name::Id);
        let mut known = ids.chain([Name::Text(key.clone()), Name::Section(key.clone())]);
        if let Some(index) = known.find_map(|name| self.names.get(&name)) {
            return Some(index.ok_or("names several rows"));
        }
        let keywords = [
            (
                self.end,
                "end theend stop done finish finished complete exit endprocess endofprocess",
            ),
            (from + 1, "next continue proceed nextstep nextquestion thenextstep goon"),
        ];
        keywords
            .into_iter()
            .find(|(_, list)| names::is_among(&key, list))
            .map(|(target, _)| Ok(target))
    }
}

/// Keeps the dots, since `1.1` is not `11`.
fn id_key(text: &str) -> String {
    names::number(text).unwrap_or_else(|| names::words(text).join("."))
}
