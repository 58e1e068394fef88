//! Pages and flow diagrams for the people who review a catalog. Needs the `doc` feature.
//!
//! ```no_run
//! use cuddler::doc::{Format, Site};
//!
//! # fn main() -> Result<(), cuddler::Error> {
//! let report = Site::from_path("catalogs", Format::Html)?.write("site")?;
//! println!("{report}");
//! # Ok(())
//! # }
//! ```

mod flow;
mod layout;
mod mermaid;
mod pages;
mod prose;
mod sources;
mod store;
mod svg;
mod text;
mod writer;

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use rayon::prelude::*;
pub use store::Report;

use crate::{Catalog, Error};

/// What the pages are written in.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub enum Format {
    /// Self-contained pages with inline SVG diagrams.
    #[default]
    Html,
    /// Markdown with Mermaid diagrams.
    Markdown,
}

impl Format {
    fn extension(self) -> &'static str {
        match self {
            Self::Html => "html",
            Self::Markdown => "md",
        }
    }
}

/// An index, and a page for each workflow. The same catalogs always give the same bytes.
#[derive(Debug, Clone)]
pub struct Site {
    format: Format,
    /// By relative path, without the generated-by line.
    pages: BTreeMap<String, String>,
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
        let mut pages: BTreeMap<_, _> = (placed.par_iter())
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
    /// # Errors
    ///
    /// If there is no catalog, or one that [`Catalog::load`] refuses.
    pub fn from_path(path: impl AsRef<Path>, format: Format) -> Result<Self, Error> {
        Ok(Self::new(&sources::load(path.as_ref())?, format))
    }

    /// Writes the pages into `out`, and deletes our own unedited pages that are no longer wanted.
    ///
    /// # Errors
    ///
    /// [`Refused`](crate::ErrorKind::Refused), before any page is written, if one would replace an
    /// edited or foreign file, or go through a link out of `out`.
    pub fn write(&self, out: impl AsRef<Path>) -> Result<Report, Error> {
        store::write(self, out.as_ref(), false)
    }

    /// Like [`write`](Self::write), but replaces edited and foreign files where a page belongs.
    pub fn force_write(&self, out: impl AsRef<Path>) -> Result<Report, Error> {
        store::write(self, out.as_ref(), true)
    }

    /// Compares `out` with the pages, and writes nothing. Line endings do not count.
    ///
    /// # Errors
    ///
    /// [`Drift`](crate::ErrorKind::Drift), naming each missing, changed or stale page.
    pub fn check(&self, out: impl AsRef<Path>) -> Result<Report, Error> {
        store::check(self, out.as_ref())
    }
}
