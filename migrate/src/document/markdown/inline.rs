//! Writes inline events both as plain text and as Markdown that stands alone.

use pulldown_cmark::{Event, Tag, TagEnd};

use crate::document::outline::Inline;
use crate::document::shift::Shift;
use crate::markdown_text::{escaped, longest_run};

#[derive(Default)]
pub(super) struct InlineWriter {
    text: Inline,
    /// What closes each open span.
    closers: Vec<String>,
    bold_depth: usize,
    image_depth: usize,
    /// Where an open `<sup>` or `<sub>` starts in the plain text.
    shift_start: Option<usize>,
}

impl InlineWriter {
    pub(super) fn write(&mut self, event: Event) {
        match event {
            Event::Text(text) => {
                let indent = if text.starts_with([' ', '\t']) { " " } else { "" };
                self.show(&text, &format!("{indent}{}", escaped(&text)));
            }
            Event::Code(code) => {
                let ticks = "`".repeat(longest_run(&code, '`') + 1);
                let pad = if code.contains('`') { " " } else { "" };
                self.show(&code, &format!("{ticks}{pad}{code}{pad}{ticks}"));
            }
            Event::SoftBreak => self.show(" ", "\n"),
            Event::HardBreak => self.show("\n", "\\\n"),
            Event::InlineHtml(html) => {
                self.follow_shift(&html.to_lowercase());
                self.show(if html.starts_with("<br") { "\n" } else { "" }, &html);
            }
            Event::FootnoteReference(label) => self.show("", &format!("[^{label}]")),
            Event::Start(Tag::Emphasis) => self.open("*", "*".into()),
            Event::Start(Tag::Strikethrough) => self.open("~~", "~~".into()),
            Event::Start(Tag::Strong) => {
                self.bold_depth += 1;
                self.open("**", "**".into());
            }
            Event::Start(Tag::Link { link_type, dest_url, title, .. }) => {
                let is_email = link_type == pulldown_cmark::LinkType::Email;
                let scheme = if is_email { "mailto:" } else { "" };
                self.open("[", destination(&format!("{scheme}{dest_url}"), &title));
            }
            Event::Start(Tag::Image { dest_url, title, .. }) => {
                self.image_depth += 1;
                self.open("![", destination(&dest_url, &title));
            }
            Event::End(end) => {
                self.bold_depth = self.bold_depth.saturating_sub((end == TagEnd::Strong).into());
                self.image_depth = self.image_depth.saturating_sub((end == TagEnd::Image).into());
                self.text.markdown.extend(self.closers.pop());
            }
            _ => {}
        }
    }

    pub(super) fn is_outside_spans(&self) -> bool {
        self.closers.is_empty()
    }

    pub(super) fn finish(self) -> Inline {
        self.text
    }

    fn follow_shift(&mut self, tag: &str) {
        let Inline { plain, bold_prefix, .. } = &mut self.text;
        let shift = match tag {
            "<sup>" | "<sub>" => {
                self.shift_start = Some(plain.len());
                return;
            }
            "</sup>" => Shift::Up,
            "</sub>" => Shift::Down,
            _ => return,
        };
        let Some(start) = self.shift_start.take() else { return };
        let is_bold = *bold_prefix == plain.len();
        let text = plain.split_off(start);
        let spelled = shift.spelled(plain, &text);
        plain.push_str(&spelled);
        *bold_prefix = if is_bold { plain.len() } else { start.min(*bold_prefix) };
    }

    fn open(&mut self, opener: &str, closer: String) {
        self.text.markdown.push_str(opener);
        self.closers.push(closer);
    }

    fn show(&mut self, plain: &str, markdown: &str) {
        self.text.markdown.push_str(markdown);
        if self.image_depth == 0 {
            let is_bold = self.bold_depth > 0 && self.text.bold_prefix == self.text.plain.len();
            self.text.plain.push_str(plain);
            self.text.bold_prefix += if is_bold { plain.len() } else { 0 };
        }
    }
}

fn destination(url: &str, title: &str) -> String {
    let url = if url.contains([' ', '(', ')']) { format!("<{url}>") } else { url.into() };
    match title {
        "" => format!("]({url})"),
        _ => format!("]({url} \"{}\")", title.replace('"', "\\\"")),
    }
}
