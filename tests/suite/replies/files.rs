//! A catalog as JSON, in which anything can be changed.

use std::collections::BTreeMap;

use cuddler::prelude::*;
use cuddler_tests::files::{self, scratch};
use serde_json::Value;

use super::player::ever_asked;

#[derive(Clone)]
pub(super) struct Files {
    /// The manifest of the first workflow, which is the one that is played.
    pub(super) manifest: Value,
    /// The questionnaires of its steps, by path.
    pub(super) steps: BTreeMap<String, Value>,
    /// The ids of the questions that some path asked before any edit, by the path of their step.
    pub(super) asked: BTreeMap<String, Vec<Value>>,
    manifest_path: String,
    others: BTreeMap<String, Vec<u8>>,
}

impl Files {
    /// Each title gets its question's key, so that a player can tell the questions apart.
    pub(super) fn of(catalog: &Catalog) -> Self {
        let out = scratch();
        let mut others = files::tree(catalog.emit(&out).unwrap().folder());
        let mut take = |path: &str| -> Value {
            serde_json::from_slice(&others.remove(path).unwrap()).unwrap()
        };
        let manifest_path = format!("{}/workflow.manifest.json", catalog.workflows()[0].id());
        let (manifest, mut steps) = (take(&manifest_path), BTreeMap::new());
        let mut asked = BTreeMap::new();
        for (entry, step) in
            manifest["steps"].as_array().unwrap().iter().zip(catalog.workflows()[0].steps())
        {
            let path = entry["questionnairePath"].as_str().unwrap();
            let ids = ever_asked(step).map(|question| question.id().as_str().into());
            asked.insert(path.to_owned(), ids.collect());
            let mut step = take(path);
            for question in step["questions"].as_array_mut().unwrap() {
                let [title, key] =
                    ["title", "outputKey"].map(|key| question[key].as_str().unwrap());
                question["title"] = format!("{title} {key}").into();
            }
            steps.insert(path.to_owned(), step);
        }
        Self { manifest, steps, asked, manifest_path, others }
    }

    pub(super) fn load(&self) -> Result<Catalog, cuddler::Error> {
        let out = scratch();
        for (path, json) in self.steps.iter().chain([(&self.manifest_path, &self.manifest)]) {
            files::write(out.path().join(path), json.to_string());
        }
        for (path, bytes) in &self.others {
            files::write(out.path().join(path), bytes);
        }
        Catalog::load(out.path())
    }

    /// Both versions of all that decides a result, for a failing test to show.
    pub(super) fn diff(&self, new: &Self) -> String {
        let [old, new] = [self, new].map(|files| {
            let mut text = String::new();
            for entry in files.manifest["steps"].as_array().unwrap() {
                let step = &files.steps[entry["questionnairePath"].as_str().unwrap()];
                text += &format!("{} starts at {}\n", entry["id"], step["entryQuestionId"]);
                for question in step["questions"].as_array().unwrap() {
                    let keys =
                        ["questionId", "title", "outputKey", "answerType", "options", "routing"];
                    let facts = keys.map(|key| question[key].to_string()).join(" ");
                    text += &format!("  {facts} {}\n", question["for-ai"][0]["input"]);
                }
            }
            text.replace(['"', '\\'], "")
        });
        similar::TextDiff::from_lines(&old, &new).unified_diff().context_radius(99).to_string()
    }
}
