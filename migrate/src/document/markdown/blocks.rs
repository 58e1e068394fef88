//! Turns the events of the CommonMark parser into blocks.

use std::ops::Range;

use pulldown_cmark::{
    CodeBlockKind, Event, Options as Syntax, Parser, Tag, TagEnd, TextMergeWithOffset,
};

use super::inline::InlineWriter;
use super::rows;
use super::tag::{Effect, HtmlTag};
use crate::document::outline::{Block, Content, Inline, ListItem};
use crate::document::rules::marker;
use crate::ledger::Doubt;
use crate::markdown_text::fenced;
use crate::refusal::Refusal;
use crate::report::Place;

const MAX_NESTING: usize = 256;

pub(super) fn blocks(text: &str, first_line: usize) -> Result<Vec<Block>, Refusal> {
    let line_ends = text.match_indices('\n').map(|(offset, _)| offset).collect();
    let mut reader = Blocks { text, first_line, line_ends, ..Blocks::default() };
    let options = Syntax::ENABLE_TABLES
        | Syntax::ENABLE_TASKLISTS
        | Syntax::ENABLE_STRIKETHROUGH
        | Syntax::ENABLE_FOOTNOTES
        | Syntax::ENABLE_MATH;
    let events = Parser::new_ext(text, options).into_offset_iter();
    let mut definitions: Vec<_> =
        events.reference_definitions().iter().map(|(_, link)| link.span.clone()).collect();
    definitions.sort_by_key(|span| span.start);
    for (event, span) in TextMergeWithOffset::new(events) {
        reader.read(event, span)?;
    }
    // They are no events, and one that nothing refers to would be lost.
    for span in definitions {
        reader.push(span.start, Content::Verbatim(text[span].into()));
    }
    Ok(reader.blocks)
}

/// Whether what Markdown takes for emphasis or a strike is meant as it is typed: a blank to fill
/// (`___/___`), a product (`2*3*4`), or two tildes that say "about" or "home".
fn is_meant_as_typed(text: &str, span: &Range<usize>) -> bool {
    let (source, before) = (&text[span.clone()], &text[..span.start]);
    if source.len() >= 200 {
        return false;
    }
    let is_blank = source.starts_with("__") && !source.contains(char::is_alphanumeric);
    let is_product = before.ends_with(|c: char| c.is_ascii_digit())
        && source.strip_prefix('*').is_some_and(|rest| rest.starts_with(char::is_alphanumeric));
    let is_tilde = source
        .strip_prefix('~')
        .is_some_and(|rest| !rest.starts_with(|c: char| c == '~' || c.is_alphabetic()))
        && !source.ends_with(|c: char| c != '~')
        && !source[..source.len() - 1].ends_with(char::is_alphanumeric);
    is_blank || is_product || is_tilde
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
    /// An open span that was written as it is typed, and whose events are skipped.
    typed: Option<Range<usize>>,
    /// The name of a tag that stands on a line of its own, and strikes the blocks up to its end.
    striking_tag: Option<String>,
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
            Event::End(_) if self.typed.as_ref() == Some(&span) => self.typed = None,
            _ if self.typed.is_some() => {}
            Event::Start(Tag::Emphasis | Tag::Strong | Tag::Strikethrough)
                if is_meant_as_typed(self.text, &span) =>
            {
                self.inline_start.get_or_insert(span.start);
                self.inline.write_text(&self.text[span.clone()]);
                self.typed = Some(span);
            }
            Event::InlineMath(_) | Event::DisplayMath(_) => {
                self.inline_start.get_or_insert(span.start);
                self.inline.write_as_is(&self.text[span]);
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
                match self.raw.take().unwrap_or_default() {
                    (Some(language), code) => {
                        self.push(span.start, Content::Verbatim(fenced(&language, &code)));
                    }
                    (None, html) => self.end_html(html, span),
                }
            }
            Event::Start(Tag::FootnoteDefinition(label)) => {
                self.inline.write_footnote_label(&label);
                self.inline.write_text(": ");
            }
            Event::Start(Tag::Paragraph | Tag::Heading { .. } | Tag::Table(_))
            | Event::End(TagEnd::Paragraph | TagEnd::FootnoteDefinition)
            | Event::Rule => self.end_paragraph(),
            Event::End(TagEnd::Heading(level)) => {
                let text = self.take_inline();
                self.push(span.start, Content::Heading { level: level as u8, text });
            }
            Event::Start(Tag::TableHead | Tag::TableRow) => self.rows.push(Vec::new()),
            Event::End(TagEnd::TableHead) => {}
            Event::End(TagEnd::TableRow) => self.mend_row(span)?,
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
                self.inline.write(event, &self.text[span.end..]);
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

    /// Reads the last row again if Markdown has cut one of its cells, or hidden some.
    fn mend_row(&mut self, span: Range<usize>) -> Result<(), Refusal> {
        let columns = self.rows.first().map_or(0, Vec::len);
        let Some(mended) = rows::mended(&self.text[span], columns) else { return Ok(()) };
        let table = blocks(&mended.as_table(), 1)?.pop().map(|block| block.content);
        let (Some(Content::Table(mut rows)), Some(row)) = (table, self.rows.last_mut()) else {
            return Ok(());
        };
        *row = rows.pop().unwrap_or_default();
        for cell in row.iter_mut().skip(columns).filter(|cell| !cell.markdown.is_empty()) {
            let reason = "a cell stands past the last header, where Markdown hides it; it is kept";
            cell.doubts.push(Doubt::Approximated(reason.into()));
        }
        Ok(())
    }

    fn end_html(&mut self, html: String, span: Range<usize>) {
        let first = html.split_inclusive('>').next().unwrap_or_default();
        let is_lone = first.trim() == html.trim();
        match HtmlTag::read(first, &self.text[span.start..]) {
            Some(tag) if is_lone && tag.is_closing => {
                self.striking_tag.take_if(|name| *name == tag.name);
            }
            Some(tag) if is_lone && tag.effect() == Effect::Struck => {
                self.striking_tag = Some(tag.name);
            }
            // A sentence that begins with a placeholder, such as `<table> is dropped`.
            None if !html.contains("</") && !html.contains("<!") && !html.contains('=') => {
                self.inline_start = Some(span.start);
                self.inline.write_text(html.trim());
                return self.end_paragraph();
            }
            _ => {}
        }
        self.push(span.start, Content::Verbatim(html));
        self.take_inline();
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
        let is_struck = self.striking_tag.is_some();
        let next = if is_struck { InlineWriter::struck() } else { InlineWriter::default() };
        std::mem::replace(&mut self.inline, next).finish()
    }

    fn push(&mut self, offset: usize, content: Content) {
        self.blocks.push(Block { place: self.place(offset), content });
    }

    fn place(&self, offset: usize) -> Place {
        Place::Line { line: self.first_line + self.line_ends.partition_point(|end| *end < offset) }
    }
}
