//! Reads Markdown into the outline model.

mod dialects;
mod inline;

use std::ops::Range;

use pulldown_cmark::{
    CodeBlockKind, Event, Options as Syntax, Parser, Tag, TagEnd, TextMergeWithOffset,
};

use self::inline::InlineWriter;
use super::outline::{Block, Content, Inline, ListItem, Outline};
use super::rules::marker;
use crate::formats::{Options, Reader};
use crate::ledger::Ledger;
use crate::markdown_text::fenced;
use crate::procedure::Procedure;
use crate::refusal::Refusal;
use crate::report::Place;
use crate::source::Source;

const MAX_NESTING: usize = 256;

pub(crate) struct Markdown;

impl Reader for Markdown {
    fn extensions(&self) -> &'static [&'static str] {
        &["markdown", "md"]
    }

    fn recognises(&self, source: &Source) -> bool {
        source.is_text() && self.extensions().contains(&source.extension().as_str())
    }

    fn resembles(&self, source: &Source) -> bool {
        let is_marked = |line: &str| {
            ["# ", "## ", "### ", "```", "**"].iter().any(|mark| line.starts_with(mark))
                || line.contains("](")
        };
        source.text(&mut Ledger::default()).is_ok_and(|text| text.lines().any(is_marked))
    }

    fn read(
        &self,
        source: &Source,
        _: &Options,
        ledger: &mut Ledger,
    ) -> Result<Vec<Procedure>, Refusal> {
        super::procedures(outline(&source.text(ledger)?)?, ledger)
    }
}

pub(crate) fn outline(text: &str) -> Result<Outline, Refusal> {
    let (front_matter, body) = dialects::split_front_matter(text);
    let body = dialects::as_common_mark(body);
    let mut reader = Blocks {
        text: &body,
        first_line: 1 + front_matter.matches('\n').count(),
        line_ends: body.match_indices('\n').map(|(offset, _)| offset).collect(),
        ..Blocks::default()
    };
    if !front_matter.is_empty() {
        let content = Content::Verbatim(fenced("yaml", front_matter));
        reader.blocks.push(Block { place: Place::Line { line: 1 }, content });
    }
    let options = Syntax::ENABLE_TABLES
        | Syntax::ENABLE_TASKLISTS
        | Syntax::ENABLE_STRIKETHROUGH
        | Syntax::ENABLE_FOOTNOTES;
    let events = Parser::new_ext(&body, options).into_offset_iter();
    let mut definitions: Vec<_> =
        events.reference_definitions().iter().map(|(_, link)| link.span.clone()).collect();
    definitions.sort_by_key(|span| span.start);
    for (event, span) in TextMergeWithOffset::new(events) {
        reader.read(event, span)?;
    }
    // They are no events, and one that nothing refers to would be lost.
    for span in definitions {
        reader.push(span.start, Content::Verbatim(body[span].into()));
    }
    Ok(Outline { title: dialects::title(front_matter), blocks: reader.blocks })
}

fn is_blank(source: &str) -> bool {
    source.len() < 200 && source.starts_with("__") && !source.contains(char::is_alphanumeric)
}

#[derive(Default)]
struct Blocks<'a> {
    text: &'a str,
    first_line: usize,
    line_ends: Vec<usize>,
    /// The blocks of the innermost open container.
    blocks: Vec<Block>,
    open: Vec<Container>,
    inline: InlineWriter,
    inline_start: Option<usize>,
    /// The language and the content of an open code or HTML block.
    raw: Option<(Option<String>, String)>,
    rows: Vec<Vec<Inline>>,
    /// An open blank, whose events are skipped.
    blank: Option<Range<usize>>,
}

/// An open list, item or quote.
#[derive(Default)]
struct Container {
    earlier_blocks: Vec<Block>,
    items: Vec<ListItem>,
    checkbox: Option<bool>,
}

impl Blocks<'_> {
    fn read(&mut self, event: Event, span: Range<usize>) -> Result<(), Refusal> {
        match event {
            Event::End(TagEnd::Emphasis | TagEnd::Strong) if self.blank.as_ref() == Some(&span) => {
                self.blank = None;
            }
            _ if self.blank.is_some() => {}
            // `___/___` is a blank to fill, which Markdown takes for emphasis.
            Event::Start(Tag::Emphasis | Tag::Strong) if is_blank(&self.text[span.clone()]) => {
                self.inline_start.get_or_insert(span.start);
                self.inline.write(Event::Text(self.text[span.clone()].into()));
                self.blank = Some(span);
            }
            Event::Start(Tag::List(_) | Tag::Item | Tag::BlockQuote(_)) => {
                self.end_paragraph();
                if self.open.len() >= MAX_NESTING {
                    return Err(Refusal::new(
                        format!("its nesting is past the limit of {MAX_NESTING} levels"),
                        "flatten its lists and quotes",
                    )
                    .at(self.place(span.start)));
                }
                let earlier_blocks = std::mem::take(&mut self.blocks);
                self.open.push(Container { earlier_blocks, ..Container::default() });
            }
            Event::End(end @ (TagEnd::List(_) | TagEnd::Item | TagEnd::BlockQuote(_))) => {
                self.close(end, span);
            }
            Event::TaskListMarker(is_ticked) => {
                if let Some(item) = self.open.last_mut() {
                    item.checkbox = Some(is_ticked);
                }
            }
            Event::Start(Tag::CodeBlock(kind)) => self.start_raw(Some(match kind {
                CodeBlockKind::Fenced(language) => language.to_string(),
                CodeBlockKind::Indented => String::new(),
            })),
            Event::Start(Tag::HtmlBlock) => self.start_raw(None),
            Event::Text(text) | Event::Html(text) if self.raw.is_some() => {
                self.raw.iter_mut().for_each(|(_, raw)| raw.push_str(&text));
            }
            Event::End(TagEnd::CodeBlock | TagEnd::HtmlBlock) => {
                let markdown = match self.raw.take().unwrap_or_default() {
                    (Some(language), code) => fenced(&language, &code),
                    (None, html) => html,
                };
                self.push(span.start, Content::Verbatim(markdown));
            }
            Event::Start(Tag::FootnoteDefinition(label)) => {
                self.inline.write(Event::FootnoteReference(label));
                self.inline.write(Event::Text(": ".into()));
            }
            Event::Start(Tag::Paragraph | Tag::Heading { .. } | Tag::Table(_))
            | Event::End(TagEnd::Paragraph | TagEnd::FootnoteDefinition)
            | Event::Rule => self.end_paragraph(),
            Event::End(TagEnd::Heading(level)) => {
                let text = self.take_inline();
                self.push(span.start, Content::Heading { level: level as u8, text });
            }
            Event::Start(Tag::TableHead | Tag::TableRow) => self.rows.push(Vec::new()),
            Event::End(TagEnd::TableHead | TagEnd::TableRow) => {}
            Event::End(TagEnd::TableCell) => {
                let cell = self.take_inline();
                if let Some(row) = self.rows.last_mut() {
                    row.push(cell);
                }
            }
            Event::End(TagEnd::Table) => {
                let rows = std::mem::take(&mut self.rows);
                self.push(span.start, Content::Table(rows));
            }
            // Authors put steps on lines of their own that Markdown runs together.
            Event::SoftBreak | Event::HardBreak
                if self.inline.is_outside_spans() && marker::opens_line(&self.text[span.end..]) =>
            {
                self.end_paragraph();
            }
            event => {
                self.inline_start.get_or_insert(span.start);
                self.inline.write(event);
            }
        }
        Ok(())
    }

    fn close(&mut self, end: TagEnd, span: Range<usize>) {
        self.end_paragraph();
        let Some(Container { earlier_blocks, items, checkbox }) = self.open.pop() else { return };
        let blocks = std::mem::replace(&mut self.blocks, earlier_blocks);
        match end {
            TagEnd::List(is_ordered) => self.push(span.start, Content::List { is_ordered, items }),
            TagEnd::Item => {
                let written = self.text[span.clone()].split_whitespace().next();
                let marker = written.filter(|word| word.starts_with(|c: char| c.is_ascii_digit()));
                let (place, marker) = (self.place(span.start), marker.map(String::from));
                if let Some(list) = self.open.last_mut() {
                    list.items.push(ListItem { place, marker, checkbox, blocks });
                }
            }
            _ => self.push(span.start, Content::Quote(blocks)),
        }
    }

    fn start_raw(&mut self, language: Option<String>) {
        self.end_paragraph();
        self.raw = Some((language, String::new()));
    }

    fn end_paragraph(&mut self) {
        if let Some(start) = self.inline_start {
            let text = self.take_inline();
            self.push(start, Content::Paragraph(text));
        }
    }

    fn take_inline(&mut self) -> Inline {
        self.inline_start = None;
        std::mem::take(&mut self.inline).finish()
    }

    fn push(&mut self, offset: usize, content: Content) {
        self.blocks.push(Block { place: self.place(offset), content });
    }

    fn place(&self, offset: usize) -> Place {
        Place::Line { line: self.first_line + self.line_ends.partition_point(|end| *end < offset) }
    }
}
