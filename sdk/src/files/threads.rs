//! Starting threads takes longer than checking a small catalog, so little work does without them.

use std::path::Path;

use rayon::prelude::*;

/// So many folders, or files of up to [`SMALL_FILE`] bytes, are little work.
const FEW: usize = 16;
const SMALL_FILE: u64 = 32 << 10;

#[derive(Clone, Copy)]
pub(crate) enum Threads {
    /// Only the caller's.
    One,
    All,
}

impl Threads {
    /// For listing this many folders.
    pub(crate) fn for_folders(count: usize) -> Self {
        if count <= FEW { Self::One } else { Self::All }
    }

    /// For reading these files.
    pub(crate) fn for_files(mut paths: impl ExactSizeIterator<Item = impl AsRef<Path>>) -> Self {
        let are_started = rayon::current_thread_index().is_some();
        let is_small = |path: &Path| path.metadata().is_ok_and(|file| file.len() <= SMALL_FILE);
        if !are_started && paths.len() <= FEW && paths.all(|path| is_small(path.as_ref())) {
            Self::One
        } else {
            Self::All
        }
    }

    /// The outcomes are in the order of the items.
    pub(crate) fn map<T: Send, R: Send>(
        self,
        items: Vec<T>,
        work: impl Fn(T) -> R + Send + Sync,
    ) -> Vec<R> {
        match self {
            Self::All if items.len() > 1 => items.into_par_iter().map(work).collect(),
            Self::All | Self::One => items.into_iter().map(work).collect(),
        }
    }
}
