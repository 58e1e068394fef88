//! Writes inline events both as plain text and as Markdown that stands alone.

use pulldown_cmark::{Event, LinkType, Tag};

use super::dialects;
use super::tag::{Effect, HtmlTag};
use crate::document::outline::Inline;
use crate::ledger::Doubt;
use crate::markdown_text::{escaped, longest_run};

/// Tags that are left open pile up, and deeper ones only change looks.
const MOST_OPEN_TAGS: usize = 64;

#[derive(Default)]
pub(super) struct InlineWriter {
    text: Inline,
    spans: Vec<Span>,
    tags: Vec<OpenTag>,
    depth: Depth,
    /// A picture stands after the last words, in mid-sentence so far.
    follows_picture: bool,
}

/// Emphasis, a link or an image that is open.
struct Span {
    closer: String,
    effect: Effect,
}

struct OpenTag {
    name: String,
    effect: Effect,
    /// Where its text starts in the plain text.
    start: usize,
}

/// How many open spans and tags have each effect.
#[derive(Default)]
struct Depth {
    bold: usize,
    struck: usize,
    hidden: usize,
    picture: usize,
}

impl Depth {
    fn add(&mut self, effect: Effect, change: isize) {
        let count = match effect {
            Effect::Bold => &mut self.bold,
            Effect::Struck => &mut self.struck,
            Effect::Hidden => &mut self.hidden,
            Effect::Picture => &mut self.picture,
            _ => return,
        };
        *count = count.saturating_add_signed(change);
    }
}

impl InlineWriter {
    /// For text inside a block of HTML that strikes it through.
    pub(super) fn struck() -> Self {
        Self { depth: Depth { struck: 1, ..Depth::default() }, ..Self::default() }
    }

    /// `after` is the source that follows the event.
    pub(super) fn write(&mut self, event: Event, after: &str) {
        match event {
            Event::Text(text) => self.write_text(&text),
            Event::Code(code) => {
                let ticks = "`".repeat(longest_run(&code, '`') + 1);
                let pad = if code.contains('`') { " " } else { "" };
                self.show(&code, &format!("{ticks}{pad}{code}{pad}{ticks}"));
            }
            Event::SoftBreak => self.show(" ", "\n"),
            Event::HardBreak => self.show("\n", "\\\n"),
            Event::InlineHtml(html) => match HtmlTag::read(&html, after) {
                Some(tag) => self.write_tag(tag, &html),
                None => self.write_text(&html),
            },
            Event::FootnoteReference(label) => {
                self.doubt("its footnote is in the instructions of the step nearest to that note");
                self.write_footnote_label(&label);
            }
            Event::Start(Tag::Emphasis) => self.open("*", "*".into(), Effect::Looks),
            Event::Start(Tag::Strikethrough) => self.open("~~", "~~".into(), Effect::Struck),
            Event::Start(Tag::Strong) => self.open("**", "**".into(), Effect::Bold),
            Event::Start(Tag::Link { link_type, dest_url, title, .. }) => {
                let scheme = if link_type == LinkType::Email { "mailto:" } else { "" };
                self.open("[", destination(&format!("{scheme}{dest_url}"), &title), Effect::Looks);
            }
            Event::Start(Tag::Image { dest_url, title, .. }) => {
                self.note_picture();
                self.open("![", destination(&dest_url, &title), Effect::Picture);
            }
            Event::End(_) => {
                if let Some(Span { closer, effect }) = self.spans.pop() {
                    self.depth.add(effect, -1);
                    self.text.markdown.push_str(&closer);
                }
            }
            _ => {}
        }
    }

    /// Source that says what it says only as it is written, such as a formula.
    pub(super) fn write_as_is(&mut self, source: &str) {
        self.show(source, source);
    }

    pub(super) fn write_footnote_label(&mut self, label: &str) {
        self.show("", &format!("[^{label}]"));
    }

    pub(super) fn write_text(&mut self, text: &str) {
        if dialects::is_template(text) {
            self.doubt("a site generator puts other text here, which is not read");
        }
        let alert = dialects::alert(text).filter(|_| self.text.markdown.is_empty());
        let (alert, rest) = text.split_at(alert.map_or(0, str::len));
        let indent = if rest.starts_with([' ', '\t']) { " " } else { "" };
        self.show(text, &format!("{alert}{indent}{}", escaped(rest)));
    }

    pub(super) fn is_outside_spans(&self) -> bool {
        self.spans.is_empty() && !self.tags.iter().any(|tag| tag.effect == Effect::Struck)
    }

    pub(super) fn finish(mut self) -> Inline {
        while let Some(tag) = self.tags.pop() {
            self.close(tag);
        }
        self.text
    }

    fn write_tag(&mut self, tag: HtmlTag, html: &str) {
        self.text.markdown.push_str(html);
        if tag.is_closing {
            if let Some(at) = self.tags.iter().rposition(|open| open.name == tag.name) {
                let open = self.tags.remove(at);
                self.close(open);
            }
            return;
        }
        let effect = tag.effect();
        match effect {
            Effect::Text(text) => return self.show(text, ""),
            Effect::Picture => return self.note_picture(),
            Effect::Enclosed(opener, _) => self.show(opener, ""),
            Effect::Hidden if tag.name != "rp" => self.doubt("its hidden text is in no title"),
            Effect::Unknown => self.doubt(format!("what its `<{}>` shows is not read", tag.name)),
            _ => {}
        }
        if self.tags.len() == MOST_OPEN_TAGS {
            self.doubt("its tags nest too deeply to be followed");
        } else if !html.ends_with("/>") {
            self.depth.add(effect, 1);
            self.tags.push(OpenTag { name: tag.name, effect, start: self.text.plain.len() });
        }
    }

    fn close(&mut self, OpenTag { effect, start, .. }: OpenTag) {
        self.depth.add(effect, -1);
        match effect {
            Effect::Enclosed(_, closer) => self.show(closer, ""),
            Effect::Shifted(shift) => {
                let Inline { plain, bold_prefix, .. } = &mut self.text;
                let is_bold = *bold_prefix == plain.len();
                let start = plain.floor_char_boundary(start);
                let text = plain.split_off(start);
                let spelled = shift.spelled(plain, &text);
                plain.push_str(&spelled);
                *bold_prefix = if is_bold { plain.len() } else { start.min(*bold_prefix) };
            }
            _ => {}
        }
    }

    fn note_picture(&mut self) {
        let before = self.text.plain.trim_end_matches(' ');
        self.follows_picture = before.ends_with(char::is_alphanumeric);
    }

    fn doubt(&mut self, reason: impl Into<String>) {
        let doubt = Doubt::Approximated(reason.into());
        if self.text.doubts.last() != Some(&doubt) {
            self.text.doubts.push(doubt);
        }
    }

    fn open(&mut self, opener: &str, closer: String, effect: Effect) {
        self.text.markdown.push_str(opener);
        self.depth.add(effect, 1);
        self.spans.push(Span { closer, effect });
    }

    fn show(&mut self, plain: &str, markdown: &str) {
        self.text.markdown.push_str(markdown);
        if self.depth.picture > 0 || self.depth.hidden > 0 {
            return;
        }
        let is_blank = plain.trim().is_empty();
        if self.depth.struck > 0 {
            self.text.has_struck_text |= !is_blank;
            return;
        }
        if markdown.ends_with('\n') {
            self.follows_picture = false;
        } else if !is_blank && std::mem::take(&mut self.follows_picture) {
            self.doubt("a picture in its sentence is in the instructions, and in no title");
        }
        let is_bold = self.depth.bold > 0 && self.text.bold_prefix == self.text.plain.len();
        self.text.plain.push_str(plain);
        if is_bold {
            self.text.bold_prefix = self.text.plain.len();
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
