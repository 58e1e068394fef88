//! A parsed page in reading order, so that an element and all it holds are a range.

use html5ever::{Attribute, QualName};

use super::parse::{MAX_NESTING, too_deep};
use crate::markdown_text::one_line;
use crate::refusal::Refusal;
use crate::report::Place;

/// Elements whose content a browser does not show.
const UNSHOWN: [&str; 10] = [
    "datalist", "head", "noembed", "noframes", "noscript", "rp", "script", "style", "template",
    "title",
];

/// An element, or with no name a text or a comment, as the parser leaves it.
pub(super) struct Parsed {
    pub(super) name: QualName,
    pub(super) attributes: Vec<Attribute>,
    pub(super) text: String,
    pub(super) line: usize,
    pub(super) parent: Option<usize>,
    pub(super) children: Vec<usize>,
    /// When it was put in its place. Mending misnested tags can move it later.
    pub(super) depth: usize,
}

pub(super) struct Tree(Vec<Entry>);

struct Entry {
    name: QualName,
    attributes: Vec<Attribute>,
    text: String,
    line: usize,
    parent: Option<usize>,
    /// The index after the last node that it holds.
    end: usize,
    amount: Amount,
}

/// How much text an element shows, in letters and digits.
#[derive(Clone, Copy, Default)]
pub(super) struct Amount {
    pub(super) all: usize,
    pub(super) linked: usize,
    /// In links to places on the same page.
    pub(super) linked_within: usize,
}

impl Amount {
    pub(super) fn prose(self) -> usize {
        self.all - self.linked
    }
}

#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    tree: &'a Tree,
    index: usize,
}

impl Tree {
    pub(super) fn new(mut parsed: Vec<Parsed>) -> Result<Self, Refusal> {
        let mut entries: Vec<Entry> = Vec::with_capacity(parsed.len());
        let mut pending = vec![(0, None, 0)];
        while let Some((at, parent, depth)) = pending.pop() {
            let (node, index) = (&mut parsed[at], entries.len());
            if depth > MAX_NESTING {
                return Err(too_deep(node.line));
            }
            pending.extend(node.children.iter().rev().map(|it| (*it, Some(index), depth + 1)));
            let all = node.text.chars().filter(|c| c.is_alphanumeric()).count();
            entries.push(Entry {
                name: node.name.clone(),
                attributes: std::mem::take(&mut node.attributes),
                text: std::mem::take(&mut node.text),
                line: node.line,
                parent,
                end: index + 1,
                amount: Amount { all, ..Amount::default() },
            });
        }
        let mut tree = Self(entries);
        for index in (0..tree.0.len()).rev() {
            tree.add_to_parent(index);
        }
        Ok(tree)
    }

    fn add_to_parent(&mut self, index: usize) {
        let node = Node { tree: self, index };
        let mut amount = if node.is_unshown() { Amount::default() } else { node.amount() };
        if let Some(target) = node.attribute("href").filter(|_| node.name() == "a") {
            amount.linked = amount.all;
            amount.linked_within = if target.starts_with('#') { amount.all } else { 0 };
        }
        self.0[index].amount = amount;
        let Entry { parent: Some(parent), end, .. } = self.0[index] else { return };
        let parent = &mut self.0[parent];
        parent.end = parent.end.max(end);
        parent.amount.all += amount.all;
        parent.amount.linked += amount.linked;
        parent.amount.linked_within += amount.linked_within;
    }

    pub(super) fn root(&self) -> Node<'_> {
        Node { tree: self, index: 0 }
    }
}

impl<'a> Node<'a> {
    fn entry(self) -> &'a Entry {
        &self.tree.0[self.index]
    }

    /// Empty for a text.
    pub(super) fn name(self) -> &'a str {
        &self.entry().name.local
    }

    /// Empty for an element.
    pub(super) fn text(self) -> &'a str {
        &self.entry().text
    }

    pub(super) fn line(self) -> usize {
        self.entry().line
    }

    pub(super) fn place(self) -> Place {
        Place::Line { line: self.line() }
    }

    pub(super) fn amount(self) -> Amount {
        self.entry().amount
    }

    pub(super) fn is_unshown(self) -> bool {
        UNSHOWN.contains(&self.name())
    }

    pub(super) fn attribute(self, name: &str) -> Option<&'a str> {
        self.entry().attributes.iter().find(|it| &*it.name.local == name).map(|it| &*it.value)
    }

    /// An attribute that is read for every element, cut to a length that no page needs.
    pub(super) fn setting(self, name: &str) -> &'a str {
        let value = self.attribute(name).unwrap_or_default();
        value[..value.floor_char_boundary(2000)].trim()
    }

    pub(super) fn classes(self) -> impl Iterator<Item = &'a str> {
        self.setting("class").split_whitespace()
    }

    /// `names` are separated by spaces.
    pub(super) fn has_class(self, names: &str) -> bool {
        self.classes().any(|class| is_among(class, names))
    }

    pub(super) fn heading_level(self) -> Option<u8> {
        match self.name().as_bytes() {
            [b'h', level @ b'1'..=b'6'] => Some(level - b'0'),
            _ if self.setting("role") == "heading" => {
                Some(self.setting("aria-level").parse().unwrap_or(2).clamp(1, 6))
            }
            _ => None,
        }
    }

    pub(super) fn parent(self) -> Option<Self> {
        Some(Self { index: self.entry().parent?, ..self })
    }

    pub(super) fn children(self) -> impl Iterator<Item = Self> {
        let child = move |index| (index < self.entry().end).then_some(Self { index, ..self });
        std::iter::successors(child(self.index + 1), move |last| child(last.entry().end))
    }

    /// Itself first.
    pub(super) fn descendants(self) -> impl Iterator<Item = Self> {
        (self.index..self.entry().end).map(move |index| Self { index, ..self })
    }

    /// What comes right after its end.
    pub(super) fn following(self) -> Option<Self> {
        let index = self.entry().end;
        (index < self.tree.0.len()).then_some(Self { index, ..self })
    }

    /// An element holds itself.
    pub(super) fn holds(self, other: Self) -> bool {
        (self.index..self.entry().end).contains(&other.index)
    }

    pub(super) fn precedes(self, other: Self) -> bool {
        self.entry().end <= other.index
    }

    /// The start of its text, on one line.
    pub(super) fn excerpt(self) -> String {
        const MOST_NODES: usize = 100;
        const MOST_BYTES: usize = 400;
        let mut excerpt = String::new();
        for node in self.descendants().take(MOST_NODES) {
            let is_code = node.parent().is_some_and(|it| matches!(it.name(), "script" | "style"));
            let text = node.text();
            if matches!(node.name(), "br" | "div" | "li" | "p" | "td") {
                excerpt.push(' ');
            } else if !is_code && excerpt.len() < MOST_BYTES {
                excerpt += &text[..text.floor_char_boundary(MOST_BYTES)];
                excerpt.truncate(excerpt.trim_end().len());
                excerpt.extend(text.ends_with(char::is_whitespace).then_some(' '));
            }
        }
        one_line(&excerpt)
    }
}

/// `names` are separated by spaces.
pub(super) fn is_among(name: &str, names: &str) -> bool {
    names.split(' ').any(|known| known.eq_ignore_ascii_case(name))
}
