//! Markdown as plain text, for a prompt.

use pulldown_cmark::{CowStr, Event, Options, Parser, Tag, TagEnd};

/// Deeper nesting is not indented further, so that the text stays linear in its source.
const MOST_INDENT: usize = 40;
const BLOCK_INDENT: usize = 4;

/// Keeps the words, the lines, the lists and where links lead. Struck-out text keeps its `~~`,
/// since without them it would say the opposite.
pub(super) fn plain(source: &str) -> String {
    let mut page = Page::default();
    for event in Parser::new_ext(source, Options::ENABLE_TABLES) {
        match event {
            Event::Start(tag) => page.start(tag),
            Event::End(tag) => page.end(tag),
            // What looks like HTML is as often a placeholder, such as `<name>`.
            Event::Text(text) | Event::Code(text) | Event::Html(text) | Event::InlineHtml(text) => {
                page.write(&text);
            }
            Event::SoftBreak | Event::HardBreak => page.end_line(),
            Event::Rule => page.end_block(),
            _ => {}
        }
    }
    page.text
}

#[derive(Default)]
struct Page<'a> {
    text: String,
    /// The indent inside each open item, quote and code block.
    indents: Vec<usize>,
    /// The next number of each open list, if it is numbered.
    lists: Vec<Option<u64>>,
    links: Vec<Link<'a>>,
    /// Only an item's marker is on the line, so a block that starts now stays there.
    is_after_marker: bool,
    cells_in_row: usize,
}

struct Link<'a> {
    url: CowStr<'a>,
    /// Where its words start in the text.
    start: usize,
}

impl<'a> Page<'a> {
    fn start(&mut self, tag: Tag<'a>) {
        match tag {
            Tag::Paragraph | Tag::Heading { .. } | Tag::HtmlBlock => self.end_line(),
            Tag::BlockQuote(_) | Tag::CodeBlock(_) => {
                self.end_line();
                self.indent_by(BLOCK_INDENT);
            }
            Tag::List(first) => self.lists.push(first),
            Tag::Item => {
                let marker = match self.lists.last_mut() {
                    Some(Some(next)) => format!("{}. ", std::mem::replace(next, *next + 1)),
                    _ => "- ".into(),
                };
                self.end_line();
                self.write(&marker);
                self.indent_by(marker.len());
                self.is_after_marker = true;
            }
            Tag::TableHead | Tag::TableRow => {
                self.end_line();
                self.cells_in_row = 0;
            }
            Tag::TableCell => {
                if self.cells_in_row > 0 {
                    self.write(" | ");
                }
                self.cells_in_row += 1;
            }
            Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. } => {
                self.links.push(Link { url: dest_url, start: self.text.len() });
            }
            _ => {}
        }
    }

    fn end(&mut self, tag: TagEnd) {
        match tag {
            TagEnd::Paragraph | TagEnd::Heading(_) | TagEnd::HtmlBlock | TagEnd::Table => {
                self.end_block();
            }
            TagEnd::BlockQuote(_) | TagEnd::CodeBlock => {
                self.indents.pop();
                self.end_block();
            }
            TagEnd::List(_) => {
                self.lists.pop();
                self.end_block();
            }
            TagEnd::Item => {
                self.indents.pop();
                self.is_after_marker = false;
            }
            TagEnd::Link | TagEnd::Image => {
                if let Some(Link { url, start }) = self.links.pop()
                    && !url.is_empty()
                    && self.text[start..].trim_start() != &*url
                {
                    self.write(&format!(" ({url})"));
                }
            }
            _ => {}
        }
    }

    fn indent(&self) -> usize {
        self.indents.last().copied().unwrap_or(0)
    }

    fn indent_by(&mut self, width: usize) {
        self.indents.push((self.indent() + width).min(MOST_INDENT));
    }

    fn is_at_start_of_line(&self) -> bool {
        self.text.is_empty() || self.text.ends_with('\n')
    }

    fn write(&mut self, text: &str) {
        for line in text.split_inclusive('\n') {
            if self.is_at_start_of_line() && line != "\n" {
                self.text += &" ".repeat(self.indent());
            }
            self.text += line;
        }
        self.is_after_marker = false;
    }

    fn end_line(&mut self) {
        if !self.is_at_start_of_line() && !self.is_after_marker {
            self.text.push('\n');
        }
    }

    /// An empty line follows a block, but not inside a list.
    fn end_block(&mut self) {
        self.end_line();
        if self.lists.is_empty() && !self.text.is_empty() && !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
    }
}
