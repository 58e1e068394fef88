use cuddler::{Question, Step};
use cuddler_migrate::Importer;

use crate::{files, import};

/// A step's confirmation, or a task that is done or not.
fn is_tick(question: &Question) -> bool {
    let first = question.options().first();
    question.id() == "done" || first.is_some_and(|option| option.label() == "Done")
}

#[test]
#[ignore = "needs the corpus"]
fn some_questions_are_not_ticks() {
    let (mut all, mut all_typed) = (0, 0);
    for folder in
        ["markdown", "docx", "branching", "table", "bpmn", "uipath/sdd", "uipath/caseplan"]
    {
        let (mut steps, mut versions) = (Vec::<Step>::new(), 0);
        for path in files(folder) {
            let Ok(imported) = import(&Importer::new(), &path) else { continue };
            for workflow in imported.catalog.workflows() {
                steps.extend_from_slice(workflow.steps());
                versions += usize::from(workflow.version().to_string() != "1.0.0");
            }
        }
        let asked = || steps.iter().flat_map(Step::questions).filter(|it| it.gate().is_none());
        let (count, typed) = (asked().count(), asked().filter(|it| !is_tick(it)).count());
        let owned = steps.iter().filter(|step| step.owner().is_some()).count();
        let due = steps.iter().filter(|step| step.due().is_some()).count();
        println!(
            "{folder}: {typed} of {count} questions are not ticks ({:.1}%); of {} steps, {owned} have \
             an owner and {due} a due time; {versions} workflows have a version other than 1.0.0",
            100.0 * typed as f64 / count as f64,
            steps.len(),
        );
        (all, all_typed) = (all + count, all_typed + typed);
    }
    println!("not ticks: {all_typed} of {all} ({:.1}%)", 100.0 * all_typed as f64 / all as f64);
    assert!(all_typed * 10 > all);
}
