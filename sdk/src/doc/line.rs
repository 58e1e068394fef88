//! One line of a page. It is the only way for users' plain text to get there.

use super::{Format, text};

#[derive(Clone)]
pub(super) struct Line {
    format: Format,
    /// In the page's format.
    markup: String,
    /// The bare words, for the labels of a Mermaid diagram.
    plain: String,
}

impl Line {
    pub(super) fn new(format: Format) -> Self {
        Self { format, markup: String::new(), plain: String::new() }
    }

    pub(super) fn markup(&self) -> &str {
        &self.markup
    }

    pub(super) fn plain(&self) -> &str {
        &self.plain
    }

    /// Words of ours, which need no escaping.
    pub(super) fn words(mut self, words: &str) -> Self {
        self.markup += words;
        self.plain += words;
        self
    }

    /// Words of ours, in bold.
    pub(super) fn strong(self, words: &str) -> Self {
        self.between(["<b>", "</b>"], ["**", "**"], |line| line.words(words))
    }

    /// Users' text, with every sign that it has.
    pub(super) fn verbatim(mut self, text: &str) -> Self {
        let text = text::one_line(text);
        self.markup += &match self.format {
            Format::Html => text::marked(&text, text::html),
            Format::Markdown => text::marked(&text, text::markdown),
        };
        self.plain += &text;
        self
    }

    /// A title or a label.
    pub(super) fn text(self, text: &str) -> Self {
        self.verbatim(&text::label(text))
    }

    /// A title or a label inside a sentence of ours.
    pub(super) fn quote(self, text: &str) -> Self {
        if text.trim().is_empty() {
            return self.words("“”");
        }
        let mut line = self;
        line.plain.push('“');
        line = line.between(["<i>", "</i>"], ["*", "*"], |line| line.text(text));
        line.plain.push('”');
        line
    }

    /// `target` is made of ids, which need no escaping.
    pub(super) fn link(self, target: &str, inside: impl FnOnce(Self) -> Self) -> Self {
        let (start, end) = (format!("<a href=\"{target}\">"), format!("]({target})"));
        self.between([&start, "</a>"], ["[", &end], inside)
    }

    /// A part that the style sheet sets apart.
    pub(super) fn styled(self, class: &str, inside: impl FnOnce(Self) -> Self) -> Self {
        self.between([&format!("<span class=\"{class}\">"), "</span>"], ["", ""], inside)
    }

    pub(super) fn then(mut self, other: &Self) -> Self {
        self.markup += &other.markup;
        self.plain += &other.plain;
        self
    }

    fn between(
        mut self,
        html: [&str; 2],
        markdown: [&str; 2],
        inside: impl FnOnce(Self) -> Self,
    ) -> Self {
        let [start, end] = if self.format == Format::Html { html } else { markdown };
        self.markup += start;
        let mut line = inside(self);
        line.markup += end;
        line
    }
}
