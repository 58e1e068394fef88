//! Gives each procedure its id, proves it valid, and puts it in its catalog.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use cuddler::__files::shown;
use cuddler::prelude::*;
use cuddler::{Error, ErrorKind};
use rayon::prelude::*;

use super::discover::{Found, How};
use super::earlier::Earlier;
use super::naming::{self, as_title, default_name, own_name, stem};
use super::read::Outcome;
use super::{Import, Importer};
use crate::ids::Ids;
use crate::ids::kept::{self, Known, Wanted};
use crate::markdown_text::one_line;
use crate::procedure::{Lowered, Lowering, Procedure};
use crate::refusal::Refusal;
use crate::report::{FileReport, Report};

const FIRST_VERSION: Version = version!("1.0.0");

/// The procedures that go into one catalog.
#[derive(Default)]
struct Group<'a> {
    members: Vec<Member<'a>>,
    /// The paths of the sources whose procedures have each name.
    namesakes: HashMap<Id, Vec<&'a Path>>,
}

struct Member<'a> {
    /// The index of its source.
    file: usize,
    /// Its index among the procedures of that source.
    index: usize,
    path: &'a Path,
    procedure: &'a Procedure,
}

struct Built {
    /// The index of its catalog.
    catalog: usize,
    workflow: Workflow,
    /// For each item of the procedure, the id of its step.
    homes: Vec<Id>,
    /// Its id is that of an earlier import, and not one that its source would give it.
    is_renamed: bool,
}

struct Assembly {
    id: Id,
    name: String,
    earlier: Earlier,
    workflows: Vec<Workflow>,
}

pub(super) fn catalogs(
    importer: &Importer,
    paths: &[PathBuf],
    found: &[Found],
    outcomes: Vec<Outcome>,
) -> Result<Import, Error> {
    let (mut assemblies, mut ids) = (Vec::new(), Ids::default());
    let mut built: Vec<BTreeMap<usize, Result<Built, Refusal>>> = Vec::new();
    built.resize_with(found.len(), BTreeMap::new);
    for (name, mut group) in groups(importer, found, &outcomes) {
        let (id, name) = match (&importer.id, name) {
            (Some(id), _) => (id.clone(), id.to_string()),
            (None, name) => {
                let name = name.map_or_else(|| default_name(paths), String::from);
                (ids.claim_whole(&name), name)
            }
        };
        let earlier = Earlier::find(importer.out.as_deref(), &id);
        for (Found { path, .. }, outcome) in found.iter().zip(&outcomes) {
            // Its workflow will be kept, so another file of its name must not take that id.
            if outcome.procedures.is_err() && earlier.may_be_from(path) {
                group.namesakes.entry(Id::slug(stem(path))).or_default().push(path);
            }
        }
        let results = group.build(assemblies.len(), earlier.workflows());
        for (member, result) in group.members.iter().zip(results) {
            built[member.file].insert(member.index, result);
        }
        assemblies.push(Assembly { id, name, earlier, workflows: Vec::new() });
    }

    let mut report = Report { files: Vec::new() };
    for ((found, outcome), built) in found.iter().zip(outcomes).zip(built) {
        let (file, built) = account(found, outcome, built.into_values().collect());
        report.files.push(file);
        for Built { catalog, workflow, .. } in built {
            assemblies[catalog].workflows.push(workflow);
        }
    }

    let mut import = Import { drafts: Vec::new(), report, kept: BTreeMap::new() };
    for Assembly { id, name, earlier, mut workflows } in assemblies {
        if workflows.is_empty() {
            continue;
        }
        if importer.keep_going {
            let kept = earlier.keep(&mut workflows, &mut import.report.files)?;
            import.kept.insert(id.clone(), kept);
        }
        let draft = Catalog::builder(id)
            .name(importer.name.clone().unwrap_or_else(|| as_title(&name)))
            .description("Imported procedures.")
            .version(importer.version.unwrap_or(FIRST_VERSION))
            .workflows(workflows);
        import.drafts.push(draft);
    }
    if importer.name.is_some() && import.drafts.len() > 1 {
        let count = import.drafts.len();
        let message = format!(
            "the sources make {count} catalogs, which cannot share one name; give an id too, to make one"
        );
        return Err(Error::new(ErrorKind::Usage, message));
    }
    Ok(import)
}

/// By the name of the catalog, where the source decides that.
fn groups<'a>(
    importer: &Importer,
    found: &'a [Found],
    outcomes: &'a [Outcome],
) -> BTreeMap<Option<&'a str>, Group<'a>> {
    let mut groups: BTreeMap<_, Group<'_>> = BTreeMap::new();
    for (file, (Found { path, .. }, outcome)) in found.iter().zip(outcomes).enumerate() {
        for (index, procedure) in outcome.procedures.iter().flatten().enumerate() {
            // An id from the user puts everything into one catalog.
            let name = if importer.id.is_some() { None } else { procedure.catalog.as_deref() };
            let group = groups.entry(name).or_default();
            group.members.push(Member { file, index, path, procedure });
            group.namesakes.entry(Id::slug(own_name(path, procedure))).or_default().push(path);
        }
    }
    groups
}

impl Group<'_> {
    fn build(&self, catalog: usize, earlier: &[Workflow]) -> Vec<Result<Built, Refusal>> {
        let lowerings: Vec<Lowering<'_>> =
            self.members.par_iter().map(|member| Lowering::new(&member.procedure.items)).collect();
        let ids = self.ids(&lowerings, earlier);
        let earlier: HashMap<&Id, &Workflow> = earlier.iter().map(|it| (it.id(), it)).collect();
        let build = |((member, lowering), id): ((&Member<'_>, &Lowering<'_>), Id)| {
            let Lowered { steps, homes } = lowering.finish(earlier.get(&id).copied());
            let name = Id::slug(own_name(member.path, member.procedure));
            let is_renamed = earlier.contains_key(&id) && !id.as_str().contains(name.as_str());
            Ok(Built { catalog, workflow: member.workflow(id, steps)?, homes, is_renamed })
        };
        self.members.par_iter().zip(&lowerings).zip(ids).map(build).collect()
    }

    fn ids(&self, lowerings: &[Lowering<'_>], earlier: &[Workflow]) -> Vec<Id> {
        let mut names = Vec::new();
        for Member { path, procedure, .. } in &self.members {
            let name = own_name(path, procedure);
            names.push(naming::qualified(&name, path, &self.namesakes[&Id::slug(&name)]));
        }
        let mut ids = Ids::default();
        let usual: Vec<Id> = names.iter().map(|name| ids.claim_whole(name)).collect();
        if earlier.is_empty() {
            return usual;
        }
        let wanted = self.members.par_iter().zip(lowerings).zip(usual);
        let wanted: Vec<Wanted<'_>> =
            wanted.map(|((member, lowering), usual)| member.wanted(lowering, usual)).collect();
        let known: Vec<Known<'_>> = earlier.par_iter().map(Known::workflow).collect();
        let kept = kept::ids(&wanted, &known);
        let mut ids = Ids::keeping(kept.iter().flatten());
        let claim = |(id, name): (Option<Id>, String)| id.unwrap_or_else(|| ids.claim_whole(&name));
        kept.into_iter().zip(names).map(claim).collect()
    }
}

impl<'a> Member<'a> {
    fn wanted(&self, lowering: &Lowering<'_>, usual: Id) -> Wanted<'a> {
        let name = own_name(self.path, self.procedure);
        let mut own = vec![usual];
        own.extend(naming::qualified_ids(&name, self.path));
        let title = Some(self.procedure.name.as_str()).filter(|name| !name.is_empty());
        Wanted { own, stem: Some(Id::slug(name)), title, wording: lowering.wording() }
    }

    fn workflow(
        &self,
        id: Id,
        steps: Vec<cuddler::builder::StepBuilder>,
    ) -> Result<Workflow, Refusal> {
        let file_name = self.path.file_name().unwrap_or_default().to_string_lossy();
        let or_else = |text: &str, fallback: String| {
            if one_line(text).is_empty() { fallback } else { text.into() }
        };
        let Procedure { name, description, version, .. } = self.procedure;
        let built = Workflow::builder(id)
            .origin(&file_name)
            .name(or_else(name, as_title(&stem(self.path))))
            .description(or_else(description, format!("Imported from {file_name}.")))
            .version(version.unwrap_or(FIRST_VERSION))
            .steps(steps)
            .build();
        built.map_err(|error| {
            let causes: Vec<&str> =
                error.diagnostics().iter().take(3).map(|diagnostic| diagnostic.message()).collect();
            Refusal::new(
                format!("it gives no valid workflow: {}", causes.join("; ")),
                "correct that part of the source",
            )
        })
    }
}

/// The report on one source, and its workflows unless it is refused.
fn account(
    found: &Found,
    Outcome { kind, ledger, procedures }: Outcome,
    built: Result<Vec<Built>, Refusal>,
) -> (FileReport, Vec<Built>) {
    let mut file = FileReport {
        path: shown(&found.path),
        kind,
        refusal: None,
        is_left_unread: matches!(found.how, How::Unread(_)),
        warnings: ledger.warnings,
        items: Vec::new(),
    };
    let built = match procedures.and(built) {
        Ok(built) => built,
        Err(refusal) => {
            file.refusal = Some(refusal.message(&file.path));
            file.is_left_unread = !matches!(found.how, How::Unlisted(_));
            return (file, Vec::new());
        }
    };
    for entry in ledger.entries {
        let mut item = entry.item;
        if let Some(Built { workflow, homes, .. }) = entry.procedure.and_then(|at| built.get(at)) {
            item.workflow = Some(workflow.id().clone());
            item.step = entry.part.and_then(|index| homes.get(index)).cloned();
        }
        file.items.push(item);
    }
    for Built { workflow, .. } in built.iter().filter(|built| built.is_renamed) {
        let id = workflow.id();
        file.warnings.push(format!("it says what the earlier `{id}` said, and so keeps that id"));
    }
    (file, built)
}
