//! One catalog being read in a dialect. Each file is rewritten as `check` comes to it, so even the
//! keys that lead from one file to the next may be spelled otherwise.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use cuddler_rules::json::{self, Document};

use super::rewrite::{Faults, IN_OUR_SHAPE, unplaced, unreadable};
use super::{Dialect, paths};
use crate::wire::Files;
use crate::wire::view::Questionnaire;
use crate::{Diagnostic, Error, files};

pub(crate) struct Reading {
    dialect: Dialect,
    progress: Mutex<Progress>,
}

#[derive(Default)]
struct Progress {
    stored: Stored,
    /// By the real path of the file.
    faults: BTreeMap<String, Faults>,
}

/// The files of a catalog as they were before they were rewritten.
#[derive(Default)]
pub(crate) struct Stored {
    /// By real path.
    pub(crate) digests: BTreeMap<String, String>,
    /// The texts in which to find the lines of the catalog's parts, by the paths that it holds. One
    /// is empty if its lines would mislead.
    pub(crate) texts: Files,
}

impl Reading {
    pub(crate) fn new(dialect: &Dialect) -> Self {
        Self { dialect: dialect.clone(), progress: Mutex::default() }
    }

    /// The file that the catalog holds as `path`, in our shape; or nothing, and then
    /// [`finish`](Self::finish) says why.
    pub(crate) fn rewrite(&self, path: &str, name: &str, stored: Vec<u8>) -> Option<Vec<u8>> {
        let real_path = paths::real(path).into_owned();
        self.progress().stored.digests.insert(real_path.clone(), files::sha256(&stored));
        let Some(rewriter) = self.dialect.rewriter(path, name) else { return Some(stored) };
        match rewriter.read(stored.clone()) {
            Ok(ours) => {
                let lines_hold = question_ids(&stored) == question_ids(ours.as_bytes());
                let text = if lines_hold { stored } else { Vec::new() };
                self.progress().stored.texts.insert(path.into(), text);
                Some(ours.into_bytes())
            }
            Err(faults) => {
                self.progress().faults.insert(real_path, faults);
                None
            }
        }
    }

    fn progress(&self) -> MutexGuard<'_, Progress> {
        self.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Takes the outcome of our rules on the rewritten files, and returns their warnings.
    pub(crate) fn finish(
        &self,
        subject: &str,
        checked: Result<Vec<Diagnostic>, Error>,
    ) -> Result<(Vec<Diagnostic>, Stored), Error> {
        let Progress { stored, faults } = std::mem::take(&mut *self.progress());
        // Our rules took such files for missing, so what they found only follows from that.
        if !faults.is_empty() {
            return Err(unreadable(subject, faults.into_values().flatten().collect()));
        }
        match checked {
            Ok(warnings) => Ok((unplaced(warnings, IN_OUR_SHAPE), stored)),
            Err(error) => {
                let message =
                    format!("{}, once the dialect has rewritten it to our shape", error.message());
                let faults = unplaced(error.diagnostics().into(), IN_OUR_SHAPE);
                Err(Error::new(error.kind(), message).with_diagnostics(faults))
            }
        }
    }
}

fn question_ids(bytes: &[u8]) -> Option<Vec<String>> {
    let text = json::decode(bytes).ok()?;
    let document = Document::parse(&text).ok()?;
    let questionnaire = Questionnaire::new(document.root());
    questionnaire.question_ids().map(|id| Some(id?.as_str()?.into_owned())).collect()
}
