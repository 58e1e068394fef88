//! Gives each procedure its id, proves it valid, and puts it in its catalog.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use cuddler::__files::shown;
use cuddler::Error;
use cuddler::prelude::*;

use super::discover::Found;
use super::earlier::Earlier;
use super::naming::{as_title, default_name, own_name, qualified, stem};
use super::read::Outcome;
use super::{Import, Importer};
use crate::ids::Ids;
use crate::markdown_text::one_line;
use crate::procedure::Procedure;
use crate::refusal::Refusal;
use crate::report::{FileReport, Report};

const FIRST_VERSION: Version = version!("1.0.0");

pub(super) fn catalogs(
    importer: &Importer,
    paths: &[PathBuf],
    found: &[Found],
    outcomes: Vec<Outcome>,
) -> Result<Import, Error> {
    let (id, out) = (importer.id.as_ref(), importer.out.as_deref());
    // The `--id` puts everything into one catalog.
    let catalog_of = |procedure: &Procedure| procedure.catalog.clone().filter(|_| id.is_none());
    let mut uses: HashMap<_, Vec<&Path>> = HashMap::new();
    let main_id = id.cloned().unwrap_or_else(|| Ids::default().claim_whole(&default_name(paths)));
    let earlier = Earlier::find(out, &main_id);
    for (Found { path, .. }, outcome) in found.iter().zip(&outcomes) {
        match &outcome.procedures {
            Ok(procedures) => {
                for procedure in procedures {
                    let name = Id::slug(own_name(path, procedure));
                    uses.entry((catalog_of(procedure), name)).or_default().push(path);
                }
            }
            // Its workflow will be kept, so the other file's must keep its id.
            Err(_) if earlier.had_namesake(path) => {
                uses.entry((None, Id::slug(stem(path)))).or_default().push(path);
            }
            Err(_) => {}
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
            path: shown(path),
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
    let mut import = Import { drafts: Vec::new(), report, kept: BTreeMap::new() };
    for (name, (_, mut workflows)) in catalogs {
        if workflows.is_empty() {
            continue;
        }
        let name = name.or(id.map(Id::to_string)).unwrap_or_else(|| default_name(paths));
        let id = id.cloned().unwrap_or_else(|| ids.claim_whole(&name));
        if importer.keep_going {
            let kept = Earlier::find(out, &id).keep(&mut workflows, &mut import.report.files)?;
            import.kept.insert(id.clone(), kept);
        }
        let draft = Catalog::builder(id)
            .name(as_title(&name))
            .description("Imported procedures.")
            .version(FIRST_VERSION)
            .workflows(workflows);
        import.drafts.push(draft);
    }
    Ok(import)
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
