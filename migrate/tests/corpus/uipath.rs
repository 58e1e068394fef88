use cuddler_migrate::report::Status;
use cuddler_migrate::{Importer, SourceKind};
use serde_json::Value;

use crate::{files, import, words};

/// The names of the stages and of the tasks, found without the importer.
fn names(source: &str) -> (Vec<String>, Vec<String>) {
    let Ok(plan) = serde_json::from_str::<Value>(source) else {
        let headed = |prefix: &str, word: &str| {
            let headings =
                source.lines().filter_map(|line| line.strip_prefix(prefix)?.split_once(": "));
            let named = headings.filter(|(label, _)| label.contains(word));
            named.map(|(_, name)| name.split(" (`").next().unwrap().trim().into()).collect()
        };
        return (headed("### ", "Stage"), headed("##### ", "Task"));
    };
    let list = |value: &Value| value.as_array().cloned().unwrap_or_default();
    let mut stages = list(&plan["nodes"]);
    stages.retain(|node| node["type"].as_str().unwrap().ends_with("Stage"));
    let lanes = stages.iter().flat_map(|stage| list(&stage["data"]["tasks"]));
    let tasks = lanes.flat_map(|lane| if lane.is_array() { list(&lane) } else { vec![lane] });
    let name = |name: &Value| name.as_str().unwrap().trim().to_owned();
    (
        stages.iter().map(|stage| name(&stage["data"]["label"])).collect(),
        tasks.map(|task| name(task.get("displayName").unwrap_or(&task["id"]))).collect(),
    )
}

#[test]
#[ignore = "needs the corpus"]
fn every_case_keeps_every_stage_and_task() {
    let (mut cases, mut stage_count, mut task_count) = (0, 0, 0);
    for path in [files("uipath/caseplan"), files("uipath/sdd")].concat() {
        let (source, imported) =
            (std::fs::read_to_string(&path).unwrap(), import(&Importer::new(), &path).unwrap());
        assert_eq!(imported.report.files()[0].kind(), Some(SourceKind::UiPath), "{path:?}");
        let ((stages, tasks), steps) = (names(&source), imported.catalog.workflows()[0].steps());
        assert_eq!(steps.len(), stages.len().max(1), "{path:?}");
        for stage in &stages {
            assert!(steps.iter().any(|step| step.title() == stage), "{path:?}: {stage}");
        }
        let mut asked: Vec<&str> =
            steps.iter().flat_map(|step| step.questions()).map(|each| each.title()).collect();
        for task in &tasks {
            let found = asked.iter().position(|title| title == task);
            asked.swap_remove(found.unwrap_or_else(|| panic!("{path:?}: {task}")));
        }
        if path.extension().unwrap() == "md" {
            let lost = &words(&source) - &words(&imported.text);
            let is_numbering =
                |word: &String| word.len() <= 2 || word.contains(|c: char| c.is_ascii_digit());
            assert!(lost.iter().all(is_numbering), "{path:?}: {lost:?}");
        }
        (cases, stage_count, task_count) =
            (cases + 1, stage_count + stages.len(), task_count + tasks.len());
    }
    println!("uipath: {cases} cases, {stage_count} stages and {task_count} tasks, all kept");
}

#[test]
#[ignore = "needs the corpus"]
fn the_deliberate_defects_are_unresolved() {
    let mut reasons = String::new();
    for path in
        files("uipath/caseplan").iter().filter(|path| path.to_string_lossy().contains("-invalid-"))
    {
        let report = import(&Importer::new(), path).unwrap().report;
        let unresolved =
            report.files()[0].items().iter().filter(|item| item.status() == Status::Unresolved);
        reasons.extend(unresolved.filter_map(|item| item.reason()));
    }
    for defect in ["names no single stage", "the task type", "no escalation \"any\""] {
        assert!(reasons.contains(defect), "{defect} is not in {reasons}");
    }
}
