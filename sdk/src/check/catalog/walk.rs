//! Following a catalog's paths, and keeping account of where they led.

use std::collections::HashSet;

use cuddler_rules::json::Node;
use cuddler_rules::path::FileKind;

use crate::check::fault::{fault, quoted};
use crate::check::file::File;
use crate::check::run::{Found, Run};
use crate::check::store::{Store, Unreadable};
use crate::source::Source;
use crate::{Diagnostic, Origin, Rule};

#[derive(Default)]
pub(in crate::check) struct Checked {
    pub(in crate::check) found: Found,
    pub(in crate::check) referenced: HashSet<String>,
    /// The id and the version that it would be published under.
    pub(in crate::check) identity: Option<(String, String)>,
}

/// Why a path leads nowhere.
pub(super) struct Missing {
    pub(super) cause: String,
    pub(super) help: String,
}

pub(super) fn source(store: &Store, path: &str) -> Result<Source, Missing> {
    match store.read(path) {
        Ok(bytes) => Ok(Source::new(store.shown(path), bytes)),
        Err(Unreadable::PastLimit(limit)) => Ok(Source::past_limit(store.shown(path), limit)),
        Err(Unreadable::Missing(cause, help)) => Err(Missing { cause, help }),
    }
}

pub(super) struct Walk<'a> {
    pub(super) run: &'a Run<'a>,
    pub(super) store: &'a Store,
    pub(super) checked: Checked,
    /// Every reference has been followed, so a file that none led to really is unused.
    pub(super) is_whole: bool,
}

impl Walk<'_> {
    /// The path in `node`, if it can name a file of this kind.
    pub(super) fn usable_path<'a>(
        &mut self,
        file: &mut File<'a>,
        node: Node<'a>,
        kind: FileKind,
        rule: Rule,
    ) -> Option<String> {
        let path = node.as_str().unwrap_or_default();
        if let Some(cause) = kind.path_fault(&path) {
            self.is_whole = false;
            file.add(node, fault(rule, cause, "").with_values(existing(kind), &*path));
            return None;
        }
        self.checked.referenced.insert(path.to_string());
        Some(path.into_owned())
    }

    pub(super) fn open<'a>(
        &mut self,
        file: &mut File<'a>,
        node: Node<'a>,
        kind: FileKind,
        rule: Rule,
    ) -> Option<Source> {
        let path = self.usable_path(file, node, kind, rule)?;
        source(self.store, &path)
            .map_err(|why| self.report_missing(file, node, kind, rule, &why))
            .ok()
    }

    pub(super) fn report_missing<'a>(
        &mut self,
        file: &mut File<'a>,
        node: Node<'a>,
        kind: FileKind,
        rule: Rule,
        Missing { cause, help }: &Missing,
    ) {
        self.is_whole = false;
        let path = node.as_str().unwrap_or_default();
        let fault = fault(rule, format!("the path {} {cause}", quoted(&path)), help);
        file.add(node, fault.with_values(existing(kind), path));
    }

    pub(super) fn report_unreferenced(&mut self) {
        let mut unused = self.store.expected_files();
        unused.retain(|&path| self.is_whole && !self.checked.referenced.contains(path));
        // An unused workflow explains the files beside it.
        let folders: HashSet<&str> =
            unused.iter().filter_map(|path| path.strip_suffix("/workflow.manifest.json")).collect();
        let is_explained = |path: &str| {
            FileKind::of(path) != Some(FileKind::Workflow)
                && path.rsplit_once('/').is_some_and(|(folder, _)| folders.contains(folder))
        };
        for path in unused.iter().filter(|path| !is_explained(path)) {
            let fault = fault(
                Rule::UnreferencedFile,
                "nothing in the catalog refers to this file",
                "refer to it, or delete it",
            );
            self.checked
                .found
                .diagnostics
                .push(Diagnostic { origin: Origin::whole_file(self.store.shown(path)), ..fault });
        }
    }
}

/// What a path to this kind of file is expected to be.
pub(super) fn existing(kind: FileKind) -> String {
    let stem = if kind == FileKind::Questionnaire { "*" } else { "" };
    format!("the path of an existing {stem}{}", kind.file_name())
}

/// The id in a reference must be the id `inside` the file that it leads to.
pub(super) fn require_same_id<'a>(
    file: &mut File<'a>,
    listed: Option<Node<'a>>,
    rule: Rule,
    inside: &str,
    other_path: impl FnOnce() -> String,
) {
    if let Some(node) = listed
        && let Some(id) = node.as_str().filter(|id| id != inside)
    {
        let message = format!(
            "this id is {}, but the file that it refers to has the id {}",
            quoted(&id),
            quoted(inside)
        );
        let fault = fault(rule, message, "make the two the same").with_values(inside, id);
        file.add(node, fault.with_related(Origin::whole_file(other_path())));
    }
}
