//! The sequences of tasks that a model and a workflow allow. It shares nothing with the importer.

use std::collections::BTreeSet;

use cuddler::{Next, Workflow};
use roxmltree::Node;

/// Every beginning of a run up to a length. A whole run also appears with `END` after it.
pub(crate) type Runs = BTreeSet<Vec<String>>;

const END: &str = "END";

/// `visit` gives a state's task, if it is one, and the states after it. `None` is the end.
fn runs<S: Ord + Copy>(
    starts: Vec<Option<S>>,
    length: usize,
    visit: impl Fn(S) -> (Option<String>, Vec<Option<S>>),
) -> Runs {
    let mut open: Vec<_> = starts.into_iter().map(|start| (start, Vec::new())).collect();
    let (mut seen, mut runs) = (BTreeSet::new(), Runs::new());
    while let Some((state, mut run)) = open.pop() {
        if !seen.insert((state, run.clone())) {
            continue;
        }
        let (task, after) = state.map_or((Some(END.into()), Vec::new()), &visit);
        run.extend(task);
        if run.len() < length {
            open.extend(after.into_iter().map(|state| (state, run.clone())));
        }
        runs.insert(run);
    }
    runs.retain(|run| !run.is_empty());
    runs
}

pub(crate) fn name(node: Node<'_, '_>) -> String {
    node.attribute("name").unwrap_or("").split_whitespace().collect::<Vec<_>>().join(" ")
}

pub(crate) fn is_task(node: Node<'_, '_>) -> bool {
    node.tag_name().name().to_lowercase().ends_with("task") && node.has_attribute("id")
}

pub(crate) fn of_model(process: Node<'_, '_>, length: usize) -> Runs {
    let starts = process.children().filter(|node| node.tag_name().name() == "startEvent");
    runs(starts.map(|node| node.attribute("id")).collect(), length, |id| {
        let node = process.children().find(|node| node.attribute("id") == Some(id)).unwrap();
        let flows = process.children().filter(|flow| {
            flow.tag_name().name() == "sequenceFlow" && flow.attribute("sourceRef") == Some(id)
        });
        let after: Vec<_> = flows.map(|flow| flow.attribute("targetRef")).collect();
        (is_task(node).then(|| name(node)), if after.is_empty() { vec![None] } else { after })
    })
}

/// Answers each question with each of its options. A task is a question that can be "not done".
pub(crate) fn of_workflow(workflow: &Workflow, length: usize) -> Runs {
    let entry = |step: usize| Some((step, workflow.steps().get(step)?.entry()));
    runs(vec![entry(0)], length, |(step, id)| {
        let question = workflow.steps()[step].question(id).unwrap();
        let after = question.options().iter().map(|option| {
            let route = question.routes().iter().find(|route| {
                route.condition().comparisons().all(|test| test.1.as_str() == Some(option.value()))
            });
            match route.map_or(question.default_route(), |route| route.next()) {
                Next::Goto(id) => Some((step, id)),
                _ => entry(step + 1),
            }
        });
        let is_task = question.options().iter().any(|option| option.value() == "not-done");
        (is_task.then(|| question.title().into()), after.collect())
    })
}
