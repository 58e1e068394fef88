//! One JSON file: its syntax, its schema, and the faults that rules find in it.

use std::collections::{HashMap, HashSet};

use cuddler_rules::json::{Document, Node};
use cuddler_rules::path::FileKind;

use super::fault::{fault, quoted};
use super::pointer::Locator;
use super::run::{Found, Run};
use super::{schema, texts};
use crate::origin::FilePlace;
use crate::source::{Lines, Source};
use crate::{Diagnostic, Origin, Rule};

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
        if self.faults.is_empty() {
            return;
        }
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
