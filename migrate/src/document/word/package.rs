//! The parts of a Word file, found through the relationships that lead from one to another.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::rc::Rc;

use encoding_rs::UTF_8;
use quick_xml::events::Event;
use roxmltree::Document;

use super::diagram::{self, Diagrams};
use crate::refusal::Refusal;
use crate::report::Place;
use crate::source::archive::Archive;
use crate::source::xml;

/// The target of each relationship, by its id.
pub(super) type Targets = HashMap<String, Rc<str>>;

pub(super) struct Package<'a> {
    archive: Archive<'a>,
    /// The name of each entry, by its [`key`].
    entries: HashMap<String, String>,
    diagrams_read: HashSet<String>,
}

pub(super) struct Part {
    pub(super) name: String,
    xml: String,
    relations: Vec<Relation>,
}

struct Relation {
    id: String,
    /// The end of its type, which the transitional and the strict form share.
    kind: String,
    target: String,
}

impl<'a> Package<'a> {
    pub(super) fn open(bytes: &'a [u8]) -> Result<Self, Refusal> {
        let archive = Archive::open(bytes)?;
        let entries = archive.names().map(|name| (key(&name), name.into())).collect();
        Ok(Self { archive, entries, diagrams_read: HashSet::new() })
    }

    /// The entry that holds the body. `None` for a workbook or any other package.
    pub(super) fn main_name(&mut self) -> Result<Option<String>, Refusal> {
        let relations = self.relations("")?;
        let main = relations.iter().find(|relation| relation.kind == "officeDocument");
        let target = main.map_or("word/document.xml", |main| &main.target);
        let Some(name) = self.entry_at("", target) else { return Ok(None) };
        let is_word = key(&name).starts_with("word/")
            || self.part(&name)?.is_some_and(|part| has_root(&part.xml, "document"));
        Ok(is_word.then_some(name))
    }

    pub(super) fn part(&mut self, name: &str) -> Result<Option<Part>, Refusal> {
        let Some(xml) = self.text(name)? else { return Ok(None) };
        Ok(Some(Part { name: name.into(), xml, relations: self.relations(name)? }))
    }

    /// The entries of one kind, such as `header`. Some programs write no relationships, and name
    /// the parts after their kinds.
    pub(super) fn related(&self, from: &Part, kind: &str) -> BTreeSet<String> {
        let relations = from.relations.iter().filter(|relation| relation.kind == kind);
        let mut names: BTreeSet<String> =
            relations.filter_map(|it| self.entry_at(&from.name, &it.target)).collect();
        if names.is_empty() {
            let prefix = key(&format!("{}{kind}", folder(&from.name)));
            for (key, name) in &self.entries {
                let number = key.strip_prefix(&prefix).and_then(|rest| rest.strip_suffix(".xml"));
                if number.is_some_and(|number| number.bytes().all(|b| b.is_ascii_digit())) {
                    names.insert(name.clone());
                }
            }
        }
        names
    }

    /// The part of a kind of which there is only one, such as `styles`.
    pub(super) fn only(&mut self, from: &Part, kind: &str) -> Result<Option<Part>, Refusal> {
        match self.related(from, kind).first() {
            Some(name) => self.part(name),
            None => Ok(None),
        }
    }

    pub(super) fn diagrams(&mut self, from: &Part) -> Result<Diagrams, Refusal> {
        let mut diagrams = Diagrams::new();
        for relation in from.relations.iter().filter(|relation| relation.kind == "diagramData") {
            if let Some(name) = self.entry_at(&from.name, &relation.target)
                && self.diagrams_read.insert(name.clone())
                && let Some(part) = self.part(&name)?
            {
                diagrams.insert(relation.id.clone(), diagram::shapes(part.parse()?.root_element()));
            }
        }
        Ok(diagrams)
    }

    fn relations(&mut self, part: &str) -> Result<Vec<Relation>, Refusal> {
        let (folder, file) = part.split_at(folder(part).len());
        let name = format!("{folder}_rels/{file}.rels");
        let Some(text) = self.text(&name)? else { return Ok(Vec::new()) };
        let mut relations = Vec::new();
        for node in parse(&name, &text)?.descendants() {
            if let Some((id, target)) = node.attribute("Id").zip(node.attribute("Target")) {
                let kind = node.attribute("Type").and_then(|it| it.rsplit('/').next());
                let kind = kind.unwrap_or_default().into();
                relations.push(Relation { id: id.into(), kind, target: target.into() });
            }
        }
        Ok(relations)
    }

    /// The entry that a relationship of the part `from` leads to.
    fn entry_at(&self, from: &str, target: &str) -> Option<String> {
        let start = if target.starts_with(['/', '\\']) { "" } else { folder(from) };
        let mut path = Vec::new();
        for step in start.split(['/', '\\']).chain(target.split(['/', '\\'])) {
            match step {
                "" | "." => {}
                ".." => drop(path.pop()),
                _ => path.push(step),
            }
        }
        self.entries.get(&key(&path.join("/"))).cloned()
    }

    fn text(&mut self, name: &str) -> Result<Option<String>, Refusal> {
        let Some(name) = self.entries.get(&key(name)) else { return Ok(None) };
        let decode = |bytes: Vec<u8>| match UTF_8.decode(&bytes) {
            (text, _, false) => Ok(text.into_owned()),
            _ => Err(Refusal::damaged(format!("{name} is not Unicode text"))),
        };
        self.archive.entry(name)?.map(decode).transpose()
    }
}

impl Part {
    pub(super) fn parse(&self) -> Result<Document<'_>, Refusal> {
        parse(&self.name, &self.xml)
    }

    pub(super) fn targets(&self) -> Targets {
        self.relations.iter().map(|it| (it.id.clone(), it.target.as_str().into())).collect()
    }
}

fn parse<'x>(name: &str, text: &'x str) -> Result<Document<'x>, Refusal> {
    xml::parse(text).map_err(|refusal| refusal.at(Place::Element { element: name.into() }))
}

/// Names of parts are the same whatever their case, their slashes and the spelling of a space.
fn key(name: &str) -> String {
    name.replace('\\', "/").replace("%20", " ").trim_start_matches('/').to_ascii_lowercase()
}

/// With its closing slash.
fn folder(name: &str) -> &str {
    &name[..name.rfind(['/', '\\']).map_or(0, |slash| slash + 1)]
}

fn has_root(xml: &str, name: &str) -> bool {
    let mut reader = quick_xml::Reader::from_str(xml);
    loop {
        match reader.read_event() {
            Ok(Event::Start(root) | Event::Empty(root)) => {
                return AsRef::<[u8]>::as_ref(root.local_name().into_inner()) == name.as_bytes();
            }
            Ok(Event::Eof) | Err(_) => return false,
            Ok(_) => {}
        }
    }
}
