//! Users' Markdown, without raw HTML, images or links that could run code.

use cuddler_rules::syntax::UNRESOLVED_MARKER;
use pulldown_cmark::{
    CodeBlockKind, Event, HeadingLevel, LinkType, Options, Parser, Tag, TagEnd, TextMergeStream,
};

use super::text;

fn parse(source: &str) -> Parser<'_> {
    Parser::new_ext(source, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH)
}

/// Other links are unsafe, or point at files that the site does not have.
fn is_followed(url: &str) -> bool {
    let url = url.to_ascii_lowercase();
    ["https://", "http://", "mailto:"].iter().any(|scheme| url.starts_with(scheme))
}

pub(super) fn html(source: &str) -> String {
    // Below the page's own headings.
    let lowered = |level| HeadingLevel::try_from(level as usize + 3).unwrap_or(HeadingLevel::H6);
    let mut open_links = Vec::new();
    let harmless = parse(source).filter_map(|event| match event {
        Event::Html(raw) | Event::InlineHtml(raw) => Some(Event::Text(raw)),
        Event::Start(Tag::HtmlBlock) => Some(Event::Start(Tag::Paragraph)),
        Event::End(TagEnd::HtmlBlock) => Some(Event::End(TagEnd::Paragraph)),
        Event::Start(
            Tag::Link { link_type, dest_url, title, id }
            | Tag::Image { link_type, dest_url, title, id },
        ) => {
            let is_kept = link_type == LinkType::Email || is_followed(&dest_url);
            open_links.push(is_kept);
            is_kept.then_some(Event::Start(Tag::Link { link_type, dest_url, title, id }))
        }
        Event::End(TagEnd::Link | TagEnd::Image) => {
            open_links.pop()?.then_some(Event::End(TagEnd::Link))
        }
        // Without its language, no viewer takes it for a diagram.
        Event::Start(Tag::CodeBlock(_)) => {
            Some(Event::Start(Tag::CodeBlock(CodeBlockKind::Indented)))
        }
        Event::Start(Tag::Heading { level, id, classes, attrs }) => {
            Some(Event::Start(Tag::Heading { level: lowered(level), id, classes, attrs }))
        }
        Event::End(TagEnd::Heading(level)) => Some(Event::End(TagEnd::Heading(lowered(level)))),
        other => Some(other),
    });
    let marked = TextMergeStream::new(harmless).map(|event| match event {
        Event::Text(words) => Event::InlineHtml(text::marked(&words, text::html).into()),
        Event::Code(code) if code.contains(UNRESOLVED_MARKER) => {
            Event::InlineHtml(format!("<code>{}</code>", text::marked(&code, text::html)).into())
        }
        other => other,
    });
    let mut out = String::new();
    pulldown_cmark::html::push_html(&mut out, marked);
    out
}

/// Simple text stays as it is. Anything that could reach beyond itself, in any dialect, becomes
/// our own HTML on one line, where no blank line can end the block.
pub(super) fn markdown(source: &str) -> String {
    let is_simple = ["<", "![", "]:", "```", "~~~"].iter().all(|sign| !source.contains(sign))
        && parse(source).all(|event| match event {
            Event::Start(Tag::Link { dest_url, .. }) => is_followed(&dest_url),
            Event::Start(Tag::Heading { .. } | Tag::CodeBlock(_)) => false,
            _ => true,
        });
    if is_simple {
        return source.trim().to_owned();
    }
    format!("<div>{}</div>", html(source).trim_end().replace('\n', "&#10;"))
}
