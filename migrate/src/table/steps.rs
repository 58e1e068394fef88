//! A workflow's rows as the items of a procedure.

use std::collections::HashSet;

use super::answer::Answer;
use super::columns::Columns;
use super::details::{self, Details};
use super::entries::Entry;
use super::header::Frame;
use super::routes::{self, Exits};
use super::{Role, doubts, inputs, passages, prose};
use crate::capture::OPEN_REFUSAL;
use crate::flow;
use crate::ledger::{Doubt, Ledger};
use crate::markdown_text::{escaped, one_line};
use crate::procedure::{Ask, Heading, Item, Name, Passage, Target};

pub(super) struct Plan<'a> {
    frame: &'a Frame<'a>,
    columns: &'a Columns,
    entries: &'a [Entry<'a>],
    answers: Vec<Answer>,
    exits: Vec<Exits>,
    details: Vec<Details>,
    keep_steps_apart: bool,
}

impl<'a> Plan<'a> {
    pub(super) fn new(
        frame: &'a Frame<'a>,
        columns: &'a Columns,
        entries: &'a [Entry<'a>],
        keep_steps_apart: bool,
    ) -> Self {
        let mut answers = Vec::new();
        for entry in entries {
            let branches = routes::branches(entry, columns);
            answers.push(Answer::of(frame.sheet, entry.row, columns, entry.text, branches));
        }
        let exits = routes::exits(entries, &answers, columns, keep_steps_apart);
        let mut details = Vec::new();
        for (index, answer) in answers.iter().enumerate() {
            details.push(Details::of(frame, columns, &entries[index..], answer));
        }
        Self { frame, columns, entries, answers, exits, details, keep_steps_apart }
    }

    /// One for each row that is a task or a question, after those that its text asks for.
    pub(super) fn items(mut self, procedure: usize, ledger: &mut Ledger) -> Vec<Item> {
        // The row where branches meet belongs to their step.
        let mut meeting_points = HashSet::new();
        for (index, exits) in self.exits.iter().enumerate() {
            meeting_points.extend(exits.targets().filter(|&target| target > index + 1));
        }
        let (mut items, since) = (Vec::new(), ledger.entries.len());
        for index in 0..self.entries.len() {
            ledger.enter(procedure, Some(index));
            let mut item = self.question(index).of(index);
            if self.keep_steps_apart || !meeting_points.contains(&index) {
                item.heading = self.heading(index);
            }
            item.passages = self.describe(index, ledger);
            items.push(item);
        }
        let places: Vec<_> = items.iter().map(|item| item.place.clone()).collect();
        let passages = passages::of(self.entries, &places, &self.exits, self.columns);
        let details = std::mem::take(&mut self.details);
        let (mut items, starts) = details::added_to(items, details);
        ledger.renumber(since, &starts);
        flow::route(&mut items, &passages, self.keep_steps_apart, ledger, since);
        items
    }

    /// A step starts at each section, or at each task outside one.
    fn heading(&self, index: usize) -> Option<Heading> {
        let entry = &self.entries[index];
        match entry.section {
            None if self.columns.rows_are_steps => Some(Heading::new(prose::title(entry.text))),
            _ if !self.opens_section(index) => None,
            Some(section) => Some(Heading::new(prose::title(section))),
            None => {
                let shared_title = Some("Checklist");
                Some(Heading { shared_title, ..Heading::new(prose::title(entry.text)) })
            }
        }
    }

    fn opens_section(&self, index: usize) -> bool {
        // Punctuation counts: `C++` is not `C`.
        let words = |name: &str| name.split_whitespace().map(str::to_lowercase).collect::<Vec<_>>();
        let section = |index: usize| self.entries[index].section.map(words);
        index == 0 || self.entries[index].opens_section || section(index) != section(index - 1)
    }

    fn question(&self, index: usize) -> Item {
        let (entry, answer, exits) =
            (&self.entries[index], &self.answers[index], &self.exits[index]);
        let mut item = Item::at(self.frame.sheet.place(entry.row));
        if exits.is_reached {
            let ask = Ask::new(answer.kind, one_line(entry.text));
            let ask = self.details[index].gauge.clone().describe(ask);
            let name = Name::Words(entry.text.into());
            item.ask = Some(Ask { name, options: answer.options.clone(), ..ask });
        }
        let target = |row: usize| {
            if self.keep_steps_apart && row > index + 1 {
                Target::Ahead(row)
            } else {
                Target::Item(row)
            }
        };
        let rest = exits.rest.or(exits.branch.map(|(_, no)| no)).unwrap_or(index + 1);
        if let (Some((yes, no)), Some((if_yes, if_no))) = (answer.yes_and_no(), exits.branch) {
            for (value, row) in [(yes, if_yes), (no, if_no)] {
                if row != rest {
                    item = item.when(value, target(row));
                }
            }
        }
        item.then = target(rest);
        item
    }

    /// Whatever a row says beyond its question. It also accounts for the row.
    fn describe(&self, index: usize, ledger: &mut Ledger) -> Vec<Passage> {
        let (entry, answer, exits) =
            (&self.entries[index], &self.answers[index], &self.exits[index]);
        let mut passages = Vec::new();
        if let Some(section) = entry.section
            && self.opens_section(index)
        {
            passages.push(Passage::Section(section.into()));
        }
        for aside in &entry.before {
            passages.push(Passage::Markdown(aside.describe(self.frame, self.columns, ledger)));
        }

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
        let mut own = vec![prose::details(self.frame.header, entry.row, cells)];
        let inputs = inputs::describe(self.frame, self.columns, entry.row, answer);
        own.extend((!inputs.markdown.is_empty()).then_some(inputs.markdown));
        own.extend(self.account(index, inputs.doubt, ledger));
        own.extend(
            entry.after.iter().map(|aside| aside.describe(self.frame, self.columns, ledger)),
        );

        // A title is one line, so the layout of a longer text is kept here.
        let is_whole = exits.is_reached && !entry.text.contains('\n');
        if !is_whole || own.iter().any(|block| !block.is_empty()) {
            passages.push(Passage::Label(prose::title(entry.text)));
        }
        if !is_whole && prose::title(entry.text) != entry.text {
            passages.push(Passage::Markdown(escaped(entry.text)));
        }
        passages.extend(own.into_iter().map(Passage::Markdown));
        passages
    }

    /// Enters the row in the ledger, and returns its marker if it needs one.
    fn account(
        &self,
        index: usize,
        of_inputs: Option<Doubt>,
        ledger: &mut Ledger,
    ) -> Option<String> {
        let (entry, exits) = (&self.entries[index], &self.exits[index]);
        let mut doubts = doubts::of_entry(self.frame, self.columns, entry.row);
        for reason in self.answers[index].doubt.iter().chain(&exits.doubts) {
            doubts.push(Doubt::Unresolved(reason.clone()));
        }
        if !exits.is_reached {
            doubts.push(Doubt::Unresolved("no route leads to this row, so it is not asked".into()));
        }
        if exits.has_prose {
            let reason = "what to do before following its route is kept as text";
            doubts.push(Doubt::Approximated(reason.into()));
        }
        if self.details[index].has_open_approval {
            doubts.push(Doubt::Unresolved(OPEN_REFUSAL.into()));
        }
        doubts.extend(of_inputs);
        ledger.judge(self.frame.sheet.place(entry.row), entry.text, &doubts)
    }
}
