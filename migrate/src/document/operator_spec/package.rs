//! The files of a package. Nothing outside its folder is ever read.

use std::path::{Component, Path, PathBuf};

use cuddler::__files::limits::{Limit, MAX_FILE_BYTES};
use cuddler::__files::shown;

use super::{MANIFEST, inside};
use crate::ledger::Ledger;
use crate::refusal::Refusal;
use crate::source::{Source, folder};

pub(super) struct Package {
    /// With its links resolved.
    root: PathBuf,
}

impl Package {
    pub(super) fn around(manifest: &Path) -> Result<Self, Refusal> {
        let root = manifest.with_file_name(".").canonicalize().map_err(unreadable)?;
        Ok(Self { root })
    }

    /// The real path of a file that the manifest names, or what is wrong with it.
    pub(super) fn find(&self, name: impl AsRef<Path>) -> Result<PathBuf, &'static str> {
        const OUTSIDE: &str = "is outside the package";
        let depth = name.as_ref().components().try_fold(0_usize, |depth, part| match part {
            Component::Normal(_) => Some(depth + 1),
            Component::CurDir => Some(depth),
            Component::ParentDir => depth.checked_sub(1),
            Component::RootDir | Component::Prefix(_) => None,
        });
        depth.ok_or(OUTSIDE)?;
        match self.root.join(name).canonicalize() {
            Ok(path) if path.starts_with(&self.root) => Ok(path),
            Ok(_) => Err(OUTSIDE),
            Err(_) => Err("does not exist"),
        }
    }

    /// The name and text of every file but the manifest and the guide.
    pub(super) fn other_files(
        &self,
        guide: &Path,
        ledger: &mut Ledger,
    ) -> Result<Vec<(String, String)>, Refusal> {
        let (mut files, mut total) = (Vec::new(), 0);
        for relative in self.listing()? {
            let name = shown(&relative);
            let text = match self.find(&relative) {
                Ok(path) if path == guide || name == MANIFEST => continue,
                Ok(path) => Source::read(&path)
                    .and_then(|source| source.text(&mut Ledger::default()))
                    .map_err(|refusal| refusal.cause),
                Err(fault) => Err(format!("it is a link whose target {fault}")),
            };
            match text {
                Ok(text) => {
                    total += text.len() as u64;
                    if total > MAX_FILE_BYTES {
                        return Err(Refusal::past_limit(format!("{} in one package", Limit::File)));
                    }
                    let reason = "a file of the package, kept as text in the description";
                    ledger.approximated(inside(&name, None), &text, reason);
                    files.push((name, text));
                }
                Err(reason) => ledger.dropped(inside(&name, None), &name, reason),
            }
        }
        Ok(files)
    }

    /// Sorted and relative, without hidden or generated files. Links are not followed.
    fn listing(&self) -> Result<Vec<PathBuf>, Refusal> {
        let contents = folder::contents(&self.root, None);
        if let Some(cause) = contents.unreadable.first().and_then(|first| first.error.io_error()) {
            return Err(unreadable(cause));
        }
        let relative = contents.files.iter().flat_map(|path| path.strip_prefix(&self.root));
        let mut files: Vec<PathBuf> = relative.map(PathBuf::from).collect();
        files.sort();
        Ok(files)
    }
}

fn unreadable(cause: impl std::fmt::Display) -> Refusal {
    Refusal::new(
        format!("the package cannot be read: {cause}"),
        "check that its folders may be read",
    )
}
