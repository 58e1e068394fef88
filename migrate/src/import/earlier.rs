//! The catalog of an earlier import, and its workflows whose sources are now refused.
//!
//! Nothing records which source gave a workflow, so its id has to tell. In doubt it is kept.

use std::path::{Path, PathBuf};

use cuddler::__files::{self as files, FileKind, Listing};
use cuddler::{Catalog, Error, ErrorKind, Id, Workflow};

use super::naming;
use crate::formats::unread::REFUSED_EXTENSIONS;
use crate::report::FileReport;
use crate::source;

/// Such a file often gives several workflows, of which one may well have the file's name.
const MANIFOLD_EXTENSIONS: &[&str] = &["bpmn", "bpmn2", "ods", "xls", "xlsm", "xlsx", "xml"];

/// The catalog that an import is about to replace.
#[derive(Default)]
pub(super) struct Earlier {
    folder: PathBuf,
    /// The ids of its workflows.
    ids: Vec<Id>,
    /// `None` if there is none. One that does not load is replaced as if it were not there.
    catalog: Option<Result<Catalog, Error>>,
}

impl Earlier {
    pub(super) fn find(out: Option<&Path>, catalog: &Id) -> Self {
        let Some(Ok(listing)) = out.map(|out| Listing::read(&out.join(catalog.as_str()))) else {
            return Self::default();
        };
        let mut ids = Vec::new();
        for name in listing.names() {
            if listing.path().join(name).join(FileKind::Workflow.file_name()).is_file() {
                ids.extend(Id::new(name));
            }
        }
        let catalog = (!ids.is_empty()).then(|| Catalog::load(listing.path()));
        Self { folder: listing.path().into(), ids, catalog }
    }

    pub(super) fn workflows(&self) -> &[Workflow] {
        match &self.catalog {
            Some(Ok(catalog)) => catalog.workflows(),
            Some(Err(_)) | None => &[],
        }
    }

    /// Whether one of its workflows has an id that this file can give.
    pub(super) fn may_be_from(&self, path: &Path) -> bool {
        possible_ids(path).iter().any(|id| self.ids.contains(id))
    }

    /// Adds the earlier workflows of refused sources to `workflows`, each in its old place, and
    /// names them in the refusals. Returns their ids.
    pub(super) fn keep(
        &self,
        workflows: &mut Vec<Workflow>,
        sources: &mut [FileReport],
    ) -> Result<Vec<Id>, Error> {
        let mut orphans = self.ids.clone();
        orphans.retain(|id| workflows.iter().all(|workflow| workflow.id() != id));
        let (mut kept, mut in_doubt) = (Vec::new(), None);
        for source in sources {
            let Some(refusal) = &mut source.refusal else { continue };
            let path = Path::new(&source.path);
            let own = possible_ids(path);
            let extension = source::extension(path);
            let mut is_explained = REFUSED_EXTENSIONS.contains(&extension.as_str());
            for id in orphans.extract_if(.., |id| own.contains(id)) {
                *refusal += &format!("\n  note: its earlier workflow `{id}` is kept");
                is_explained = !MANIFOLD_EXTENSIONS.contains(&extension.as_str());
                kept.push(id);
            }
            if !is_explained && in_doubt.is_none() {
                in_doubt = Some(refusal);
            }
        }
        if let Some(refusal) = in_doubt {
            for id in orphans {
                *refusal += &format!(
                    "\n  note: the earlier workflow `{id}` is kept, as it may be a refused source's"
                );
                kept.push(id);
            }
        }
        if !kept.is_empty() {
            self.restore(&kept, workflows)?;
        }
        Ok(kept)
    }

    fn restore(&self, kept: &[Id], workflows: &mut Vec<Workflow>) -> Result<(), Error> {
        if let Some(Err(cause)) = &self.catalog {
            let message = format!(
                "nothing was imported, because the earlier workflows of refused sources cannot be kept\n\
                 {cause}\nhelp: correct the refused sources, or repair or delete {}",
                files::shown(&self.folder)
            );
            return Err(Error::new(ErrorKind::Refused, message));
        }
        let mut place = 0;
        for earlier in self.workflows() {
            if kept.contains(earlier.id()) {
                workflows.insert(place, earlier.clone());
                place += 1;
            } else if let Some(index) = workflows.iter().position(|new| new.id() == earlier.id()) {
                place = index + 1;
            }
        }
        Ok(())
    }
}

fn possible_ids(path: &Path) -> Vec<Id> {
    let mut ids = naming::qualified_ids(&naming::stem(path), path);
    ids.push(naming::plain_id(path));
    ids
}
