//! Cuts a workflow's rows into steps, and writes each.

use std::ops::Range;

use cuddler::builder::{QuestionBuilder, StepBuilder};
use cuddler::{Id, Next, Question, Step};

use super::answer::Answer;
use super::columns::Columns;
use super::entries::{Aside, Entry};
use super::header::Frame;
use super::routes::{self, Exits};
use super::{Role, prose};
use crate::ids::Ids;
use crate::ledger::Ledger;
use crate::markdown_text::{escaped, one_line};

pub(super) struct Plan<'a> {
    frame: &'a Frame<'a>,
    columns: &'a Columns,
    entries: &'a [Entry<'a>],
    answers: Vec<Answer>,
    exits: Vec<Exits>,
}

impl<'a> Plan<'a> {
    pub(super) fn new(
        frame: &'a Frame<'a>,
        columns: &'a Columns,
        entries: &'a [Entry<'a>],
    ) -> Self {
        let answer = |entry: &Entry<'_>| {
            Answer::of(
                frame.sheet,
                entry.row,
                columns,
                entry.text,
                routes::branches(entry, columns),
            )
        };
        let answers: Vec<Answer> = entries.iter().map(answer).collect();
        let exits = routes::exits(entries, &answers, columns);
        Self { frame, columns, entries, answers, exits }
    }

    /// `appendix` ends the last step's instructions.
    pub(super) fn steps(
        &self,
        procedure: usize,
        appendix: &[String],
        ledger: &mut Ledger,
    ) -> Vec<StepBuilder> {
        let mut ids = Ids::default();
        let step = |rows: Range<usize>| {
            let first = &self.entries[rows.start];
            let title = match first.section {
                Some(section) => prose::title(section),
                None if self.columns.rows_are_steps || rows.len() == 1 => prose::title(first.text),
                None => "Checklist".into(),
            };
            let id = ids.claim(&title);
            ledger.enter(procedure, Some(&id));
            let mut blocks = Vec::new();
            rows.clone().for_each(|index| self.describe(index, &rows, &title, &mut blocks, ledger));
            blocks.extend(appendix.iter().filter(|_| rows.end == self.entries.len()).cloned());
            blocks.retain(|block| !block.is_empty());
            let step = Step::builder(id)
                .origin(self.frame.sheet.place(first.row))
                .title(title)
                .ask_all(self.questions(rows));
            if blocks.is_empty() { step } else { step.instructions(blocks.join("\n\n")) }
        };
        self.cuts().into_iter().map(step).collect()
    }

    /// A step starts at each section, or at each task outside one, unless a route crosses there.
    fn cuts(&self) -> Vec<Range<usize>> {
        let count = self.entries.len();
        let mut joined_to: Vec<usize> = (0..count).collect();
        for (index, exits) in self.exits.iter().enumerate() {
            for target in exits.targets().filter(|&target| target != index + 1) {
                let (from, to) = (index.min(target), index.max(target));
                joined_to[from] = joined_to[from].max(to);
            }
        }
        let (mut steps, mut start, mut reach) = (Vec::new(), 0, 0);
        for (index, joined_to) in joined_to.into_iter().enumerate() {
            reach = reach.max(joined_to);
            let is_cut = self.entries.get(index + 1).is_none_or(|next| {
                let is_task = next.section.is_none() && self.columns.rows_are_steps;
                reach <= index && (is_task || self.opens_section(index + 1))
            });
            if is_cut {
                steps.push(std::mem::replace(&mut start, index + 1)..index + 1);
            }
        }
        steps
    }

    fn opens_section(&self, index: usize) -> bool {
        // Punctuation counts: `C++` is not `C`.
        let words = |name: &str| name.split_whitespace().map(str::to_lowercase).collect::<Vec<_>>();
        let section = |index: usize| self.entries[index].section.map(words);
        index == 0 || self.entries[index].opens_section || section(index) != section(index - 1)
    }

    fn questions(&self, rows: Range<usize>) -> Vec<QuestionBuilder> {
        let mut ids = Ids::default();
        let ids: Vec<Id> =
            self.entries[rows.clone()].iter().map(|entry| ids.claim(entry.text)).collect();
        let question = |index: usize| {
            let lead =
                |target: usize| match target.checked_sub(rows.start).and_then(|at| ids.get(at)) {
                    _ if target == index + 1 => Next::Continue,
                    Some(id) => Next::Goto(id.clone()),
                    None => Next::Complete,
                };
            let (entry, answer, exits) =
                (&self.entries[index], &self.answers[index], &self.exits[index]);
            let question = Question::of_type(
                answer.kind,
                ids[index - rows.start].clone(),
                one_line(entry.text),
            )
            .origin(self.frame.sheet.place(entry.row))
            .options(answer.options.iter().cloned());
            let branch = answer.yes_and_no().zip(exits.branch);
            let rest = exits.rest.or(exits.branch.map(|(_, no)| no)).unwrap_or(index + 1);
            branch
                .into_iter()
                .flat_map(|((yes, no), (if_yes, if_no))| [(yes, if_yes), (no, if_no)])
                .filter(|(_, target)| *target != rest)
                .fold(question, |question, (value, target)| question.when(value, lead(target)))
                .otherwise(lead(rest))
        };
        rows.clone().filter(|&index| self.exits[index].is_reached).map(question).collect()
    }

    /// Adds to the instructions whatever a row says beyond its question, and accounts for it.
    fn describe(
        &self,
        index: usize,
        rows: &Range<usize>,
        step_title: &str,
        blocks: &mut Vec<String>,
        ledger: &mut Ledger,
    ) {
        let (entry, answer, exits) =
            (&self.entries[index], &self.answers[index], &self.exits[index]);
        let section = entry.section.filter(|text| self.opens_section(index) && *text != step_title);
        blocks.extend(section.map(|section| format!("## {}", escaped(&one_line(section)))));
        entry.before.iter().for_each(|aside| blocks.push(self.aside(aside, ledger)));

        let is_kept = |column| match self.columns.role_of(column) {
            Some(Role::Workflow | Role::Section) => false,
            // A remark such as the unit in `Number (kg)` is no part of the type.
            Some(Role::Type) => {
                let has_remark = entry.row.text(column).is_some_and(|text| text.contains('('));
                has_remark || answer.doubt.is_some() || !exits.is_reached
            }
            Some(Role::Options) => answer.leaves_text || !exits.is_reached,
            _ => column != self.columns.item,
        };
        let cells = entry.row.cells.iter().filter(|cell| is_kept(cell.column));
        let mut own = vec![prose::details(self.frame, entry.row, cells)];
        let place = || self.frame.sheet.place(entry.row);
        let unreached = (!exits.is_reached)
            .then(|| "no route leads to this row, so it is not asked".to_owned());
        let doubts: Vec<&str> = answer
            .doubt
            .iter()
            .chain(&exits.doubts)
            .chain(&unreached)
            .map(String::as_str)
            .collect();
        let last_header = self.frame.header.and_then(|header| header.cells.last());
        let overflows = last_header
            .zip(entry.row.cells.last())
            .is_some_and(|(header, cell)| cell.column > header.column);
        if !doubts.is_empty() {
            own.push(ledger.unresolved(place(), entry.text, doubts.join("; also, ")));
        } else if exits.has_prose {
            ledger.approximated(
                place(),
                entry.text,
                "what to do before following its route is kept as text",
            );
        } else if overflows && self.frame.sheet.name.is_none() {
            ledger.approximated(
                place(),
                entry.text,
                "it has more cells than there are headers; look for a separator that needs quotes",
            );
        } else {
            ledger.mapped(place(), entry.text);
        }
        own.extend(entry.after.iter().map(|aside| self.aside(aside, ledger)));

        // A title is one line, so the layout of a longer text is kept here.
        let is_whole = exits.is_reached && !entry.text.contains('\n');
        if rows.len() > 1 && (!is_whole || own.iter().any(|block| !block.is_empty())) {
            blocks.push(format!("### {}", escaped(&prose::title(entry.text))));
        }
        if !is_whole && prose::title(entry.text) != entry.text {
            blocks.push(escaped(entry.text));
        }
        blocks.append(&mut own);
    }

    fn aside(&self, aside: &Aside<'_>, ledger: &mut Ledger) -> String {
        let (Aside::Title(row) | Aside::RepeatedHeader(row) | Aside::Text(row)) = *aside;
        let (place, text) = (self.frame.sheet.place(row), prose::line(row));
        if let Aside::Text(_) = aside {
            ledger.approximated(place, &text, "it has no step or question, and is kept as text");
            let is_alone = row.cells.len() == 1 && row.cells[0].column <= self.columns.item;
            return if is_alone {
                escaped(&text)
            } else {
                prose::details(self.frame, row, row.own_cells())
            };
        }
        ledger.mapped(place, &text);
        prose::details(self.frame, row, std::iter::empty())
    }
}
