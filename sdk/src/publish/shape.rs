//! The shape of a feed's files: ours, or a dialect's.

use std::path::Path;

use cuddler_rules::json::Node;

use super::Package;
#[cfg(feature = "check")]
use crate::dialect::{Dialect, of_rewritten_file, paths};
use crate::wire::feed::items;
use crate::wire::listing::Contents;
use crate::{Catalog, Error, files};

#[derive(Debug, Clone)]
pub(super) enum Shape {
    Ours,
    #[cfg(feature = "check")]
    Theirs(Dialect),
}

impl Shape {
    #[cfg(feature = "check")]
    pub(super) fn dialect(&self) -> Option<&Dialect> {
        match self {
            Self::Ours => None,
            Self::Theirs(dialect) => Some(dialect),
        }
    }

    pub(super) fn package(&self, catalog: &Catalog) -> Result<Package, Error> {
        let contents = Contents::of(catalog);
        match self {
            Self::Ours => Package::new(contents, &catalog.files()?, catalog.warnings()),
            #[cfg(feature = "check")]
            Self::Theirs(dialect) => {
                let files = dialect.files_of(catalog)?;
                Package::new(with_real_paths(contents), &files, catalog.warnings())
            }
        }
    }

    /// The feed file at `path`, in our shape.
    pub(super) fn read_feed(&self, path: &Path) -> Result<Vec<u8>, Error> {
        let bytes = files::read(path)?;
        match self {
            Self::Ours => Ok(bytes),
            #[cfg(feature = "check")]
            Self::Theirs(dialect) => Ok(dialect.read_feed(&files::named(path), bytes)?.into()),
        }
    }

    /// Adds what the shape has to do with it to an `error` in reading the items of `feed`.
    pub(super) fn explain(&self, error: Error, feed: Node<'_>) -> Error {
        match self {
            Self::Ours if items(feed).any(|item| item.missing_part().is_some()) => {
                let note = "note: an item's shape is provisional, our guess; add to a feed of \
                    another shape through a dialect, since `--schemas` only checks it";
                Error::invalid(format!("{}\n{note}", error.message()))
            }
            Self::Ours => error,
            #[cfg(feature = "check")]
            Self::Theirs(_) => of_rewritten_file(error),
        }
    }

    /// The text to write to the feed file at `path`, for one in our shape.
    #[cfg_attr(not(feature = "check"), allow(unused_variables))]
    pub(super) fn feed_text(&self, path: &Path, ours: String) -> Result<String, Error> {
        match self {
            Self::Ours => Ok(ours),
            #[cfg(feature = "check")]
            Self::Theirs(dialect) => dialect.write_feed(&files::named(path), &ours),
        }
    }
}

#[cfg(feature = "check")]
fn with_real_paths(mut contents: Contents) -> Contents {
    for workflow in &mut contents.workflows {
        workflow.path = paths::real(&workflow.path).into_owned();
        for script in &mut workflow.scripts {
            script.path = paths::real(&script.path).into_owned();
        }
    }
    contents
}
