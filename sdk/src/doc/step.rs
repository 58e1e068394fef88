//! The section of one step: its conditions, its instructions, and the flow of its questions.

use super::card::{Card, Kind, Strip};
use super::line::Line;
use super::names::Names;
use super::writer::Writer;
use super::{diagram, mermaid, overview, question};
use crate::words::outline::{Check, Row};

/// Longer instructions would bury the questions, so they come after them.
const MOST_LEADING_LINES: usize = 120;
/// Longer ones would bury the next step too.
const MOST_UNFOLDED_LINES: usize = 500;

pub(super) fn write(names: &Names<'_>, index: usize) -> String {
    let (mut w, step) = (Writer::new(names.format), &names.workflow.steps()[index]);
    w.frame("<section>");
    let number = format!("Step {}:", index + 1);
    let title = w.line().styled("number", |line| line.words(&number)).words(" ").text(step.title());
    w.heading(2, step.id().as_str(), &title);
    if step.manifest_title() != step.title() {
        w.paragraph("meta", &w.line().words("Also called: ").text(step.manifest_title()));
    }
    if let Some(line) = overview::assignment(w.line(), step) {
        w.paragraph("assignment", &line);
    }
    if let Some(line) = overview::only_if(names, index) {
        w.paragraph("condition", &line.words(" Otherwise this step is skipped."));
    }

    let instructions = step.assignment().rest.unwrap_or_default();
    let lines = instructions.lines().count();
    let leading = if lines <= MOST_LEADING_LINES { instructions } else { "" };
    let other_summary = step.manifest_summary().filter(|&other| Some(other) != step.summary());
    for summary in step.summary().into_iter().chain(other_summary) {
        if !leading.lines().any(|line| line == summary) {
            w.prose(summary, step.title());
        }
    }
    w.prose(leading, step.title());
    let anchor = format!("{}.instructions", step.id());
    if lines > MOST_LEADING_LINES {
        let line = w.line().words("This step's ");
        let line = line.link(&format!("#{anchor}"), |line| line.words("instructions"));
        w.paragraph("note", &line.words(" are long, and follow its questions."));
    }
    if step.script().is_some() {
        w.paragraph("note", &w.line().words("This step has a PowerShell script."));
    }

    flow(&mut w, &cards(names, index));
    if let Some(line) = overview::stop_if(names, index) {
        w.paragraph("ending", &line.words(" No later step is then done."));
    }
    if lines > MOST_LEADING_LINES {
        w.heading(3, &anchor, &w.line().words("Instructions"));
        if lines > MOST_UNFOLDED_LINES {
            w.folded(&format!("All {lines} lines"), |w| w.prose(instructions, step.title()));
        } else {
            w.prose(instructions, step.title());
        }
    }
    w.frame("</section>");
    w.out
}

/// A card for each row. The start and the end have one only if some way needs it.
fn cards(names: &Names<'_>, step: usize) -> Vec<Card> {
    let outline = &names.outlines[step];
    let mut cards = Vec::new();
    for (row, content) in outline.rows.iter().enumerate() {
        let at = At { names, step, row };
        cards.push(match content {
            Row::Question(entry) => question::card(at, entry),
            Row::Check(check) => branch(at, check),
        });
    }
    let end = Some(cards.len());
    if cards.iter().any(|card| card.guards.iter().chain(&card.ways).any(|it| it.exit == end)) {
        cards.push(Card::terminal("End of step"));
    } else if let Some(last) = cards.last_mut() {
        last.goes_on = false;
    }
    if outline.entry > 0 {
        let line = names.line().words("Begin at ").then(&names.row(step, outline.entry));
        let ways = vec![Strip { line, label: String::new(), exit: Some(outline.entry) }];
        cards.insert(0, Card { ways, ..Card::terminal("Start") });
        for card in &mut cards {
            for strip in card.guards.iter_mut().chain(&mut card.ways) {
                strip.exit = strip.exit.map(|exit| exit + 1);
            }
        }
    }
    cards
}

fn flow(w: &mut Writer, cards: &[Card]) {
    if w.is_html() {
        return w.block(&diagram::draw(cards));
    }
    for part in mermaid::draw(cards, true) {
        w.block(&part);
    }
    for card in cards {
        let lines = |strips: &[Strip]| Vec::from_iter(strips.iter().map(|it| it.line.clone()));
        // The heading comes first here, so that a condition cannot seem to be the last card's.
        let (heading, rest) = card.head.split_once("\n\n").unwrap_or_default();
        w.block(heading);
        for line in lines(&card.guards) {
            w.paragraph("", &line);
        }
        w.out += rest;
        let mut ways = Vec::new();
        for way in &card.ways {
            match way.exit {
                Some(_) => ways.push(way.line.clone()),
                None => {
                    w.list("", &std::mem::take(&mut ways));
                    w.paragraph("", &way.line);
                }
            }
        }
        w.list("", &ways);
        w.out += &card.tail;
    }
}

/// One row of a step's outline.
#[derive(Clone, Copy)]
pub(super) struct At<'n, 'a> {
    pub(super) names: &'n Names<'a>,
    pub(super) step: usize,
    pub(super) row: usize,
}

impl At<'_, '_> {
    /// Such as "skip to 2.5 Who pays?".
    pub(super) fn go_to(self, to: usize) -> Line {
        let line = self.names.line();
        let verb = match to {
            _ if to == self.names.outlines[self.step].rows.len() => {
                return line.words("end this step");
            }
            _ if to == self.row => return line.words("ask this again"),
            _ if to == self.row + 1 => "go on to ",
            _ if to < self.row => "go back to ",
            _ => "skip to ",
        };
        line.words(verb).then(&self.names.row(self.step, to))
    }

    /// `answers` lead to the row `to`.
    pub(super) fn way(self, answers: &Line, to: usize) -> Strip {
        let line = self.names.line().styled("answer", |line| line.then(answers));
        let line = line.words(" → ").then(&self.go_to(to));
        Strip { line, label: answers.plain().to_owned(), exit: Some(to) }
    }

    pub(super) fn heading(self, w: &mut Writer, title: &Line) {
        let number = self.names.number(self.step, self.row);
        let line = w.line().styled("number", |line| line.words(number)).words(" ").then(title);
        w.heading(3, &self.names.anchor(self.step, self.row), &line);
    }
}

fn branch<'a>(at: At<'_, 'a>, check: &Check<'a>) -> Card {
    let mut head = Writer::new(at.names.format);
    at.heading(&mut head, &at.names.line().words("Branch on earlier answers"));
    let condition = head.line().strong("If").words(" ").then(&at.names.condition(&check.condition));
    let name = format!("{} {}", at.names.number(at.step, at.row), condition.plain());
    let ways = vec![
        Strip { label: "if so".into(), ..at.way(&condition, check.yes) },
        at.way(&head.line().words("Otherwise"), check.no),
    ];
    Card { ways, ..Card::new(Kind::Check, name, head.out) }
}
