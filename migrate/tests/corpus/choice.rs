//! Whether the right procedure is chosen, and a marker stands where it is not.

use cuddler_migrate::{Importer, report::Status};
use serde_json::Value;

use crate::documents::start_alike;
use crate::{corpus, import};

#[test]
#[ignore = "needs the corpus"]
fn a_wrong_step_list_has_a_marker_and_most_right_ones_have_none() {
    let (mut labelled, mut right, mut wrong_unmarked, mut right_marked) = (0, 0, 0, 0);
    for file in ["expected-steps.json", "expected-jumps.json"] {
        let labels: Value =
            serde_json::from_slice(&std::fs::read(corpus().join(file)).unwrap()).unwrap();
        for (name, label) in labels.as_object().unwrap() {
            if !name.ends_with(".md") && !name.ends_with(".docx") {
                continue;
            }
            // The labels list the steps of a loop one by one.
            let importer = Importer::new().keep_steps_apart(true);
            let imported = import(&importer, &corpus().join(name)).unwrap();
            let steps = imported.catalog.workflows().iter().flat_map(|each| each.steps());
            let titles: Vec<&str> = steps.map(|step| step.title()).collect();
            let is_right = agree(&titles, label["steps"].as_array().unwrap());
            let is_marked = imported.report.files()[0].items().iter().any(|item| {
                item.status() == Status::Unresolved
                    && item.reason().is_some_and(|reason| reason.contains("--section"))
            });
            if !is_right || is_marked {
                println!("{name}: right {is_right}, marked {is_marked}");
            }
            labelled += 1;
            right += usize::from(is_right);
            wrong_unmarked += usize::from(!is_right && !is_marked);
            right_marked += usize::from(is_right && is_marked);
        }
    }
    println!(
        "choice: {right} of {labelled} step lists right; {wrong_unmarked} wrong without a marker; \
         {right_marked} right with a marker about the choice"
    );
    assert!(right * 100 >= labelled * 95);
    assert_eq!(wrong_unmarked, 0);
    assert!(right_marked * 4 <= right);
}

fn agree(titles: &[&str], labels: &[Value]) -> bool {
    titles.len() == labels.len()
        && titles
            .iter()
            .zip(labels)
            .all(|(title, label)| start_alike(title, label.as_str().unwrap()))
}
