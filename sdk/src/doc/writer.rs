//! The blocks of a page in either format, so that both formats say the same.
//!
//! Only `text`, `link`, `prose` and `finish` take users' text. The rest take what those return.

use super::{Format, prose, text};

pub(super) struct Writer {
    format: Format,
    pub(super) out: String,
}

impl Writer {
    pub(super) fn new(format: Format) -> Self {
        Self { format, out: String::new() }
    }

    pub(super) fn is_html(&self) -> bool {
        self.format == Format::Html
    }

    pub(super) fn text(&self, plain: &str) -> String {
        text::marked(
            &text::one_line(plain),
            if self.is_html() { text::html } else { text::markdown },
        )
    }

    /// `target` is made of ids, which need no escaping.
    pub(super) fn link(&self, plain: &str, target: &str) -> String {
        let text = self.text(plain);
        if self.is_html() {
            format!("<a href=\"{target}\">{text}</a>")
        } else {
            format!("[{text}]({target})")
        }
    }

    pub(super) fn strong(&self, words: &str) -> String {
        if self.is_html() { format!("<b>{words}</b>") } else { format!("**{words}**") }
    }

    pub(super) fn block(&mut self, block: &str) {
        self.out += block;
        self.out += if self.is_html() { "\n" } else { "\n\n" };
    }

    /// Structure that Markdown does without.
    pub(super) fn frame(&mut self, tag: &str) {
        if self.is_html() {
            self.block(tag);
        }
    }

    pub(super) fn heading(&mut self, level: usize, anchor: &str, inline: &str) {
        self.block(&match self.format {
            Format::Html => format!("<h{level} id=\"{anchor}\">{inline}</h{level}>"),
            Format::Markdown => format!("{} <a id=\"{anchor}\"></a>{inline}", "#".repeat(level)),
        });
    }

    pub(super) fn line(&mut self, class: &str, inline: &str) {
        self.block(&match self.format {
            Format::Html => format!("<p class=\"{class}\">{inline}</p>"),
            Format::Markdown => inline.into(),
        });
    }

    pub(super) fn prose(&mut self, source: &str) {
        let source = text::lines(source);
        self.block(&if self.is_html() { prose::html(&source) } else { prose::markdown(&source) });
    }

    pub(super) fn table<const N: usize>(&mut self, head: [&str; N], rows: &[[String; N]]) {
        self.block(&if self.is_html() {
            let row = |row: &[String; N]| format!("<tr><td>{}</td></tr>\n", row.join("</td><td>"));
            let (head, rows) = (head.join("</th><th>"), rows.iter().map(row).collect::<String>());
            format!("<table><thead><tr><th>{head}</th></tr></thead>\n{rows}</table>")
        } else {
            let rows: String =
                rows.iter().map(|row| format!("\n| {} |", row.join(" | "))).collect();
            format!("| {} |\n|{}{rows}", head.join(" | "), "---|".repeat(N))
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
<html>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{}</title>
<style>
{}</style>
<main>
{body}
</main>
</html>
"#,
            text::html(&text::one_line(title)),
            include_str!("style.css").replace('\r', "")
        )
    }
}
