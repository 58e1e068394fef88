//! The blocks of a page in either format, so that both formats say the same.

use super::line::Line;
use super::{Format, prose, text};

pub(super) struct Writer {
    format: Format,
    pub(super) out: String,
}

impl Writer {
    pub(super) fn new(format: Format) -> Self {
        Self { format, out: String::new() }
    }

    pub(super) fn format(&self) -> Format {
        self.format
    }

    pub(super) fn is_html(&self) -> bool {
        self.format == Format::Html
    }

    pub(super) fn line(&self) -> Line {
        Line::new(self.format)
    }

    /// Markup of ours.
    pub(super) fn block(&mut self, block: &str) {
        if !block.is_empty() {
            self.out += block;
            self.out += if self.is_html() { "\n" } else { "\n\n" };
        }
    }

    /// Structure that Markdown does without.
    pub(super) fn frame(&mut self, tag: &str) {
        if self.is_html() {
            self.block(tag);
        }
    }

    pub(super) fn heading(&mut self, level: usize, anchor: &str, line: &Line) {
        let inline = line.markup();
        self.block(&match self.format {
            Format::Html => format!("<h{level} id=\"{anchor}\">{inline}</h{level}>"),
            Format::Markdown => format!("{} <a id=\"{anchor}\"></a>{inline}", "#".repeat(level)),
        });
    }

    pub(super) fn paragraph(&mut self, class: &str, line: &Line) {
        self.block(&match self.format {
            Format::Html => format!("<p class=\"{class}\">{}</p>", line.markup()),
            Format::Markdown => line.markup().into(),
        });
    }

    pub(super) fn list(&mut self, class: &str, items: &[Line]) {
        if items.is_empty() {
            return;
        }
        let items = Vec::from_iter(items.iter().map(Line::markup));
        self.block(&match self.format {
            Format::Html => {
                format!("<ul class=\"{class}\"><li>{}</li></ul>", items.join("</li>\n<li>"))
            }
            Format::Markdown => format!("- {}", items.join("\n- ")),
        });
    }

    /// What a reader opens if they want it. `summary` is words of ours.
    pub(super) fn folded(&mut self, summary: &str, inside: impl FnOnce(&mut Self)) {
        self.block(&format!("<details><summary>{summary}</summary>"));
        inside(self);
        self.block("</details>");
    }

    /// Users' Markdown, which stands under `title` and so need not open with it.
    pub(super) fn prose(&mut self, source: &str, title: &str) {
        let source = text::lines(source);
        self.block(&match self.format {
            Format::Html => prose::html(&source, title),
            Format::Markdown => prose::markdown(&source, title),
        });
    }

    pub(super) fn finish(self, title: &str) -> String {
        // In users' Markdown, an entity such as `&#27;` has by now become the character itself.
        let body = text::lines(&self.out);
        let body = body.trim_end();
        if !self.is_html() {
            return format!("\n{body}\n");
        }
        format!(
            r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta http-equiv="x-dns-prefetch-control" content="off">
<title>{}</title>
<style>
{}</style>
<main>
{body}
</main>
</html>
"#,
            text::html(&text::label(title)),
            include_str!("style.css").replace('\r', "")
        )
    }
}
