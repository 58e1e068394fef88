//! Gives each procedure its id, proves it valid, and puts it in its catalog.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use cuddler::prelude::*;

use super::Import;
use super::discover::Found;
use super::read::Outcome;
use crate::ids::Ids;
use crate::markdown_text::one_line;
use crate::procedure::Procedure;
use crate::refusal::Refusal;
use crate::report::{FileReport, Report};
use crate::source;

const FIRST_VERSION: Version = version!("1.0.0");

pub(super) fn catalogs(
    id: Option<&Id>,
    paths: &[PathBuf],
    found: &[Found],
    outcomes: Vec<Outcome>,
) -> Import {
    // The `--id` puts everything into one catalog.
    let catalog_of = |procedure: &Procedure| procedure.catalog.clone().filter(|_| id.is_none());
    let mut uses: HashMap<_, Vec<&Path>> = HashMap::new();
    for (file, procedures) in found
        .iter()
        .zip(&outcomes)
        .filter_map(|(file, outcome)| Some((file, outcome.procedures.as_ref().ok()?)))
    {
        for procedure in procedures {
            uses.entry((catalog_of(procedure), Id::slug(own_name(&file.path, procedure))))
                .or_default()
                .push(&file.path);
        }
    }

    let mut catalogs: BTreeMap<Option<String>, (Ids, Vec<Workflow>)> = BTreeMap::new();
    let mut report = Report { files: Vec::new() };
    for (Found { path, .. }, Outcome { kind, ledger, procedures }) in found.iter().zip(outcomes) {
        let build = |procedure: Procedure| {
            let (catalog, name) = (catalog_of(&procedure), own_name(path, &procedure));
            let name = qualified(&name, path, &uses[&(catalog.clone(), Id::slug(&name))]);
            let id = catalogs.entry(catalog.clone()).or_default().0.claim_whole(&name);
            Ok((catalog, workflow(id, path, procedure)?))
        };
        let mut file = FileReport {
            path: source::shown(path),
            kind,
            refusal: None,
            warnings: ledger.warnings,
            items: Vec::new(),
        };
        match procedures.and_then(|procedures| {
            procedures.into_iter().map(build).collect::<Result<Vec<_>, Refusal>>()
        }) {
            Ok(workflows) => {
                for (procedure, mut item) in ledger.items {
                    item.workflow = procedure
                        .and_then(|index| workflows.get(index))
                        .map(|(_, workflow)| workflow.id().clone());
                    file.items.push(item);
                }
                workflows.into_iter().for_each(|(catalog, workflow)| {
                    catalogs.entry(catalog).or_default().1.push(workflow)
                });
            }
            Err(refusal) => file.refusal = Some(refusal.message(&file.path)),
        }
        report.files.push(file);
    }

    let mut ids = Ids::default();
    let drafts = catalogs.into_iter().filter(|(_, (_, workflows))| !workflows.is_empty()).map(
        |(name, (_, workflows))| {
            let name = name.or(id.map(Id::to_string)).unwrap_or_else(|| default_name(paths));
            Catalog::builder(id.cloned().unwrap_or_else(|| ids.claim_whole(&name)))
                .name(as_title(&name))
                .description("Imported procedures.")
                .version(FIRST_VERSION)
                .workflows(workflows)
        },
    );
    Import { drafts: drafts.collect(), report }
}

fn workflow(id: Id, path: &Path, procedure: Procedure) -> Result<Workflow, Refusal> {
    let file_name = path.file_name().unwrap_or_default().to_string_lossy();
    let or_else =
        |text: String, fallback: String| if one_line(&text).is_empty() { fallback } else { text };
    Workflow::builder(id)
        .origin(&file_name)
        .name(or_else(procedure.name, as_title(&stem(path))))
        .description(or_else(procedure.description, format!("Imported from {file_name}.")))
        .version(FIRST_VERSION)
        .steps(procedure.steps)
        .build()
        .map_err(|error| {
            let causes: Vec<&str> =
                error.diagnostics().iter().take(3).map(|diagnostic| diagnostic.message()).collect();
            Refusal::new(
                format!("it gives no valid workflow: {}", causes.join("; ")),
                "correct that part of the source",
            )
        })
}

fn own_name(path: &Path, procedure: &Procedure) -> String {
    procedure.id.clone().unwrap_or_else(|| stem(path))
}

/// Files of one name are told apart by the nearest part of their paths that differs.
fn qualified(name: &str, path: &Path, namesakes: &[&Path]) -> String {
    let part = |path: &Path, depth: usize| match depth {
        0 => Some(stem(path)),
        _ => Some(path.ancestors().nth(depth)?.file_name()?.to_string_lossy().into_owned()),
    };
    let others = || namesakes.iter().filter(|other| **other != path).take(100);
    let differing =
        (0..8).map_while(|depth| Some((depth, part(path, depth)?))).find(|(depth, own)| {
            Id::slug(own) != Id::slug(name)
                && others().any(|other| part(other, *depth).as_ref() != Some(own))
        });
    match differing {
        Some((_, qualifier)) => format!("{qualifier} {name}"),
        None if others().any(|other| other.extension() != path.extension()) => {
            format!("{name} {}", source::extension(path))
        }
        None => name.into(),
    }
}

fn stem(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    stem.strip_suffix(".sop").unwrap_or(&stem).into()
}

fn default_name(paths: &[PathBuf]) -> String {
    let folder_name =
        |path: &Path| Some(path.canonicalize().ok()?.file_name()?.to_string_lossy().into_owned());
    let name = match paths {
        [only] if only.is_dir() => folder_name(only),
        [only] if only.ends_with(crate::document::operator_spec::MANIFEST) => {
            folder_name(&only.with_file_name("."))
        }
        [only] => Some(stem(only)),
        _ => None,
    };
    name.unwrap_or_else(|| "imported".into())
}

/// `hot-plates` becomes `Hot plates`.
fn as_title(name: &str) -> String {
    let words = one_line(&name.replace(['-', '_'], " "));
    let mut chars = words.chars();
    chars
        .next()
        .map_or_else(|| "Untitled".into(), |first| first.to_uppercase().chain(chars).collect())
}
