//! Users' Markdown, as its own reader would see it, with nothing in it that runs or loads.

mod raw;
mod render;
pub(super) mod tags;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::text;

fn parse(source: &str) -> Parser<'_> {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_TASKLISTS
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_GFM;
    Parser::new_ext(source, options)
}

/// Other links are unsafe, or point at files that the site does not have.
fn is_followed(url: &str) -> bool {
    let url = url.to_ascii_lowercase();
    ["https://", "http://", "mailto:"].iter().any(|scheme| url.starts_with(scheme))
}

/// Empty if it says nothing but its title.
pub(super) fn html(source: &str, title: &str) -> String {
    let (front_matter, body) = split_front_matter(source);
    let html = render::html(front_matter, &without_title(body, title));
    if html.trim().is_empty() {
        String::new()
    } else {
        format!("<div class=\"prose\">{html}</div>")
    }
}

/// Simple text stays as it is. Anything that could reach beyond itself, or that only some dialects
/// know, becomes our own HTML on one line, where no blank line can end the block.
pub(super) fn markdown(source: &str, title: &str) -> String {
    let body = without_title(source, title);
    let is_simple = ["<", "![", "]:", "[^", "[!", "```", "~~~"].iter().all(|it| !body.contains(it))
        && split_front_matter(source).0.is_none()
        && !body.trim_start_matches('\n').starts_with([' ', '\t'])
        && parse(&body).all(|event| match event {
            Event::Start(Tag::Link { dest_url, .. }) => is_followed(&dest_url),
            Event::Start(Tag::Heading { .. } | Tag::CodeBlock(_)) => false,
            Event::TaskListMarker(_) => false,
            _ => true,
        });
    if is_simple { body.trim().to_owned() } else { html(source, title).replace('\n', "&#10;") }
}

/// The words of its first paragraph.
pub(super) fn gist(source: &str, title: &str) -> String {
    let source = text::lines(source);
    let body = without_title(split_front_matter(&source).1, title);
    let paragraph = parse(&body).skip_while(|event| *event != Event::Start(Tag::Paragraph));
    words(paragraph.take_while(|event| *event != Event::End(TagEnd::Paragraph)))
}

fn words<'a>(events: impl Iterator<Item = Event<'a>>) -> String {
    let mut words = String::new();
    for event in events {
        match event {
            Event::InlineHtml(tag) if tag.starts_with("<!--") || tag.starts_with("<img ") => {}
            Event::Text(text) | Event::Code(text) | Event::InlineHtml(text) => words += &text,
            Event::SoftBreak | Event::HardBreak => words.push(' '),
            _ => {}
        }
    }
    text::label(&words)
}

/// The YAML between two lines of `---` at the start, and the rest.
fn split_front_matter(source: &str) -> (Option<&str>, &str) {
    if let Some(inside) = source.strip_prefix("---\n")
        && let Some((yaml, rest)) = inside.split_once("\n---")
        && (rest.is_empty() || rest.starts_with('\n'))
        && let Some(first) = yaml.lines().find(|line| !line.starts_with('#'))
        && first.split_once(':').is_some_and(|(key, _)| key.split(' ').count() <= 3)
    {
        return (Some(yaml), rest);
    }
    (None, source)
}

/// Drops the first heading, or an opening paragraph, if it only repeats the title.
fn without_title(source: &str, title: &str) -> String {
    let (title, mut events) = (text::label(title), parse(source).into_offset_iter());
    let (mut depth, mut is_first) = (0, true);
    while let Some((event, range)) = events.next() {
        let is_heading = matches!(event, Event::Start(Tag::Heading { .. }));
        if depth == 0 && (is_heading || (is_first && event == Event::Start(Tag::Paragraph))) {
            let inside = events.by_ref().map(|(event, _)| event);
            let inside = Vec::from_iter(inside.take_while(|event| {
                !matches!(event, Event::End(TagEnd::Heading(_) | TagEnd::Paragraph))
            }));
            let has_address = inside.iter().any(|event| {
                matches!(
                    event,
                    Event::Start(Tag::Link { .. } | Tag::Image { .. }) | Event::InlineHtml(_)
                )
            });
            let words = words(inside.into_iter());
            if !has_address && is_title(&words, &title) {
                return [&source[..range.start], &source[range.end..]].concat();
            }
            if is_heading {
                break;
            }
        } else if let Event::Start(_) = event {
            depth += 1;
        } else if let Event::End(_) = event {
            depth -= 1;
        }
        is_first = false;
    }
    source.to_owned()
}

/// A source numbers its own headings, as in "Step 2: Mix", and the title is then "Mix".
fn is_title(words: &str, title: &str) -> bool {
    let [words, title] =
        [words, title].map(|text| text.trim_end_matches(['.', ':']).to_lowercase());
    let Some(number) = words.strip_suffix(&title) else { return false };
    let digits = number.trim_start_matches("step");
    let is_number = digits.chars().all(|c| c.is_ascii_digit() || " .:)-–—".contains(c));
    number.is_empty() || (is_number && (digits != number || number.ends_with(". ")))
}
