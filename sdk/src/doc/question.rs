//! The card of one question.

use std::collections::HashSet;

use cuddler_rules::flow::Place;
use cuddler_rules::flow::logic::Logic;
use cuddler_rules::known::KnownType;
use cuddler_rules::naming;

use super::card::{Card, Kind, Strip};
use super::line::Line;
use super::step::At;
use super::text;
use super::writer::Writer;
use crate::words::outline::{Asked, Case, Entry};
use crate::words::{self, Prompt, Range, is_always, quoted};
use crate::{Message, Question, SelectOption, Step};

/// A longer list of options is folded.
const MOST_OPTIONS: usize = 12;
/// A longer title is a paragraph, and is set as one.
const MOST_BOLD_BYTES: usize = 240;

pub(super) fn card<'a>(at: At<'_, 'a>, entry: &Entry<'a>) -> Card {
    let (names, step) = (at.names, &at.names.workflow.steps()[at.step]);
    let copies = Vec::from_iter(entry.copies.iter().map(|&node| &step.questions()[node]));
    let mut head = Writer::new(names.format);
    let is_whole_step = names.outlines[at.step].rows.len() == 1 && entry.title == step.title();
    let title = match &entry.title {
        _ if is_whole_step => head.line().words("Answer"),
        long if long.len() > MOST_BOLD_BYTES => head.line().styled("long", |line| line.text(long)),
        title => head.line().text(title),
    };
    at.heading(&mut head, &title);
    head.paragraph("facts", &facts(head.line(), step, entry));

    let name = format!("{} {}", names.number(at.step, at.row), text::label(&entry.title));
    let mut card = Card::new(Kind::Question, name, head.out);
    card.guards = guards(at, entry);
    if let [Case { ways, .. }] = &entry.cases[..]
        && let [only] = &ways[..]
        && only.to == at.row + 1
    {
        card.goes_on = true;
    } else {
        card.ways = entry.cases.iter().flat_map(|case| ways(at, entry, case)).collect();
    }
    let mut tail = Writer::new(names.format);
    if !ways_name_every_option(entry, copies[0]) {
        options(&mut tail, copies[0]);
    }
    prompts(&mut tail, &copies);
    Card { tail: tail.out, ..card }
}

fn guards<'a>(at: At<'_, 'a>, entry: &Entry<'a>) -> Vec<Strip> {
    let names = at.names;
    let only_if = || names.line().strong("Only if").words(" ");
    let mut strips = Vec::new();
    for guard in &entry.guards {
        let line = only_if().then(&names.condition(&guard.condition)).words(".");
        let label = line.plain().to_owned();
        let otherwise = if guard.no == at.row + 1 {
            names.line().words("it is skipped")
        } else {
            at.go_to(guard.no)
        }
        .words(".");
        let line = line.styled("otherwise", |line| line.words(" Otherwise ").then(&otherwise));
        strips.push(Strip { line, label, exit: Some(guard.no) });
    }
    let line = match &entry.asked {
        Asked::Never => names.line().strong("Never asked:").words(" no answer leads here"),
        _ if !strips.is_empty() => return strips,
        // The ways that lead to it say when.
        Asked::Sometimes => return strips,
        Asked::If { after: None, formula } if is_always(formula) => return strips,
        Asked::If { after: None, formula } => only_if().then(&names.condition(formula)),
        Asked::If { after: Some(node), formula } => {
            let earlier = names.question(Place { step: at.step, question: *node });
            let line = only_if().then(&earlier).words(" was asked");
            match formula {
                _ if is_always(formula) => line,
                Logic::Any(_) => line.words(" and (").then(&names.condition(formula)).words(")"),
                _ => line.words(" and ").then(&names.condition(formula)),
            }
        }
    };
    strips.insert(0, Strip::note(line.words(".")));
    strips
}

/// What kind of answer it takes, and what is done with it.
fn facts(line: Line, step: &Step, entry: &Entry<'_>) -> Line {
    let (node, question) = (entry.copies[0], &step.questions()[entry.copies[0]]);
    let mut line = line.words(match question.answer_type().known() {
        KnownType::SelectOne => "Choose one",
        KnownType::SelectMany => "Choose all that apply",
        KnownType::Number if question.is_whole() => "A whole number",
        KnownType::Number => "A number",
        KnownType::Percentage if question.is_whole() => "A whole percentage",
        KnownType::Percentage => "A percentage",
        KnownType::Date => "A date",
        KnownType::ShortText => "A line of text",
        KnownType::LongText => "Text of any length",
    });
    let range = Range::of(question).map(|range| range.to_string());
    if let Some(range) = &range {
        let joint = if range.starts_with(char::is_alphabetic) { ", " } else { " from " };
        line = line.words(joint).verbatim(range);
    }
    if let Some(unit) = question.unit() {
        line = line.words(", in ").text(unit);
    }
    if range.is_some() {
        line = line.words(" (otherwise it is asked again)");
    }
    let before = node.checked_sub(1).map(|before| step.questions()[before].id().as_str());
    if before == Some(&naming::has_id(question.id().as_str())) {
        line = line.words(" · ").strong("Optional");
    }
    let mut last = node;
    if let Some(repeat) = entry.repeat.filter(|repeat| repeat.again != node) {
        line = line.words(" · ").strong(&format!("Repeats up to {} times", repeat.rounds));
        last = repeat.in_round(node, repeat.rounds - 1);
    }
    line.styled("key", |line| {
        let line = line.words(" · recorded as ").verbatim(&question.output_key());
        if last == node {
            return line;
        }
        line.words(" to ").verbatim(&step.questions()[last].output_key())
    })
}

fn ways<'a>(at: At<'_, 'a>, entry: &Entry<'a>, case: &Case<'a>) -> Vec<Strip> {
    let names = at.names;
    let earlier = match &case.earlier {
        Some(formula) => Some(names.line().strong("If").words(" ").then(&names.condition(formula))),
        None if entry.cases.len() > 1 => Some(names.line().strong("In any other case")),
        None => None,
    };
    if let [only] = &case.ways[..] {
        let answers = earlier.unwrap_or_else(|| names.line().words("Then"));
        return vec![at.way(&answers, only.to)];
    }

    let mut strips = Vec::new();
    if let Some(earlier) = &earlier {
        strips.push(Strip::note(earlier.clone().words(":")));
    }
    if case.overlaps {
        let words = "An answer can fit more than one of these. The first that fits wins.";
        strips.push(Strip::note(names.line().words(words)));
    }
    for way in &case.ways {
        let answers = match way.label.strip_suffix("otherwise") {
            Some(rest) => format!("{rest}any other answer"),
            None => way.label.clone(),
        };
        let mut answers = text::label(&answers);
        if let Some(first) = answers.get_mut(..1) {
            first.make_ascii_uppercase();
        }
        let mut strip = at.way(&names.line().verbatim(&answers), way.to);
        if let Some(repeat) = entry.repeat.filter(|it| it.again == entry.copies[0])
            && way.to < at.row
        {
            let limit = format!(", up to {} times in all", repeat.rounds);
            strip.line = strip.line.words(&limit);
            strip.label += &limit;
        }
        if let Some(earlier) = &earlier {
            strip.label = format!("{}:\n{}", earlier.plain(), strip.label);
        }
        strips.push(strip);
    }
    strips
}

fn ways_name_every_option(entry: &Entry<'_>, question: &Question) -> bool {
    let is_named = |option: &SelectOption| {
        let (mut ways, label) =
            (entry.cases.iter().flat_map(|it| &it.ways), quoted(option.label()));
        text::is_same(option.label(), option.value()) && ways.any(|way| way.label == label)
    };
    question.options().len() <= MOST_OPTIONS && question.options().iter().all(is_named)
}

fn options(w: &mut Writer, question: &Question) {
    let mut items = Vec::new();
    for option in question.options() {
        let mut item = w.line().text(option.label());
        if !text::is_same(option.label(), option.value()) {
            item = item.styled("key", |line| line.words(" (").verbatim(option.value()).words(")"));
        }
        items.push(item);
    }
    if items.len() > MOST_OPTIONS {
        w.folded(&format!("{} options", items.len()), |w| w.list("options", &items));
    } else if w.is_html() {
        w.list("options", &items);
    } else if let Some((first, rest)) = items.split_first() {
        let start = w.line().words("Options: ").then(first);
        w.paragraph("", &rest.iter().fold(start, |line, item| line.words(" · ").then(item)));
    }
}

/// What the author wrote beyond the title: for whoever answers, and for the AI that asks.
fn prompts(w: &mut Writer, copies: &[&Question]) {
    let (mut messages, mut guidance) = (Vec::new(), Vec::new());
    for question in copies {
        let usual = Message::default_for(question);
        let usual_ending = &usual.content()[question.title().len()..];
        for Prompt { name, text } in words::own_messages(question) {
            let own = text.strip_suffix(usual_ending).unwrap_or(&text);
            let rest = own.strip_prefix(question.title());
            let own = rest.filter(|rest| rest.is_empty() || rest.starts_with('\n')).unwrap_or(own);
            if !own.trim().is_empty() {
                messages.push(Prompt { name, text: own.to_owned() });
            }
        }
        let entries = question.guidance();
        let hints = question.hints();
        guidance.extend(words::own_guidance(question, &entries[..entries.len() - hints.len()]));
        messages.extend(hints.iter().map(|hint| Prompt { name: "Hint", text: hint.clone() }));
    }
    let title = copies[0].title();
    let write = |w: &mut Writer, prompts: &[Prompt]| {
        let mut seen = HashSet::new();
        for Prompt { name, text } in prompts.iter().filter(|&prompt| seen.insert(prompt)) {
            let mut prose = Writer::new(w.format());
            prose.prose(text, title);
            if !prose.out.is_empty() {
                w.frame("<div class=\"prompt\">");
                w.paragraph("meta", &w.line().strong(name));
                w.out += &prose.out;
                w.frame("</div>");
            }
        }
    };
    write(w, &messages);
    if !guidance.is_empty() {
        w.folded("Notes for the AI", |w| write(w, &guidance));
    }
}
