//! What a script adds to the readers: formats of its own, and a say in every outline.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;
use std::sync::Arc;

use super::{Options, Reader};
use crate::document::{self, outline::Outline};
use crate::ledger::Ledger;
use crate::procedure::Procedure;
use crate::refusal::Refusal;
use crate::source::{self, Source};

pub(crate) type Read =
    dyn Fn(&[u8]) -> Result<Outline, Box<dyn std::error::Error + Send + Sync>> + Send + Sync;
pub(crate) type Edit = dyn Fn(&Path, &mut Outline) + Send + Sync;

#[derive(Clone, Default)]
pub(crate) struct Script {
    /// By the ending of a file's name, in lower case.
    pub(crate) readers: BTreeMap<String, Arc<Read>>,
    pub(crate) edits: Vec<Arc<Edit>>,
}

impl Script {
    pub(crate) fn reads(&self, path: &Path) -> bool {
        self.readers.contains_key(&source::extension(path))
    }

    pub(crate) fn edit(&self, path: &Path, outline: &mut Outline) {
        for edit in &self.edits {
            edit(path, outline);
        }
    }
}

impl fmt::Debug for Script {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Script").field("readers", &self.readers.keys()).finish_non_exhaustive()
    }
}

/// Stands for all of a script's readers.
pub(crate) struct Custom;

impl Reader for Custom {
    fn extensions(&self) -> &'static [&'static str] {
        &[]
    }

    fn recognises(&self, _: &Source) -> bool {
        false
    }

    fn read(
        &self,
        source: &Source,
        options: &Options,
        ledger: &mut Ledger,
    ) -> Result<Vec<Procedure>, Refusal> {
        let Some(read) = options.script.readers.get(&source.extension()) else {
            return Err(Refusal::new(
                "the script has no reader for it",
                "add one with `Importer::reader`",
            ));
        };
        let outline = read(&source.bytes).map_err(|cause| {
            Refusal::new(cause.to_string(), "correct the file, or the script's reader for it")
        })?;
        document::procedures(source, outline, options, ledger)
    }
}
