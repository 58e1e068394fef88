//! One JSON file: its syntax, its schema, and the faults that rules find in it.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::path::Path;

use cuddler_rules::json::{self, Document, Kind, Node, SyntaxError};
use cuddler_rules::path::FileKind;
use cuddler_rules::syntax;
use serde_json::Value;

use super::locate::{Lines, Locator};
use super::{Found, Run, schema};
use crate::diagnostic::Details;
use crate::origin::FilePlace;
use crate::{Diagnostic, Error, ErrorKind, Origin, Rule, Severity, disk, walk};

/// The text of a file, or why it has none.
pub(crate) struct Source {
    pub(crate) path: String,
    text: Result<String, Diagnostic>,
}

impl Source {
    pub(crate) fn new(path: String, bytes: Vec<u8>) -> Self {
        // Plain UTF-8 is the usual case, and needs no copy.
        let is_plain = matches!(bytes[..], [b'{' | b'[', 1..=255, ..]);
        let decoded = |bytes: &[u8]| json::decode(bytes).map(Cow::into_owned);
        let text = if is_plain {
            String::from_utf8(bytes).or_else(|e| decoded(e.as_bytes()))
        } else {
            decoded(&bytes)
        };
        Self { text: text.map_err(|fault| syntax_fault(&path, None, fault)), path }
    }

    pub(super) fn past_limit(path: String, cause: &str) -> Self {
        let fault =
            Diagnostic::new(Rule::Schema, Origin::whole_file(&path), cause).with_help("split it");
        Self { text: Err(fault.with_code("limit-exceeded")), path }
    }

    pub(crate) fn read(path: &Path) -> Result<Self, Error> {
        match disk::read(path) {
            Ok(bytes) => Ok(Self::new(walk::shown(path), bytes)),
            Err(error) if error.kind() == ErrorKind::Invalid && path.is_file() => {
                Ok(Self::past_limit(walk::shown(path), "this file is past the limit of 256 MiB"))
            }
            Err(error) => Err(error),
        }
    }

    pub(crate) fn text(&self) -> Option<&str> {
        self.text.as_deref().ok()
    }

    pub(crate) fn document(&self) -> Result<Document<'_>, Diagnostic> {
        let text = self.text.as_ref().map_err(Clone::clone)?;
        Document::parse(text).map_err(|fault| syntax_fault(&self.path, Some(text), fault))
    }

    pub(super) fn parse(&self, found: &mut Found) -> Option<Document<'_>> {
        found.files += 1;
        self.document().map_err(|fault| found.diagnostics.push(fault)).ok()
    }
}

fn syntax_fault(path: &str, text: Option<&str>, fault: SyntaxError) -> Diagnostic {
    let line_and_column = Some((fault.position.line, fault.position.column));
    let place = match text {
        Some(text) => {
            Lines::new(text).place(path, fault.offset..text.ceil_char_boundary(fault.offset + 1))
        }
        None => FilePlace { path: path.into(), line_and_column, ..FilePlace::default() },
    };
    Diagnostic::new(Rule::Schema, place.into(), fault.cause)
        .with_help(fault.help)
        .with_code(fault.code)
}

impl Diagnostic {
    pub(super) fn details(&mut self) -> &mut Details {
        self.details.get_or_insert_default()
    }

    pub(super) fn with_code(mut self, code: &str) -> Self {
        self.details().code = Some(code.into());
        self
    }

    pub(super) fn with_values(
        mut self,
        expected: impl Into<Value>,
        actual: impl Into<Value>,
    ) -> Self {
        (self.details().expected, self.details().actual) =
            (Some(expected.into()), Some(actual.into()));
        self
    }
}

/// A fault that [`File::add`] will give its place. Our own rules are warnings in existing files.
pub(super) fn fault(rule: Rule, message: impl Into<String>, help: impl Into<String>) -> Diagnostic {
    let severity = if rule.id().starts_with("SDK-") { Severity::Warning } else { Severity::Error };
    let help = Some(help.into()).filter(|help| !help.is_empty());
    Diagnostic { severity, help, ..Diagnostic::new(rule, Origin::caller(), message) }
}

/// Text from a file, made safe and short enough for a message.
pub(super) fn quoted(text: &str) -> String {
    let end = text.floor_char_boundary(100);
    format!("`{}{}`", text[..end].escape_debug(), if end < text.len() { "…" } else { "" })
        .replace("\\'", "'")
}

pub(super) struct File<'a> {
    pub(super) path: &'a str,
    text: &'a str,
    pub(super) root: Node<'a>,
    /// It fits our schemas, so our own rules know what its values mean.
    pub(super) has_our_shape: bool,
    /// The offsets of the values that the schema refused. Other faults there only follow from that.
    refused: HashSet<usize>,
    faults: Vec<(Node<'a>, Option<Node<'a>>, Diagnostic)>,
}

impl<'a> File<'a> {
    pub(super) fn validate(
        run: &Run<'_>,
        source: &'a Source,
        document: &'a Document<'a>,
        kind: Option<FileKind>,
    ) -> Self {
        let (root, text) = (document.root(), document.text());
        let mut file = Self {
            path: &source.path,
            text,
            root,
            has_our_shape: false,
            refused: HashSet::new(),
            faults: Vec::new(),
        };
        let faults = schema::check(run.schemas, root, kind);
        file.has_our_shape =
            faults.is_empty() && (run.schemas.are_ours() || schema::fits_ours(root, kind));
        if faults.is_empty() && !file.has_our_shape {
            run.note("our own SDK- rules need our shapes, so they were skipped for the files that have others");
        }
        file.refused.extend(faults.iter().map(|(at, _)| at.span().start));
        file.faults.extend(faults.into_iter().map(|(at, fault)| (at, None, fault)));
        if kind != Some(FileKind::Feed) {
            file.check_texts(matches!(
                kind,
                Some(FileKind::Catalog | FileKind::Workflow | FileKind::Questionnaire)
            ));
        }
        file
    }

    pub(super) fn is_refused(&self, node: Node<'_>) -> bool {
        !self.refused.is_empty() && self.refused.contains(&node.span().start)
    }

    pub(super) fn add(&mut self, at: Node<'a>, fault: Diagnostic) {
        self.add_related(at, None, fault);
    }

    pub(super) fn add_related(
        &mut self,
        at: Node<'a>,
        related: Option<Node<'a>>,
        fault: Diagnostic,
    ) {
        if !self.is_refused(at) {
            self.faults.push((at, related, fault));
        }
    }

    /// Reports each of `ids` that repeats an earlier one.
    pub(super) fn require_distinct(
        &mut self,
        ids: impl Iterator<Item = Node<'a>>,
        rule: Rule,
        plural: &str,
    ) {
        let mut first_uses = HashMap::new();
        for (node, id) in ids.filter_map(|node| Some((node, node.as_str()?))) {
            let first = *first_uses.entry(id.clone()).or_insert(node);
            if first.span() != node.span() {
                let fault = fault(
                    rule,
                    format!("two {plural} have the id {}", quoted(&id)),
                    "give one of them another id",
                );
                self.add_related(node, Some(first), fault);
            }
        }
    }

    fn check_texts(&mut self, has_prose: bool) {
        const PROSE: [&str; 10] = [
            "title",
            "summary",
            "instructions",
            "label",
            "content",
            "instruction",
            "output",
            "name",
            "description",
            "sourcePlugin",
        ];
        // Windows PowerShell writes `<` as an escape.
        let may_have_marker = self.text.contains("UNRESOLVED") || self.text.contains("\\u00");
        let mut markers = HashSet::new();
        let mut key = self.root;
        for node in self.root.descendants().filter(|node| node.kind() == Kind::String) {
            let may_be_blank = matches!(node.spelling().as_bytes()[1], b' ' | b'\\' | 0x80..);
            if may_be_blank
                && has_prose
                && self.has_our_shape
                && PROSE.iter().any(|name| key.is(name))
                && node.as_str().is_some_and(|text| syntax::is_blank(&text))
            {
                self.add(
                    node,
                    fault(
                        Rule::BlankText,
                        "this text is blank",
                        "write something there, or leave it out if it is optional",
                    ),
                );
            }
            // Default prompts repeat a title, and its marker with it.
            if may_have_marker
                && let Some(text) = node.as_str()
                && let Some(marker) = syntax::unresolved_marker(&text)
                && markers.insert(marker.to_owned())
            {
                let message = format!("this text holds {}", quoted(marker));
                self.add(
                    node,
                    fault(
                        Rule::UnresolvedMarker,
                        message,
                        "settle the matter, then remove the marker",
                    ),
                );
            }
            key = node;
        }
    }

    /// The places of some values.
    pub(super) fn origins(&self, nodes: impl Iterator<Item = Node<'a>>) -> HashMap<usize, Origin> {
        let mut nodes: Vec<Node<'a>> = nodes.collect();
        nodes.sort_by_key(|node| node.span().start);
        let (mut locator, mut lines) = (Locator::new(self.root), Lines::new(self.text));
        let origin = |node: Node<'a>| {
            let place = FilePlace {
                pointer: Some(locator.pointer(node)),
                ..lines.place(self.path, node.span())
            };
            (node.span().start, place.into())
        };
        nodes.into_iter().map(origin).collect()
    }

    /// Hands over the faults, in the order of their places.
    pub(super) fn finish(mut self, found: &mut Found) {
        self.faults.sort_by_key(|fault| fault.0.span().start);
        let origins = self.origins(
            self.faults.iter().flat_map(|(at, related, _)| related.iter().chain([at]).copied()),
        );
        let origin = |node: Node<'_>| origins[&node.span().start].clone();
        found.diagnostics.extend(self.faults.into_iter().map(|(at, related, fault)| Diagnostic {
            origin: origin(at),
            related: related.map(origin).or(fault.related),
            ..fault
        }));
    }
}
