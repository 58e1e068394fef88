//! OperatorSpec packages: a manifest, a workflow guide in Markdown, and other files.

mod manifest;
mod package;

use self::package::Package;
use super::markdown;
use crate::formats::{Options, Reader};
use crate::ledger::{Entry, Ledger};
use crate::markdown_text::{escaped, fenced};
use crate::procedure::{Procedure, name_all};
use crate::refusal::Refusal;
use crate::report::Place;
use crate::source::{Source, yaml};

pub(crate) const MANIFEST: &str = "operator-workflow.yaml";

pub(crate) struct OperatorSpec;

impl Reader for OperatorSpec {
    fn extensions(&self) -> &'static [&'static str] {
        &[]
    }

    fn recognises(&self, source: &Source) -> bool {
        source.path.ends_with(MANIFEST)
    }

    fn read(
        &self,
        source: &Source,
        options: &Options,
        ledger: &mut Ledger,
    ) -> Result<Vec<Procedure>, Refusal> {
        procedures(source, options, ledger)
    }
}

fn procedures(
    source: &Source,
    options: &Options,
    ledger: &mut Ledger,
) -> Result<Vec<Procedure>, Refusal> {
    let text = source.text(ledger)?;
    let root = yaml::parse(&text)?;
    manifest::check_version(&root, ledger)?;
    let package = Package::around(&source.path)?;

    let help = "name a Markdown file inside the package there";
    let key = "state.files.workflowGuide";
    let (node, name) = (root.get(key).and_then(|node| Some((node, node.text()?))))
        .ok_or_else(|| Refusal::new(format!("it has no `{key}`, which holds the steps"), help))?;
    let guide = package.find(name).map_err(|fault| {
        Refusal::new(format!("the workflow guide `{name}` {fault}"), help).at(node.place())
    })?;
    let first_item = ledger.entries.len();
    let mut procedures = Source::read(&guide)
        .and_then(|guide| {
            super::procedures(
                source,
                markdown::outline(&guide.text(ledger)?, ledger)?,
                options,
                ledger,
            )
        })
        .map_err(|refusal| Refusal {
            place: Some(inside(name, refusal.place.as_ref())),
            ..refusal
        })?;
    for Entry { item, .. } in &mut ledger.entries[first_item..] {
        item.place = inside(name, Some(&item.place));
    }

    ledger.enter(0, None);
    manifest::account(&root, &package, ledger);
    let metadata = |key| root.get("metadata")?.get(key)?.text();
    name_all(&mut procedures, metadata("name"));
    let is_alone = procedures.len() == 1;
    if let Some(first) = procedures.first_mut() {
        let mut parts = Vec::from_iter(metadata("description").map(String::from));
        if let Some(title) = metadata("title").filter(|title| is_alone && *title != first.name) {
            parts.push(std::mem::replace(&mut first.name, title.into()));
        }
        if first.name.is_empty() {
            first.name = metadata("name").unwrap_or_default().into();
        }
        parts.extend([std::mem::take(&mut first.description), quoted(MANIFEST, &text)]);
        let others = package.other_files(&guide, ledger)?;
        parts.extend(others.iter().map(|(name, text)| quoted(name, text)));
        parts.retain(|part| !part.trim().is_empty());
        first.description = parts.join("\n\n");
    }
    Ok(procedures)
}

/// A place in a file of the package other than the manifest.
fn inside(file: &str, place: Option<&Place>) -> Place {
    Place::Element {
        element: place.map_or_else(|| file.into(), |place| format!("{file}, {place}")),
    }
}

fn quoted(name: &str, text: &str) -> String {
    format!("{}:\n\n{}", escaped(name), fenced("", text.trim_end()))
}
