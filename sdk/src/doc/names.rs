//! How one part of a workflow's page speaks of another: numbers, links and conditions.

use std::collections::HashMap;

use cuddler_rules::flow::Place;
use cuddler_rules::flow::logic::Logic;

use super::line::Line;
use super::{Format, text};
use crate::words::outline::{Outline, Row};
use crate::words::{self, Formula, Piece, Test};
use crate::{Id, Workflow};

/// A title is cut to this where it only names its question.
const MOST_LETTERS: usize = 80;
/// Among more questions than this, a reader of a printed page needs the number to find one.
const MOST_WITHOUT_NUMBERS: usize = 30;
/// A gate on a gate on a gate is only pointed to.
const DEEPEST: usize = 2;

pub(super) struct Names<'a> {
    pub(super) workflow: &'a Workflow,
    pub(super) outlines: &'a [Outline<'a>],
    pub(super) format: Format,
    places: HashMap<(&'a Id, &'a Id), Place>,
    /// For each step and row: `2.3` for a question, and `2.A` for a check.
    numbers: Vec<Vec<String>>,
    /// How many questions have each title.
    titles: HashMap<&'a str, usize>,
    is_long: bool,
}

impl<'a> Names<'a> {
    pub(super) fn new(workflow: &'a Workflow, outlines: &'a [Outline<'a>], format: Format) -> Self {
        let (mut places, mut numbers, mut titles) = (HashMap::new(), Vec::new(), HashMap::new());
        for (index, (step, outline)) in workflow.steps().iter().zip(outlines).enumerate() {
            for (node, question) in step.questions().iter().enumerate() {
                places.insert((step.id(), question.id()), Place { step: index, question: node });
            }
            let (mut own, mut questions) = (Vec::new(), 0);
            for (position, row) in outline.rows.iter().enumerate() {
                own.push(match row {
                    Row::Question(entry) => {
                        *titles.entry(entry.title.as_str()).or_default() += 1;
                        questions += 1;
                        format!("{}.{questions}", index + 1)
                    }
                    Row::Check(_) => format!("{}.{}", index + 1, letters(position - questions)),
                });
            }
            numbers.push(own);
        }
        let is_long = titles.values().sum::<usize>() > MOST_WITHOUT_NUMBERS;
        Self { workflow, outlines, format, places, numbers, titles, is_long }
    }

    pub(super) fn line(&self) -> Line {
        Line::new(self.format)
    }

    pub(super) fn number(&self, step: usize, row: usize) -> &str {
        &self.numbers[step][row]
    }

    /// No id has a dot, so this is no step's anchor.
    pub(super) fn anchor(&self, step: usize, row: usize) -> String {
        let number = self.number(step, row).split_once('.').unwrap_or_default().1;
        format!("{}.{number}", self.workflow.steps()[step].id())
    }

    /// A link such as "step 2, Approve".
    pub(super) fn step(&self, index: usize) -> Line {
        let step = &self.workflow.steps()[index];
        self.line().link(&format!("#{}", step.id()), |line| {
            line.words(&format!("step {}, ", index + 1)).verbatim(&short(step.title()))
        })
    }

    /// A link such as "2.3 What happened?", or words for the end of the step.
    pub(super) fn row(&self, step: usize, row: usize) -> Line {
        let Some(found) = self.outlines[step].rows.get(row) else {
            return self.line().words("the end of the step");
        };
        let number = self.number(step, row);
        self.line().link(&format!("#{}", self.anchor(step, row)), |line| match found {
            Row::Question(entry) => line.words(number).words(" ").quote(&short(&entry.title)),
            Row::Check(_) => line.words("branch ").words(number),
        })
    }

    /// A link to a question inside a sentence. Its answer may have been given to any copy.
    pub(super) fn question(&self, place: Place) -> Line {
        self.subject(place, 0)
    }

    /// Such as "*What happened?* includes *Theft*", with a link to each question.
    pub(super) fn condition(&self, formula: &Formula<'a>) -> Line {
        self.nested_condition(formula, 0)
    }

    fn nested_condition(&self, formula: &Formula<'a>, depth: usize) -> Line {
        let mut line = self.line();
        for piece in words::phrase(self.workflow, formula) {
            line = match piece {
                Piece::Words(words) => line.words(words),
                Piece::Question { step, question } => {
                    line.then(&self.subject(self.places[&(step.id(), question.id())], depth))
                }
                Piece::Value { shown, .. } => {
                    match shown.strip_prefix('“').and_then(|rest| rest.strip_suffix('”')) {
                        Some(label) => line.quote(&text::cut(&text::label(label), 200)),
                        None => line.text(&shown),
                    }
                }
            };
        }
        line
    }

    fn subject(&self, Place { step: index, question: node }: Place, depth: usize) -> Line {
        let (step, outline) = (&self.workflow.steps()[index], &self.outlines[index]);
        if let Some(test) = Test::of_gate(step, index, node) {
            let line = self.line().words("the outcome of a check in ").then(&self.step(index));
            if depth == DEEPEST {
                return line;
            }
            let inner = self.nested_condition(&Logic::test(test), depth + 1);
            return line.words(" (whether ").then(&inner).words(")");
        }
        let Some(row) = outline.row_of(node) else { return self.step(index) };
        let Row::Question(entry) = &outline.rows[row] else { return self.row(index, row) };
        let target = format!("#{}", self.anchor(index, row));
        let line = self.line().link(&target, |line| line.quote(&short(&entry.title)));
        if !self.is_long && self.titles[entry.title.as_str()] == 1 {
            return line;
        }
        let mut rows = Vec::from_iter(step.flow.copies(node).filter_map(|it| outline.row_of(it)));
        rows.sort_unstable();
        rows.dedup();
        line.words(&match rows[..] {
            [one, other] => {
                format!(" ({} or {})", self.number(index, one), self.number(index, other))
            }
            [_, _, _, ..] => format!(" ({} or wherever else it is asked)", self.number(index, row)),
            _ => format!(" ({})", self.number(index, row)),
        })
    }
}

fn short(title: &str) -> String {
    text::cut(&text::label(title), MOST_LETTERS)
}

/// A, B, … Z, AA, AB and so on, from 0.
fn letters(index: usize) -> String {
    let last = char::from(b'A' + (index % 26) as u8);
    if index < 26 { last.into() } else { format!("{}{last}", letters(index / 26 - 1)) }
}
