//! Runs the HTML parser within our limits, and keeps the line of each element.

use std::borrow::Cow;
use std::cell::{Cell, Ref, RefCell};

use html5ever::tendril::{StrTendril, TendrilSink};
use html5ever::tree_builder::{ElementFlags, NodeOrText, QuirksMode, TreeSink};
use html5ever::{Attribute, ParseOpts, QualName, local_name, ns};

use super::tree::{Parsed, Tree};
use crate::pattern::{Pattern, compiled};
use crate::refusal::Refusal;
use crate::report::Place;

/// The parser's time grows with the square of each of these.
pub(super) const MAX_NESTING: usize = 256;
const MAX_ATTRIBUTES: usize = 1000;
/// The limits are looked at after so many bytes.
const CHUNK_BYTES: usize = 1024;

/// XHTML closes these in their own tag, where HTML would take the rest of the page for their text.
static SELF_CLOSED: Pattern =
    Pattern::new(|| compiled(r"<(iframe|script|style|textarea|title)((?:[ \t\n][^<>]*)?)/>"));

pub(super) fn tree(text: &str) -> Result<Tree, Refusal> {
    check_attributes(text)?;
    let text = SELF_CLOSED.replace_all(text, "<$1$2></$1>");
    let mut parser = html5ever::parse_document(Sink::new(), ParseOpts::default());
    let mut rest = &*text;
    while !rest.is_empty() {
        let (chunk, after) = rest.split_at(rest.floor_char_boundary(CHUNK_BYTES));
        parser.process(chunk.into());
        rest = after;
        let sink = &parser.tokenizer.sink.sink;
        if let Some(line) = sink.too_deep_at.get() {
            return Err(too_deep(line));
        }
        // The parser opens again, in each paragraph, all the formatting that was left open.
        if sink.size.get() > text.len() + CHUNK_BYTES {
            let cause = "it leaves so many tags open that it grows past its own size";
            let place = Place::Line { line: sink.line.get() };
            return Err(Refusal::new(cause, "close its formatting tags").at(place));
        }
    }
    Tree::new(parser.finish())
}

pub(super) fn too_deep(line: usize) -> Refusal {
    let cause = format!("its nesting is past the limit of {MAX_NESTING} levels");
    Refusal::new(cause, "close the tags that are left open, or flatten them")
        .at(Place::Line { line })
}

/// The parser tells nothing of a tag before its end, so this looks ahead of it.
fn check_attributes(text: &str) -> Result<(), Refusal> {
    let lower = text.to_ascii_lowercase();
    let mut rest = lower.as_str();
    while let Some((_, tag)) = rest.split_once('<') {
        let unparsed = [("!--", "-->"), ("script", "</script"), ("style", "</style")];
        if let Some((_, closer)) = unparsed.iter().find(|(opener, _)| tag.starts_with(opener)) {
            rest = tag.split_once(closer).map_or("", |(_, after)| after);
            continue;
        }
        rest = tag;
        if !tag.starts_with(|c: char| c.is_ascii_alphabetic() || c == '/') {
            continue;
        }
        let mut count = 0;
        while let Some(end) = rest.find([' ', '\t', '\n', '/', '=', '>']) {
            count += usize::from(end > 0);
            let (sign, after) = rest[end..].split_at(1);
            rest = after;
            if sign == ">" {
                break;
            }
            if sign == "="
                && let Some(value) = after.trim_start().strip_prefix(['"', '\''])
            {
                let quote = &after.trim_start()[..1];
                rest = value.split_once(quote).map_or("", |(_, after)| after);
            }
            if count > MAX_ATTRIBUTES {
                let line = 1 + text[..text.len() - tag.len()].matches('\n').count();
                let cause = format!("a tag is past the limit of {MAX_ATTRIBUTES} attributes");
                let help = "close the tag, or write its `<` as `&lt;`";
                return Err(Refusal::new(cause, help).at(Place::Line { line }));
            }
        }
    }
    Ok(())
}

/// Collects the nodes. The first is the document.
struct Sink {
    nodes: RefCell<Vec<Parsed>>,
    line: Cell<usize>,
    /// How many nodes and attributes it has.
    size: Cell<usize>,
    too_deep_at: Cell<Option<usize>>,
}

impl Sink {
    fn new() -> Self {
        let sink = Self {
            nodes: RefCell::default(),
            line: Cell::new(1),
            size: Cell::new(0),
            too_deep_at: Cell::new(None),
        };
        sink.add_unnamed("");
        sink
    }

    fn add(&self, name: QualName, attributes: Vec<Attribute>, text: &str) -> usize {
        self.size.set(self.size.get() + 1 + attributes.len());
        let mut nodes = self.nodes.borrow_mut();
        nodes.push(Parsed {
            name,
            attributes,
            text: text.into(),
            line: self.line.get(),
            parent: None,
            children: Vec::new(),
            depth: 0,
        });
        nodes.len() - 1
    }

    fn add_unnamed(&self, text: &str) -> usize {
        self.add(QualName::new(None, ns!(), local_name!("")), Vec::new(), text)
    }

    /// Puts `child` before `sibling`, or else last.
    fn insert(&self, parent: usize, sibling: Option<usize>, child: NodeOrText<usize>) {
        let child = match child {
            NodeOrText::AppendNode(node) => node,
            NodeOrText::AppendText(text) => {
                let mut nodes = self.nodes.borrow_mut();
                let last = nodes[parent].children.last().copied().filter(|_| sibling.is_none());
                if let Some(last) = last.filter(|last| !nodes[*last].text.is_empty()) {
                    return nodes[last].text.push_str(&text);
                }
                drop(nodes);
                self.add_unnamed(&text)
            }
        };
        self.remove_from_parent(&child);
        let mut nodes = self.nodes.borrow_mut();
        let children = &mut nodes[parent].children;
        let at = sibling.and_then(|sibling| children.iter().rposition(|it| *it == sibling));
        children.insert(at.unwrap_or(children.len()), child);
        let depth = nodes[parent].depth + 1;
        (nodes[child].parent, nodes[child].depth) = (Some(parent), depth);
        if depth > MAX_NESTING && self.too_deep_at.get().is_none() {
            self.too_deep_at.set(Some(self.line.get()));
        }
    }

    fn parent(&self, node: usize) -> Option<usize> {
        self.nodes.borrow()[node].parent
    }
}

impl TreeSink for Sink {
    type Handle = usize;
    type Output = Vec<Parsed>;
    type ElemName<'a> = Ref<'a, QualName>;

    fn finish(self) -> Vec<Parsed> {
        self.nodes.into_inner()
    }

    fn parse_error(&self, _: Cow<'static, str>) {}

    fn get_document(&self) -> usize {
        0
    }

    fn elem_name<'a>(&'a self, target: &'a usize) -> Ref<'a, QualName> {
        Ref::map(self.nodes.borrow(), |nodes| &nodes[*target].name)
    }

    fn create_element(&self, name: QualName, attributes: Vec<Attribute>, _: ElementFlags) -> usize {
        self.add(name, attributes, "")
    }

    fn create_comment(&self, _: StrTendril) -> usize {
        self.add_unnamed("")
    }

    fn create_pi(&self, _: StrTendril, _: StrTendril) -> usize {
        self.add_unnamed("")
    }

    fn append(&self, parent: &usize, child: NodeOrText<usize>) {
        self.insert(*parent, None, child);
    }

    fn append_based_on_parent_node(
        &self,
        element: &usize,
        previous: &usize,
        child: NodeOrText<usize>,
    ) {
        match self.parent(*element) {
            Some(parent) => self.insert(parent, Some(*element), child),
            None => self.insert(*previous, None, child),
        }
    }

    fn append_before_sibling(&self, sibling: &usize, child: NodeOrText<usize>) {
        if let Some(parent) = self.parent(*sibling) {
            self.insert(parent, Some(*sibling), child);
        }
    }

    fn append_doctype_to_document(&self, _: StrTendril, _: StrTendril, _: StrTendril) {}

    fn get_template_contents(&self, target: &usize) -> usize {
        *target
    }

    fn same_node(&self, one: &usize, other: &usize) -> bool {
        one == other
    }

    fn set_quirks_mode(&self, _: QuirksMode) {}

    fn add_attrs_if_missing(&self, _: &usize, _: Vec<Attribute>) {}

    fn remove_from_parent(&self, target: &usize) {
        let mut nodes = self.nodes.borrow_mut();
        if let Some(parent) = nodes[*target].parent.take()
            && let Some(at) = nodes[parent].children.iter().rposition(|it| it == target)
        {
            nodes[parent].children.remove(at);
        }
    }

    fn reparent_children(&self, node: &usize, new_parent: &usize) {
        let mut nodes = self.nodes.borrow_mut();
        for child in std::mem::take(&mut nodes[*node].children) {
            nodes[child].parent = Some(*new_parent);
            nodes[*new_parent].children.push(child);
        }
    }

    fn set_current_line(&self, line: u64) {
        self.line.set(usize::try_from(line).unwrap_or(usize::MAX));
    }
}
