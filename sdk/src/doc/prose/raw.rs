//! HTML inside users' Markdown. A tag that only shapes text is written afresh, without its
//! attributes; a comment goes; and any other tag is shown as the text that it is.

use super::render::{Renderer, TABLE, heading};
use super::tags::{self, Tag, Token, without_entities};

/// Tags nested deeper than this are shown as text.
const DEEPEST: usize = 64;

const KEPT: &[&str] = &[
    "b",
    "blockquote",
    "code",
    "dd",
    "del",
    "dl",
    "dt",
    "em",
    "i",
    "ins",
    "kbd",
    "li",
    "ol",
    "p",
    "pre",
    "s",
    "strong",
    "sub",
    "sup",
    "u",
    "ul",
];
const TABLE_PARTS: &[&str] = &["caption", "tbody", "td", "tfoot", "th", "thead", "tr"];
/// Only what is inside these is shown.
const PASSED_INLINE: &[&str] = &[
    "abbr", "big", "cite", "col", "colgroup", "font", "mark", "nobr", "picture", "small", "span",
    "tt", "wbr",
];
const PASSED_BLOCKS: &[&str] =
    &["article", "aside", "center", "details", "div", "figcaption", "figure", "section"];

impl Renderer {
    pub(super) fn raw_block(&mut self, html: &str) {
        self.raw(html);
        let is_words = |(token, source): &(Token<'_>, &str)| {
            matches!(token, Token::Text) && !source.trim().is_empty()
        };
        // Bare words would run into those of the next block.
        if self.open.is_empty() && tags::tokens(html).iter().any(is_words) {
            self.write("<p></p>");
        }
    }

    pub(super) fn raw(&mut self, html: &str) {
        for (token, source) in tags::tokens(html) {
            let is_known = match token {
                Token::Comment => true,
                Token::Open(tag) => self.open.len() < DEEPEST && self.raw_start(&tag),
                Token::Close(name) => self.raw_end(&name),
                Token::Text => {
                    self.text(&without_entities(source));
                    true
                }
            };
            if !is_known {
                self.text(source);
            }
        }
    }

    /// False for a tag that we do not know.
    fn raw_start(&mut self, tag: &Tag<'_>) -> bool {
        let (name, raw_name) = (tag.name.as_str(), Some(tag.name.clone()));
        let attribute = |name| tag.attribute(name).map(without_entities);
        let shown = match name {
            "br" | "hr" => {
                self.write(&format!("<{name}>"));
                return true;
            }
            "img" => {
                let [alt, src] = ["alt", "src"].map(|name| attribute(name).unwrap_or_default());
                self.image(&alt, &src);
                return true;
            }
            "a" => {
                if let Some(url) = attribute("href") {
                    self.link(raw_name, &url, false);
                }
                return true;
            }
            "table" => {
                self.open(raw_name, TABLE[0], TABLE[1]);
                return true;
            }
            "strike" => "s",
            "summary" => "h6",
            "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => heading(name[1..].parse().unwrap_or(6)),
            _ if KEPT.contains(&name) => name,
            _ if TABLE_PARTS.contains(&name) && self.own_depth("table").is_some() => name,
            _ => return self.pass(name),
        };
        // These need no end tag: the next one ends the last.
        if matches!(name, "li" | "p" | "td" | "th" | "tr")
            && self.open.last().is_some_and(|last| last.raw_name == raw_name)
        {
            self.close_down_to(self.open.len() - 1);
        }
        let mut start = format!("<{shown}");
        for name in ["colspan", "rowspan", "start"] {
            if let Some(number) = tag.attribute(name).and_then(|value| value.parse::<u16>().ok()) {
                start += &format!(" {name}=\"{number}\"");
            }
        }
        self.open(raw_name, &(start + ">"), &format!("</{shown}>"));
        true
    }

    fn raw_end(&mut self, name: &str) -> bool {
        if let Some(depth) = self.own_depth(name) {
            self.close_down_to(depth);
            return true;
        }
        // Markdown may have closed it already.
        matches!(name, "a" | "br" | "table" | "summary") || KEPT.contains(&name) || self.pass(name)
    }

    /// Where the user's open tag of this name is, unless an element of Markdown is open inside it.
    fn own_depth(&self, name: &str) -> Option<usize> {
        for (depth, element) in self.open.iter().enumerate().rev() {
            if element.raw_name.as_deref()? == name {
                return Some(depth);
            }
        }
        None
    }

    fn pass(&mut self, name: &str) -> bool {
        if PASSED_BLOCKS.contains(&name) {
            self.write("<p></p>");
        } else if TABLE_PARTS.contains(&name) {
            self.text(" ");
        } else {
            return PASSED_INLINE.contains(&name);
        }
        true
    }
}
