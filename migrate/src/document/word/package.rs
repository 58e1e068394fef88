//! The parts of a Word file, each with the targets of its links.

use std::borrow::Cow;
use std::collections::HashMap;
use std::rc::Rc;

use encoding_rs::UTF_8;

use crate::refusal::Refusal;
use crate::source::archive::Archive;
use crate::source::xml;

pub(super) type Targets = HashMap<String, Rc<str>>;

pub(super) struct Package<'a>(Archive<'a>);

pub(super) struct Part {
    pub(super) xml: String,
    /// By relationship id.
    pub(super) targets: Rc<Targets>,
}

impl<'a> Package<'a> {
    pub(super) fn open(bytes: &'a [u8]) -> Result<Self, Refusal> {
        Archive::open(bytes).map(Self)
    }

    pub(super) fn part(&mut self, name: &str) -> Result<Option<Part>, Refusal> {
        let Some(content) = self.text(name)? else { return Ok(None) };
        let mut targets = Targets::new();
        if let Some(relations) = self.text(&(name.replacen('/', "/_rels/", 1) + ".rels"))? {
            targets.extend(xml::parse(&relations)?.descendants().filter_map(|relation| {
                Some((relation.attribute("Id")?.into(), relation.attribute("Target")?.into()))
            }));
        }
        Ok(Some(Part { xml: content, targets: targets.into() }))
    }

    /// The parts with text that is outside the body, each with what a reader would call it.
    pub(super) fn side_parts(&self) -> Vec<(&'static str, String)> {
        let mut parts = Vec::new();
        for label in ["Header", "Footer", "Footnote", "Endnote", "Comment"] {
            let prefix = format!("word/{}", label.to_lowercase());
            let is_of_kind = |name: &Cow<'_, str>| {
                let rest = name.strip_prefix(&prefix).and_then(|rest| rest.strip_suffix(".xml"));
                rest.is_some_and(|rest| rest.bytes().all(|b| b == b's' || b.is_ascii_digit()))
            };
            let mut names: Vec<_> = self.0.names().filter(is_of_kind).collect();
            names.sort_unstable();
            parts.extend(names.into_iter().map(|name| (label, name.into())));
        }
        parts
    }

    fn text(&mut self, name: &str) -> Result<Option<String>, Refusal> {
        let decode = |bytes: Vec<u8>| match UTF_8.decode(&bytes) {
            (text, _, false) => Ok(text.into_owned()),
            _ => Err(Refusal::damaged(format!("{name} is not Unicode text"))),
        };
        self.0.entry(name)?.map(decode).transpose()
    }
}
