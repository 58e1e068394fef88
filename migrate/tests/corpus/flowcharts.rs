use cuddler_migrate::{Importer, report::Status};

use crate::{files, import, words};

#[test]
#[ignore = "needs the corpus"]
fn flowcharts_are_understood_and_keep_their_words() {
    for path in files("flowchart") {
        let imported = import(&Importer::new(), &path).unwrap();
        let workflows = imported.catalog.workflows();
        let steps = workflows.iter().flat_map(|workflow| workflow.steps());
        let questions = steps.flat_map(|step| step.questions());
        let routed = questions.filter(|question| !question.routes().is_empty()).count();
        let unresolved = imported.report.count(Status::Unresolved);
        let (name, count) = (path.file_name().unwrap().display(), workflows.len());
        println!(
            "flowchart/{name}: {count} workflows, {routed} questions route, {unresolved} unresolved"
        );

        let source = words(&std::fs::read_to_string(&path).unwrap());
        let lost = source.difference(&words(&imported.text)).count();
        assert!(lost * 100 <= source.len(), "{name} lost {lost} words");
        assert!(!imported.text.contains("is not understood"), "{name}");
    }
}
