//! HTML inside a line of Markdown: which of it is a tag at all, and what a tag does to its text.

use crate::document::shift::Shift;

/// Elements whose names nobody takes for a placeholder, so that they count even if left open.
const ALWAYS_TAGS: &str = "a abbr b bdi bdo big blockquote br center dd del details dfn div dl dt em \
    font h1 h2 h3 h4 h5 h6 hr i img ins kbd li mark nobr ol p pre q rp rt ruby s samp small span \
    strike strong sub sup tbody td tfoot th thead tr tt u ul wbr";
/// Elements whose names are also words, as in `drop <table>`.
const TAGS_IF_CLOSED: &str = "address article aside audio button caption cite code data embed \
    figcaption figure footer form header iframe input label link main math nav object option output \
    picture progress script section select source style summary svg table template textarea time \
    title var video";
/// How far ahead a closing tag is looked for.
const REACH_BYTES: usize = 2_000;

pub(super) struct HtmlTag {
    /// In lower case. It is empty for a comment.
    pub(super) name: String,
    pub(super) is_closing: bool,
    /// In lower case, without white space.
    attributes: String,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Effect {
    /// It only changes how its text looks.
    Looks,
    Bold,
    Struck,
    Hidden,
    Shifted(Shift),
    /// Its text stands between these two.
    Enclosed(&'static str, &'static str),
    /// It stands for this text, and has none of its own.
    Text(&'static str),
    Picture,
    /// It shows something that is no text.
    Unknown,
}

impl HtmlTag {
    /// `None` if `html` is a placeholder such as `<username>`. `after` is the source that follows it.
    pub(super) fn read(html: &str, after: &str) -> Option<Self> {
        let inner = html.trim().strip_prefix('<')?.strip_suffix('>')?.to_lowercase();
        if inner.starts_with("!--") {
            return Some(Self {
                name: String::new(),
                is_closing: false,
                attributes: String::new(),
            });
        }
        let is_closing = inner.starts_with('/');
        let mut words = inner.trim_matches('/').split_whitespace();
        let tag = Self { name: words.next()?.into(), is_closing, attributes: words.collect() };
        let is_in = |names: &str| names.split(' ').any(|name| name == tag.name);
        let has_values = tag.attributes.contains('=');
        // `<a name>` and `<table name>` are words, where a tag would have `name=`.
        let has_words =
            !has_values && !matches!(&*tag.attributes, "" | "hidden" | "open" | "markdown");
        let is_closed = || {
            let ahead = &after[..after.floor_char_boundary(REACH_BYTES)];
            let paragraph = ahead.split("\n\n").next().unwrap_or(ahead);
            paragraph.to_lowercase().contains(&format!("</{}>", tag.name))
        };
        let is_tag = is_in(ALWAYS_TAGS) && !has_words
            || is_in(TAGS_IF_CLOSED) && (is_closing || has_values || is_closed());
        is_tag.then_some(tag)
    }

    pub(super) fn effect(&self) -> Effect {
        let has = |text: &str| self.attributes.contains(text);
        let is_hidden =
            self.attributes == "hidden" || has("display:none") || has("visibility:hidden");
        match self.name.as_str() {
            "" | "wbr" => Effect::Text(""),
            "br" | "hr" => Effect::Text("\n"),
            "img" => Effect::Picture,
            "input" if has("checkbox") => Effect::Text("☐ "),
            "s" | "del" | "strike" => Effect::Struck,
            _ if has("line-through") => Effect::Struck,
            _ if is_hidden => Effect::Hidden,
            "script" | "style" | "template" | "rp" => Effect::Hidden,
            "sup" => Effect::Shifted(Shift::Up),
            "sub" => Effect::Shifted(Shift::Down),
            _ if has("vertical-align:super") => Effect::Shifted(Shift::Up),
            _ if has("vertical-align:sub") => Effect::Shifted(Shift::Down),
            "b" | "strong" => Effect::Bold,
            "q" => Effect::Enclosed("“", "”"),
            "rt" => Effect::Enclosed(" (", ")"),
            "blockquote" | "caption" | "dd" | "div" | "dt" | "li" | "p" | "pre" | "summary"
            | "td" | "th" | "tr" | "option" | "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => {
                Effect::Enclosed(" ", " ")
            }
            "audio" | "bdo" | "embed" | "iframe" | "input" | "math" | "object" | "progress"
            | "select" | "svg" | "textarea" | "video" => Effect::Unknown,
            _ if has("symbol") || has("wingdings") => Effect::Unknown,
            _ => Effect::Looks,
        }
    }
}
