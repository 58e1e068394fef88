//! Reads plain text into the outline model, by its typed markers, underlines and indentation.

use super::outline::{Block, Content, Inline, ListItem, Outline};
use super::rules::{marker, vocabulary};
use crate::formats::{Options, Reader};
use crate::ledger::Ledger;
use crate::pattern::{Pattern, compiled};
use crate::procedure::Procedure;
use crate::source::Source;
use crate::{markdown_text::escaped, refusal::Refusal, report::Place};

/// Deeper items join the list at this depth.
const MAX_DEPTH: usize = 16;
/// A shorter line was ended by its author, and not by the margin.
const WRAPPED_WIDTH: usize = 45;

/// Text that was saved from a terminal has these around its markers.
static COLOUR_CODE: Pattern = Pattern::new(|| compiled(r"\x1b\[[0-9;]*m"));

/// A paragraph, item or heading, with its wrapped lines joined.
struct Passage {
    line: usize,
    indent: usize,
    level: Option<u8>,
    marker: Option<String>,
    text: String,
}

pub(crate) struct PlainText;

impl Reader for PlainText {
    fn extensions(&self) -> &'static [&'static str] {
        &["text", "txt"]
    }

    fn recognises(&self, _: &Source) -> bool {
        false
    }

    fn read(
        &self,
        source: &Source,
        options: &Options,
        ledger: &mut Ledger,
    ) -> Result<Vec<Procedure>, Refusal> {
        super::procedures(source, self.outline(source, ledger)?, options, ledger)
    }

    fn outline(&self, source: &Source, ledger: &mut Ledger) -> Result<Outline, Refusal> {
        outline(&source.text(ledger)?)
    }
}

fn outline(text: &str) -> Result<Outline, Refusal> {
    let mut passages = passages(&COLOUR_CODE.replace_all(text, "")).into_iter().peekable();
    let mut blocks = Vec::new();
    while let Some(passage) = passages.next() {
        blocks.push(block(passage, &mut passages, &mut Vec::new()));
    }
    Ok(Outline { title: None, blocks, ..Outline::default() })
}

fn passages(text: &str) -> Vec<Passage> {
    let mut passages: Vec<Passage> = Vec::new();
    let mut previous = "";
    for (index, line) in text.lines().enumerate() {
        let content = line.trim();
        let margin = &line[..line.len() - line.trim_start().len()];
        let indent = margin.chars().count() + 3 * margin.matches('\t').count();
        let is_rule = content.len() >= 3 && content.chars().all(|c| "=-~*".contains(c));
        let last = passages.last_mut().filter(|_| !previous.is_empty());
        if is_rule {
            if let Some(last) = last.filter(|last| last.line == index) {
                last.level = Some(if content.starts_with('=') { 1 } else { 2 });
                if let Some(marker) = last.marker.take() {
                    last.text = format!("{marker} {}", last.text);
                }
            }
        } else if !content.is_empty() {
            let is_heading = is_capitalised(content) || vocabulary::names_section(content);
            let typed = marker::bullet(content).or_else(|| marker::typed(content));
            let is_new = is_heading || typed.is_some() || marker::opens_line(content);
            let continues = |last: &&mut Passage| {
                let is_wrapped = previous.chars().count() >= WRAPPED_WIDTH
                    && !previous.ends_with(['.', ':', '?', '!', '_']);
                let is_hanging = last.marker.is_some() && indent > last.indent;
                last.level.is_none()
                    && (is_wrapped || is_hanging || content.starts_with(char::is_lowercase))
            };
            if let Some(last) = last.filter(|_| !is_new).filter(continues) {
                last.text.extend([" ", content]);
            } else {
                let is_heading = is_heading && (typed.is_none() || has_section_name(content));
                let typed = typed.filter(|_| !is_heading);
                passages.push(Passage {
                    line: index + 1,
                    indent,
                    level: is_heading.then_some(2),
                    marker: typed.map(|(marker, _)| marker.into()),
                    text: typed.map_or(content, |(_, rest)| rest).into(),
                });
            }
        }
        previous = if is_rule { "" } else { content };
    }
    passages
}

fn has_section_name(line: &str) -> bool {
    vocabulary::names_section(marker::without_number(line))
}

fn is_capitalised(line: &str) -> bool {
    line.len() <= 60
        && line.chars().filter(|c| c.is_uppercase()).count() >= 4
        && !line.contains(|c: char| c.is_lowercase() || "_☐[".contains(c))
        && !line.ends_with(['.', '!'])
        && !vocabulary::is_aside(line)
}

/// `open` has the indentation and the marker's style of each enclosing item.
fn block(
    first: Passage,
    rest: &mut std::iter::Peekable<impl Iterator<Item = Passage>>,
    open: &mut Vec<(usize, marker::Style)>,
) -> Block {
    let place = Place::Line { line: first.line };
    let text = Inline { markdown: escaped(&first.text), plain: first.text, ..Inline::default() };
    let Some(marker) = first.marker else {
        let content = match first.level {
            Some(level) => Content::Heading { level, text },
            None => Content::Paragraph(text),
        };
        return Block { place, content };
    };
    let style = marker::Style::of(&marker);
    let mut blocks = vec![Block { place: place.clone(), content: Content::Paragraph(text) }];
    open.push((first.indent, style));
    let is_inside = |next: &Passage, open: &[(usize, marker::Style)]| {
        let is_nested = match next.marker.as_deref().map(marker::Style::of) {
            // Right-aligned numbers differ by a column.
            Some(own) if open.iter().any(|(_, outer)| *outer == own) => {
                next.indent > first.indent + 1
            }
            Some(_) => next.indent >= first.indent + usize::from(style == marker::Style::Bullet),
            None => next.indent > first.indent,
        };
        is_nested && next.level.is_none() && open.len() < MAX_DEPTH
    };
    while let Some(next) = rest.next_if(|next| is_inside(next, open)) {
        blocks.push(block(next, rest, open));
    }
    open.pop();
    let is_ordered = style != marker::Style::Bullet;
    let marker = is_ordered.then_some(marker);
    let items = vec![ListItem { place: place.clone(), marker, checkbox: None, blocks }];
    Block { place, content: Content::List { is_ordered, items } }
}
