//! The files to measure on, all written by the SDK.

use std::path::{Path, PathBuf};
use std::process::Command;

use cuddler::prelude::*;
use cuddler_tests::sample;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Data {
    /// Every step has five questions.
    Catalogs { catalogs: usize, workflows: usize, steps: usize },
    /// One catalog of one step.
    LongStep { questions: usize },
    /// A feed, with a package for each item.
    Feed { items: usize },
}

const WRITE: &str = "--write-data";

impl Data {
    /// In a process of its own: a child's peak memory starts from its parent's.
    pub(crate) fn write(self, folder: &Path) {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.arg(WRITE).arg(serde_json::to_string(&self).unwrap()).arg(folder);
        assert!(command.status().unwrap().success());
    }

    fn write_here(self, folder: &Path) {
        // Without the emit records, every tool sees the same files.
        let emit = |catalog: Catalog| {
            let report = catalog.emit(folder).unwrap();
            std::fs::remove_file(report.folder().join(".cuddler-emit.json")).unwrap();
        };
        match self {
            Self::Catalogs { catalogs, workflows, steps } => {
                (0..catalogs).for_each(|n| emit(catalog(&format!("catalog-{n}"), workflows, steps)))
            }
            Self::LongStep { questions } => {
                let questions = (0..questions).map(|n| sample::text(&format!("q{n}")));
                emit(sample::catalog_of([sample::empty_step("long").ask_all(questions)]));
            }
            Self::Feed { items } => {
                let catalogs = (0..items).map(|n| catalog(&format!("listed-{n}"), 1, 1));
                Feed::at(folder).publish_all(&catalogs.collect::<Vec<_>>()).unwrap();
            }
        }
    }
}

/// Does the writing, if this is the process that [`Data::write`] started.
pub(crate) fn serve(words: &[String]) -> bool {
    let [flag, data, folder] = words else { return false };
    if flag == WRITE {
        serde_json::from_str::<Data>(data).unwrap().write_here(folder.as_ref());
    }
    flag == WRITE
}

/// Instructions and sample conversations bring a step to 7 kB.
fn catalog(id: &str, workflows: usize, steps: usize) -> Catalog {
    let advice = "Record what the customer says, and tell the duty manager about anything unusual.";
    let mut draft = sample::large(id, workflows, steps, "of the intake").into_builder();
    for step in draft.workflows_mut().flat_map(|workflow| workflow.steps_mut()) {
        step.edit(|step| {
            step.instructions(format!("# Notes\n\n{}", format!("- {advice}\n").repeat(7)))
        });
    }
    for question in draft.questions_mut() {
        let usual = question.conversations()[0].clone();
        let reply = [Message::user("Let me look that up."), Message::system(advice)];
        question.edit(|question| question.conversation(usual.into_iter().chain(reply)));
    }
    draft.build().unwrap()
}

/// The files in `below`, sorted, as paths from `root`.
pub(crate) fn json_files(root: &Path, below: &Path) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for entry in root.join(below).read_dir().unwrap().map(Result::unwrap) {
        let path = below.join(entry.file_name());
        if entry.file_type().unwrap().is_dir() {
            paths.extend(json_files(root, &path));
        } else {
            paths.push(path);
        }
    }
    paths.sort();
    paths
}
