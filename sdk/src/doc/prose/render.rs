//! Markdown to HTML. Every tag is written here and closed here, so no text reaches beyond itself.

use cuddler_rules::syntax::UNRESOLVED_MARKER;
use pulldown_cmark::{Alignment, BlockQuoteKind, Event, LinkType, Tag, TagEnd};

use super::{is_followed, parse, split_front_matter, words};
use crate::doc::text;

/// A table scrolls in its own box, which the keyboard can reach.
pub(super) const TABLE: [&str; 2] =
    ["<figure class=\"scroll\" tabindex=\"0\"><table>", "</table></figure>"];

#[derive(Default)]
pub(super) struct Renderer {
    out: String,
    /// Not yet written, since a marker may go on in the next event.
    text: String,
    pub(super) open: Vec<Element>,
    alignments: Vec<Alignment>,
    column: usize,
    is_in_table_head: bool,
    links: usize,
}

pub(super) struct Element {
    /// The name of the user's own tag. `None` for an element of Markdown.
    pub(super) raw_name: Option<String>,
    end: String,
    is_link: bool,
}

pub(super) fn html(front_matter: Option<&str>, source: &str) -> String {
    let mut renderer = Renderer::default();
    if let Some(yaml) = front_matter {
        renderer.front_matter(yaml);
    }
    let mut events = parse(source);
    while let Some(event) = events.next() {
        match event {
            Event::Start(Tag::HtmlBlock) => {
                renderer.raw_block(&verbatim(&mut events, TagEnd::HtmlBlock));
            }
            Event::Start(Tag::CodeBlock(_)) => {
                renderer.code_block(&verbatim(&mut events, TagEnd::CodeBlock));
            }
            Event::Start(Tag::Image { dest_url, .. }) => {
                let mut depth = 1;
                let description = words(events.by_ref().take_while(|event| {
                    depth += i32::from(matches!(event, Event::Start(_)));
                    depth -= i32::from(matches!(event, Event::End(_)));
                    depth > 0
                }));
                renderer.image(&description, &dest_url);
            }
            other => renderer.event(other),
        }
    }
    renderer.close_down_to(0);
    renderer.out
}

fn verbatim<'a>(events: &mut impl Iterator<Item = Event<'a>>, end: TagEnd) -> String {
    let mut whole = String::new();
    for event in events.take_while(|event| *event != Event::End(end)) {
        if let Event::Text(text) | Event::Html(text) = event {
            whole += &text;
        }
    }
    whole
}

impl Renderer {
    pub(super) fn text(&mut self, text: &str) {
        self.text += text;
    }

    /// Markup of ours.
    pub(super) fn write(&mut self, markup: &str) {
        self.out += &text::marked(&std::mem::take(&mut self.text), text::html);
        self.out += markup;
    }

    pub(super) fn open(&mut self, raw_name: Option<String>, start: &str, end: &str) {
        self.write(start);
        self.open.push(Element { raw_name, end: end.to_owned(), is_link: false });
    }

    pub(super) fn close_down_to(&mut self, depth: usize) {
        self.write("");
        for element in self.open.split_off(depth).into_iter().rev() {
            self.links -= usize::from(element.is_link);
            self.out += &element.end;
        }
    }

    /// One that cannot be followed from here shows its address instead.
    pub(super) fn link(&mut self, raw_name: Option<String>, url: &str, shows_url: bool) {
        let is_link = is_followed(url) && self.links == 0;
        let (start, end) = if is_link {
            let class = if shows_url { " class=\"bare\"" } else { "" };
            (format!("<a{class} href=\"{}\">", text::html(url)), "</a>".to_owned())
        } else {
            (String::new(), format!(" <span class=\"address\">[link: {}]</span>", address(url)))
        };
        self.write(&start);
        self.links += usize::from(is_link);
        self.open.push(Element { raw_name, end, is_link });
    }

    pub(super) fn image(&mut self, description: &str, url: &str) {
        self.write("<span class=\"address\">[image: ");
        if !description.trim().is_empty() {
            self.text(description);
            self.text(", ");
        }
        if is_followed(url) && self.links == 0 {
            self.write(&format!("<a class=\"bare\" href=\"{0}\">{0}</a>", text::html(url)));
        } else {
            self.write(&address(url));
        }
        self.write("]</span>");
    }

    /// An import keeps front matter in a code block.
    fn code_block(&mut self, code: &str) {
        match split_front_matter(code) {
            (Some(yaml), rest) if rest.trim().is_empty() => self.front_matter(yaml),
            // Without its language, no viewer takes it for a diagram.
            _ => self.write(&format!("<pre><code>{}</code></pre>", text::marked(code, text::html))),
        }
    }

    fn front_matter(&mut self, yaml: &str) {
        self.write("<details><summary>Document properties</summary><dl class=\"properties\">");
        for line in yaml.lines().filter(|line| !line.trim().is_empty()) {
            let pair = line.split_once(':').filter(|_| !line.starts_with([' ', '\t', '-', '#']));
            let (key, value) = pair.unwrap_or(("", line));
            let value = value
                .trim()
                .trim_start_matches("- ")
                .trim_start_matches("# ")
                .trim_matches(['"', '\'']);
            for (tag, words) in [("dt", key), ("dd", value)] {
                if !matches!(words, "" | "|" | ">" | "|-" | ">-") {
                    self.write(&format!("<{tag}>{}</{tag}>", text::marked(words, text::html)));
                }
            }
        }
        self.write("</dl></details>");
    }

    fn is_in_marker(&self) -> bool {
        self.text.rsplit('>').next().is_some_and(|last| last.contains(UNRESOLVED_MARKER))
    }

    fn event(&mut self, event: Event<'_>) {
        match event {
            Event::Start(tag) => self.start(tag),
            Event::End(_) => {
                let depth = self.open.iter().rposition(|element| element.raw_name.is_none());
                self.close_down_to(depth.unwrap_or(0));
            }
            Event::Code(code) if self.is_in_marker() => self.text(&format!("`{code}`")),
            Event::Code(code) => {
                self.write(&format!("<code>{}</code>", text::marked(&code, text::html)));
            }
            Event::Text(text) | Event::InlineMath(text) | Event::DisplayMath(text) => {
                self.text(&text);
            }
            Event::Html(html) | Event::InlineHtml(html) => self.raw(&html),
            Event::FootnoteReference(name) => {
                self.write(&format!("<sup>{}</sup>", text::html(&name)));
            }
            Event::SoftBreak => self.text("\n"),
            Event::HardBreak => self.write("<br>"),
            Event::Rule => self.write("<hr>"),
            Event::TaskListMarker(is_done) => self.write(if is_done { "☑ " } else { "☐ " }),
        }
    }

    fn start(&mut self, tag: Tag<'_>) {
        let name = match tag {
            Tag::Paragraph => "p",
            Tag::Heading { level, .. } => heading(level as usize),
            Tag::BlockQuote(None) => "blockquote",
            Tag::BlockQuote(Some(kind)) => {
                let start = format!("<blockquote><p><b>{}</b></p>", alert(kind));
                return self.open(None, &start, "</blockquote>");
            }
            Tag::List(Some(first)) if first != 1 => {
                return self.open(None, &format!("<ol start=\"{first}\">"), "</ol>");
            }
            Tag::List(Some(_)) => "ol",
            Tag::List(None) => "ul",
            Tag::Item => "li",
            Tag::FootnoteDefinition(name) => {
                let start = format!("<aside role=\"note\"><sup>{}</sup> ", text::html(&name));
                return self.open(None, &start, "</aside>");
            }
            Tag::Table(alignments) => {
                self.alignments = alignments;
                return self.open(None, TABLE[0], TABLE[1]);
            }
            Tag::TableHead => {
                (self.column, self.is_in_table_head) = (0, true);
                return self.open(None, "<thead><tr>", "</tr></thead>");
            }
            Tag::TableRow => {
                (self.column, self.is_in_table_head) = (0, false);
                "tr"
            }
            Tag::TableCell => return self.cell(),
            Tag::Emphasis => "em",
            Tag::Strong => "strong",
            Tag::Strikethrough => "del",
            // `<UNRESOLVED:who>` has the form of an address.
            Tag::Link { link_type: LinkType::Autolink, dest_url, .. }
                if !is_followed(&dest_url) =>
            {
                let is_marker = format!("<{dest_url}").starts_with(UNRESOLVED_MARKER);
                let [start, end] =
                    ["<mark>⚠ &lt;", "&gt;</mark>"].map(|it| if is_marker { it } else { "" });
                return self.open(None, start, end);
            }
            Tag::Link { link_type: LinkType::Email, dest_url, .. } => {
                return self.link(None, &format!("mailto:{dest_url}"), true);
            }
            Tag::Link { link_type, dest_url, .. } => {
                return self.link(None, &dest_url, link_type == LinkType::Autolink);
            }
            _ => "span",
        };
        self.open(None, &format!("<{name}>"), &format!("</{name}>"));
    }

    fn cell(&mut self) {
        let name = if self.is_in_table_head { "th" } else { "td" };
        let align = match self.alignments.get(self.column) {
            Some(Alignment::Right) => " align=\"right\"",
            Some(Alignment::Center) => " align=\"center\"",
            _ => "",
        };
        self.column += 1;
        self.open(None, &format!("<{name}{align}>"), &format!("</{name}>"));
    }
}

/// Below the page's own headings.
pub(super) fn heading(level: usize) -> &'static str {
    match level {
        ..=2 => "h4",
        3 => "h5",
        _ => "h6",
    }
}

fn alert(kind: BlockQuoteKind) -> &'static str {
    match kind {
        BlockQuoteKind::Note => "Note",
        BlockQuoteKind::Tip => "Tip",
        BlockQuoteKind::Important => "Important",
        BlockQuoteKind::Warning => "Warning",
        BlockQuoteKind::Caution => "Caution",
    }
}

/// As HTML. Code and data that stand in an address's place tell a reader nothing.
fn address(url: &str) -> String {
    let scheme = url.split_once(':').map(|(scheme, _)| scheme.trim().to_ascii_lowercase());
    match scheme.as_deref() {
        Some("javascript" | "vbscript") => "a script, left out".into(),
        Some("data") => "embedded data, left out".into(),
        _ if url.trim().is_empty() => "no address".into(),
        _ => text::html(url),
    }
}
