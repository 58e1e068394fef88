//! The steps of a workflow at a glance: who does each, by when, and what skips or stops them.

use cuddler_rules::flow::logic::Logic;

use super::card::{Card, Kind, Strip};
use super::line::Line;
use super::names::Names;
use super::writer::Writer;
use super::{diagram, mermaid, text};
use crate::Step;
use crate::words::{Formula, StepConditions, is_always};

pub(super) fn write(w: &mut Writer, names: &Names<'_>) {
    let steps = names.workflow.steps();
    let mut cards = vec![Card { goes_on: true, ..Card::terminal("Start") }];
    let apart = (0..steps.len()).filter(|&index| stops_even_if_skipped(names, index)).count();
    let end = 1 + steps.len() + apart;
    for index in 0..steps.len() {
        cards.push(card(names, index, cards.len() + 1));
        let Some(line) = stop_if(names, index) else { continue };
        if stops_even_if_skipped(names, index) {
            let mut head = Writer::new(names.format);
            let title = head.line().words(&format!("After step {}", index + 1));
            head.paragraph("title", &title);
            let card = Card::new(Kind::Check, title.plain().into(), head.out);
            cards.push(Card { goes_on: true, ..card });
        }
        let (label, last) = (line.plain().to_owned(), cards.len() - 1);
        cards[last].ways.push(Strip { line, label, exit: Some(end) });
    }
    cards.push(Card::terminal("End"));

    w.heading(2, "_overview", &w.line().words("Overview"));
    if w.is_html() {
        w.block("<figure class=\"overview\" aria-labelledby=\"_overview\">");
        w.block(&diagram::draw(&cards));
        w.block("</figure>");
        return;
    }
    for part in mermaid::draw(&cards, false) {
        w.block(&part);
    }
    // A Mermaid diagram has no links, and not every viewer draws it.
    let mut items = Vec::new();
    for (index, step) in steps.iter().enumerate() {
        let mut item = title(names, index);
        let notes = [assignment(w.line(), step), only_if(names, index), stop_if(names, index)];
        for note in notes.into_iter().flatten() {
            item = item.words("\n  - ").then(&note);
        }
        items.push(item);
    }
    w.list("", &items);
}

/// `next` is the card that follows it.
fn card(names: &Names<'_>, index: usize, next: usize) -> Card {
    let steps = names.workflow.steps();
    let mut name = format!("{}. {}", index + 1, text::label(steps[index].title()));
    let mut head = Writer::new(names.format);
    head.paragraph("title", &title(names, index));
    if let Some(line) = assignment(names.line(), &steps[index]) {
        head.paragraph("assignment", &line);
        name.extend(["\n", line.plain()]);
    }
    let mut card = Card { goes_on: true, ..Card::new(Kind::Step, name, head.out) };
    if let Some(line) = only_if(names, index) {
        let label = line.plain().to_owned();
        let line = line.styled("otherwise", |line| line.words(" Otherwise it is skipped."));
        card.guards.push(Strip { line, label, exit: Some(next) });
    }
    card
}

fn title(names: &Names<'_>, index: usize) -> Line {
    let step = &names.workflow.steps()[index];
    names.line().link(&format!("#{}", step.id()), |line| {
        let number = format!("{}.", index + 1);
        line.styled("number", |line| line.words(&number)).words(" ").text(step.title())
    })
}

/// Who does the step, and by when.
pub(super) fn assignment(mut line: Line, step: &Step) -> Option<Line> {
    if let Some(owner) = step.owner() {
        line = line.strong("Owner:").words(" ").text(owner);
    }
    if let Some(due) = step.due() {
        let joint = if step.owner().is_some() { " · " } else { "" };
        line = line.words(joint).strong("Due:").words(" ").text(due);
    }
    step.owner().or(step.due()).map(|_| line)
}

pub(super) fn only_if(names: &Names<'_>, index: usize) -> Option<Line> {
    let line = names.line().strong("Only if").words(" ");
    match &names.outlines[index].conditions.only_if {
        Some(formula) if is_always(formula) => None,
        Some(formula) => Some(line.then(&names.condition(formula)).words(".")),
        None => {
            let line = line.words("the branches that open ").then(&names.step(index));
            Some(line.words(" lead to a question."))
        }
    }
}

pub(super) fn stop_if(names: &Names<'_>, index: usize) -> Option<Line> {
    let goes_on_if = &names.outlines[index].conditions.goes_on_if;
    if is_always(goes_on_if) {
        return None;
    }
    let condition = names.condition(&goes_on_if.clone().negated());
    let line = names.line().styled("stop", |line| line.strong("Stop"));
    let when = if stops_even_if_skipped(names, index) { ", done or skipped," } else { "" };
    Some(line.words(&format!(" after this step{when} if ")).then(&condition).words("."))
}

/// A stop that needs no answer of its own step is tested all the same when that is skipped.
fn stops_even_if_skipped(names: &Names<'_>, index: usize) -> bool {
    fn holds_without(formula: &Formula<'_>, step: usize) -> bool {
        match formula {
            Logic::Test { test, holds } => test.source.step == step && !holds,
            Logic::All(parts) => parts.iter().all(|part| holds_without(part, step)),
            Logic::Any(parts) => parts.iter().any(|part| holds_without(part, step)),
        }
    }
    let StepConditions { only_if, goes_on_if } = &names.outlines[index].conditions;
    !only_if.as_ref().is_some_and(is_always) && !holds_without(goes_on_if, index)
}
