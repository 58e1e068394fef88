//! What site generators add to Markdown: admonitions, alerts and includes.

use std::ops::Range;

use pulldown_cmark::{Event, Parser, Tag};

/// Turns MkDocs admonitions into quotes, and mends headings. Every line keeps its number.
pub(super) fn as_common_mark(text: &str) -> String {
    const BODY_INDENT: usize = 4;
    let mut markdown = String::with_capacity(text.len());
    let mut admonitions: Vec<usize> = Vec::new();
    let mut fence: Option<&str> = None;
    let mut code = code_blocks(text).into_iter().peekable();
    let mut line_end = 0;
    for line in text.split_inclusive('\n') {
        line_end += line.len();
        let line = line.trim_end_matches('\n');
        let content = line.trim_start_matches([' ', '\t']);
        let margin = &line[..line.len() - content.len()];
        let indent = margin.len() + 3 * margin.matches('\t').count();
        while !content.is_empty() && admonitions.last().is_some_and(|at| indent < at + BODY_INDENT)
        {
            admonitions.pop();
        }
        let content_start = line_end.saturating_sub(content.len() + 1);
        while code.next_if(|block| block.end <= content_start).is_some() {}
        // The body of an admonition looks like indented code too.
        let is_code =
            admonitions.is_empty() && code.peek().is_some_and(|block| block.start < line_end);
        let mut column = 0;
        for at in &admonitions {
            markdown.extend([&" ".repeat(at.saturating_sub(column)), "> "]);
            column = at + BODY_INDENT;
        }
        match column {
            0 => markdown.push_str(margin),
            _ => markdown.push_str(&" ".repeat(indent.saturating_sub(column))),
        }

        let marks = &content[..content.len() - content.trim_start_matches(['`', '~']).len()];
        let after_hashes = content.trim_start_matches('#');
        if let Some(opener) = fence {
            fence = fence.filter(|_| !marks.starts_with(opener));
            markdown.push_str(content);
        } else if is_code {
            markdown.push_str(content);
        } else if let Some(label) = admonition_label(content).filter(|_| admonitions.len() < 8) {
            admonitions.push(indent);
            markdown.extend(["> **", &label.replace('"', ""), "**"]);
        } else if content.starts_with('#') && after_hashes.starts_with(['\u{a0}', '\u{3000}']) {
            let hashes = &content[..content.len() - after_hashes.len()];
            markdown.extend([hashes, " ", after_hashes.trim_start()]);
        } else {
            fence = (marks.len() >= 3 && !content[marks.len()..].contains('`')).then_some(marks);
            markdown.push_str(content);
        }
        markdown.push('\n');
    }
    markdown
}

fn admonition_label(line: &str) -> Option<&str> {
    let label = ["!!! ", "??? ", "???+ ", "=== \""].iter().find_map(|mark| line.strip_prefix(mark));
    label.map(str::trim).filter(|label| !label.is_empty())
}

/// Where indented code and blocks of HTML stand, if the text has anything that could be rewritten.
fn code_blocks(text: &str) -> Vec<Range<usize>> {
    let may_change =
        |line: &str| admonition_label(line.trim_start()).is_some() || line.contains("#\u{a0}");
    let mut blocks = Vec::new();
    if text.lines().any(may_change) {
        for (event, span) in Parser::new(text).into_offset_iter() {
            let is_code = match event {
                Event::Start(Tag::CodeBlock(kind)) => kind.is_indented(),
                Event::Start(Tag::HtmlBlock) => {
                    ["<pre", "<!--"].iter().any(|opener| text[span.clone()].starts_with(opener))
                }
                _ => false,
            };
            if is_code {
                blocks.push(span);
            }
        }
    }
    blocks
}

/// `[!WARNING]` at the start of `text`, which GitHub and Obsidian show as a callout.
pub(super) fn alert(text: &str) -> Option<&str> {
    let name = text.strip_prefix("[!")?;
    let length = name.bytes().take_while(u8::is_ascii_alphabetic).count();
    (length > 0 && name[length..].starts_with(']')).then(|| &text[..length + "[!]".len()])
}

/// Whether a site generator would put other text in place of some of this.
pub(super) fn is_template(text: &str) -> bool {
    ["{% include", "{%- include", "{{<", "{{%", "{{#include", "--8<--", "![["]
        .iter()
        .any(|mark| text.contains(mark))
}
