//! The adjuncts of a catalog, each of which must be of the kind that its key declares.

use cuddler_rules::json::Node;
use cuddler_rules::path::FileKind;

use super::walk::{Walk, source};
use crate::check::fault::{fault, quoted};
use crate::check::file::File;
use crate::check::run::Found;
use crate::wire::view::CatalogManifest;
use crate::{Diagnostic, Rule};

impl Walk<'_> {
    pub(super) fn adjuncts(&mut self, file: &mut File<'_>, found: &mut Found) {
        for (kind, path) in CatalogManifest(file.root).adjuncts() {
            if let Some(fault) = self.mix_up(kind, path) {
                self.is_whole = false;
                file.add_even_if_refused(path, fault);
            } else if let Some(source) = self.open(file, path, kind, Rule::WrongAdjunct)
                && let Some(document) = found.parse(&source)
            {
                File::validate(self.run, &source, &document, Some(kind)).finish(found);
            }
        }
    }

    /// The fault of a path that names another kind of file.
    fn mix_up(&self, kind: FileKind, node: Node<'_>) -> Option<Diagnostic> {
        let path = node.as_str()?;
        let other = FileKind::of(&path).or_else(|| self.declared_kind(&path))?;
        if other == kind {
            return None;
        }
        let (expected, actual) = (kind.file_name(), other.file_name());
        let message = format!("the path {} names a `{actual}`, not a `{expected}`", quoted(&path));
        let help = format!("name a `{expected}` here, and give each adjunct its own key");
        let fault = fault(Rule::WrongAdjunct, message, help).with_code("wrong-kind");
        Some(fault.with_values(expected, actual))
    }

    /// What the `$schema` of a file says that it is.
    fn declared_kind(&self, path: &str) -> Option<FileKind> {
        let source = source(self.store, path).ok()?;
        let document = source.document().ok()?;
        self.run.schemas.declared_by(document.root())?.kind
    }
}
