//! The index: a short list of the workflows of each catalog.

use super::writer::Writer;
use super::{Format, markers, page, prose, text};
use crate::Catalog;
use crate::error::counted;

/// Of a workflow's description, which is whole on its own page.
const MOST_LETTERS: usize = 110;
/// A catalog's description that is longer follows its workflows, folded.
const MOST_LEADING_LETTERS: usize = 300;

pub(super) fn write(catalogs: &[(String, &Catalog)], format: Format) -> String {
    let mut w = Writer::new(format);
    w.heading(1, "_top", &w.line().words("Catalogs"));
    for (folder, catalog) in catalogs {
        w.heading(2, folder, &w.line().text(catalog.name()));
        let facts = format!("Version {} · {}", catalog.version(), catalog.id());
        w.paragraph("meta", &w.line().words(&facts));
        let is_short = page::is_short(catalog.description(), MOST_LEADING_LETTERS);
        if is_short {
            w.prose(catalog.description(), catalog.name());
        }
        let mut items = Vec::new();
        for workflow in catalog.workflows() {
            let steps = counted(workflow.steps().len(), "step");
            let facts = format!(" · {steps} · version {}", workflow.version());
            let name = text::cut(&text::label(workflow.name()), MOST_LETTERS);
            let mut item = (w.line())
                .link(&page::path(folder, workflow, format), |line| line.verbatim(&name))
                .styled("meta", |line| line.words(&facts));
            if markers::has_any(workflow) {
                item = item.words(" ").styled("flag", |line| line.words("⚠ has unresolved points"));
            }
            let gist = prose::gist(workflow.description(), workflow.name());
            if !gist.is_empty() {
                let joint = if w.is_html() { " " } else { " — " };
                let gist = text::cut(&gist, MOST_LETTERS);
                item = item.words(joint).styled("gist", |line| line.verbatim(&gist));
            }
            items.push(item);
        }
        w.list("workflows", &items);
        if !is_short {
            w.folded("About this catalog", |w| w.prose(catalog.description(), catalog.name()));
        }
    }
    w.finish("Catalogs")
}
