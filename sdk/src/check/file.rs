//! One JSON file: its syntax, its schema, and the faults that rules find in it.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use cuddler_rules::json::{Document, Node};
use cuddler_rules::path::FileKind;

use super::pointer::Locator;
use super::run::{Found, Run};
use super::{schema, texts};
use crate::origin::FilePlace;
use crate::source::{Lines, Source};
use crate::{Diagnostic, Origin};

pub(super) struct File<'a> {
    pub(super) path: &'a str,
    text: &'a str,
    pub(super) root: Node<'a>,
    /// It fits our schemas, so our own rules know what its values mean.
    pub(super) has_our_shape: bool,
    /// It is read by our schemas alone, so a fault may lie in our guesses and not in the file.
    pub(super) explains_guesses: bool,
    /// The offsets of the values that the schema refused. Other faults there only follow from that.
    refused: HashSet<usize>,
    faults: Vec<Unplaced<'a>>,
}

/// A fault whose lines and columns are still to be counted.
struct Unplaced<'a> {
    at: Node<'a>,
    related: Option<Node<'a>>,
    fault: Diagnostic,
}

impl<'a> File<'a> {
    /// A file with no faults so far.
    pub(super) fn new(source: &'a Source, document: &'a Document<'a>) -> Self {
        Self {
            path: &source.path,
            text: document.text(),
            root: document.root(),
            has_our_shape: false,
            explains_guesses: false,
            refused: HashSet::new(),
            faults: Vec::new(),
        }
    }

    pub(super) fn validate(
        run: &Run<'_>,
        source: &'a Source,
        document: &'a Document<'a>,
        kind: Option<FileKind>,
    ) -> Self {
        let mut file = Self::new(source, document);
        let Self { root, text, .. } = file;
        let faults = schema::check(run, root, kind);
        file.explains_guesses = run.explains_guesses && run.schemas.are_ours();
        file.has_our_shape =
            faults.is_empty() && (run.schemas.are_ours() || schema::fits_ours(root, kind));
        if faults.is_empty() && !file.has_our_shape {
            run.note("our own SDK- rules need our shapes, so they were skipped for the files that have others");
        }
        for (at, fault) in faults {
            file.refused.insert(at.span().start);
            file.faults.push(Unplaced { at, related: None, fault });
        }
        if kind != Some(FileKind::Feed) {
            texts::markers(root, text, |at, fault| file.add(at, fault));
        }
        if file.has_our_shape
            && matches!(
                kind,
                Some(FileKind::Catalog | FileKind::Workflow | FileKind::Questionnaire)
            )
        {
            texts::blanks(root, |at, fault| file.add(at, fault));
        }
        file
    }

    pub(super) fn is_refused(&self, node: Node<'_>) -> bool {
        !self.refused.is_empty() && self.refused.contains(&node.span().start)
    }

    /// The text of a value that is there, and that the schema has not refused.
    pub(super) fn sound_text<'n>(&self, node: Option<Node<'n>>) -> Option<Cow<'n, str>> {
        node.filter(|&node| !self.is_refused(node))?.as_str()
    }

    pub(super) fn add(&mut self, at: Node<'a>, fault: Diagnostic) {
        self.add_related(at, None, fault);
    }

    /// For a fault that does not merely follow from what the schema says of the value.
    pub(super) fn add_even_if_refused(&mut self, at: Node<'a>, fault: Diagnostic) {
        self.faults.push(Unplaced { at, related: None, fault });
    }

    pub(super) fn add_related(
        &mut self,
        at: Node<'a>,
        related: Option<Node<'a>>,
        fault: Diagnostic,
    ) {
        if !self.is_refused(at) {
            self.faults.push(Unplaced { at, related, fault });
        }
    }

    /// Hands over the faults, in the order of their places.
    pub(super) fn finish(mut self, found: &mut Found) {
        if self.faults.is_empty() {
            return;
        }
        self.faults.sort_by_key(|fault| fault.at.span().start);
        let origins = self.origins();
        for Unplaced { at, related, mut fault } in self.faults {
            fault.origin = origins[&at.span().start].clone();
            if let Some(related) = related {
                fault.related = Some(Box::new(origins[&related.span().start].clone()));
            }
            found.diagnostics.push(fault);
        }
    }

    /// The place of each value that a fault points at, by its offset.
    fn origins(&self) -> HashMap<usize, Origin> {
        let mut nodes = Vec::new();
        for fault in &self.faults {
            nodes.push(fault.at);
            nodes.extend(fault.related);
        }
        nodes.sort_by_key(|node| node.span().start);
        let (mut locator, mut lines) = (Locator::new(self.root), Lines::new(self.text));
        let mut origins = HashMap::new();
        for node in nodes {
            let pointer = Some(locator.pointer(node));
            let place = FilePlace { pointer, ..lines.place(self.path, node.span()) };
            origins.insert(node.span().start, place.into());
        }
        origins
    }
}
