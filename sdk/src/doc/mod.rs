//! Pages and flow diagrams for the people who review a catalog: see [`Site`]. Needs the `doc`
//! feature.

mod chart;
mod format;
mod layout;
mod mermaid;
mod pages;
mod prose;
mod sources;
mod stacks;
mod store;
mod svg;
mod text;
mod writer;

use std::collections::HashMap;
use std::path::Path;

use rayon::prelude::*;

pub use format::Format;

use crate::emit::{EmitMode, EmitReport};
use crate::{Catalog, Error};
use store::Pages;

/// An index, and a page for each workflow. The same catalogs always give the same bytes.
///
/// ```
#[doc = crate::examples::set_up!(folder)]
/// use cuddler::doc::{Format, Site};
///
/// Site::new([&catalog], Format::Markdown).emit("site")?;
/// assert!(std::fs::read_to_string("site/index.md")?.contains("Finance"));
/// # Ok::<(), cuddler::Error>(())
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct Site {
    format: Format,
    pages: Pages,
}

impl Site {
    /// Renders each [`Catalog`](struct@Catalog), in order. A repeated id gets the folder `id.2`.
    pub fn new<'a>(catalogs: impl IntoIterator<Item = &'a Catalog>, format: Format) -> Self {
        let mut uses = HashMap::new();
        let mut folder = |id: &'a str| match *uses.entry(id).and_modify(|n| *n += 1).or_insert(1) {
            1 => id.to_owned(),
            n => format!("{id}.{n}"),
        };
        let placed: Vec<_> = catalogs.into_iter().map(|c| (folder(c.id().as_str()), c)).collect();
        let layouts = &layout::Cache::default();
        let mut pages: Pages = (placed.par_iter())
            .flat_map(|(folder, catalog)| {
                catalog.workflows().par_iter().map(move |workflow| {
                    let page = pages::workflow(catalog, workflow, format, layouts);
                    (pages::path(folder, workflow, format), page)
                })
            })
            .collect();
        pages.insert(format!("index.{}", format.extension()), pages::index(&placed, format));
        Self { format, pages }
    }

    /// Renders a catalog's folder, a package, every catalog under a folder, or the latest version
    /// of each catalog in a feed.
    ///
    /// ```
    #[doc = crate::examples::set_up!(emitted)]
    /// use cuddler::doc::{Format, Site};
    ///
    /// Site::from_path("catalogs", Format::Html)?.emit("site")?;
    /// assert!(std::fs::exists("site/index.html")?);
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Usage`](crate::ErrorKind::Usage) if there is no catalog. Otherwise as for
    /// [`Catalog::load`] or, in a feed, [`Release::load`](crate::feed::Release::load).
    pub fn from_path(path: impl AsRef<Path>, format: Format) -> Result<Self, Error> {
        Ok(Self::new(&sources::load(path.as_ref())?, format))
    }

    /// Writes the pages into `out`, and deletes our own unedited pages that are no longer wanted.
    ///
    /// # Errors
    ///
    /// [`Refused`](crate::ErrorKind::Refused), before any page is written, if one would replace an
    /// edited or foreign file, or go through a link out of `out`. [`Io`](crate::ErrorKind::Io) if a
    /// file cannot be read or written.
    pub fn emit(&self, out: impl AsRef<Path>) -> Result<EmitReport, Error> {
        self.emit_with(out, EmitMode::Safe)
    }

    /// Like [`emit`](Self::emit), but can force the write, or only check for drift. Even a forced
    /// write deletes no edited page. Line endings never count as a change.
    ///
    /// # Errors
    ///
    /// As for [`emit`](Self::emit). In [`EmitMode::Check`], [`Drift`](crate::ErrorKind::Drift)
    /// names each missing, changed or stale page.
    pub fn emit_with(&self, out: impl AsRef<Path>, mode: EmitMode) -> Result<EmitReport, Error> {
        store::emit(&self.pages, self.format, out.as_ref(), mode)
    }
}
