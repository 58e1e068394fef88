//! Which of the labelled jumps can be taken, found by running each imported workflow.

use std::collections::{BTreeSet, HashSet};

use cuddler::run::Session;
use cuddler::{AnswerType, Question, Workflow};
use cuddler_migrate::Importer;
use cuddler_migrate::report::Status;
use serde_json::{Value, json};

use crate::documents::start_alike;
use crate::{corpus, files, import};

/// From one labelled step to another, counted from 1. No target means the end.
type Way = (u64, Option<u64>);

#[test]
#[ignore = "needs the corpus"]
fn labelled_jumps_are_routes_and_few_are_invented() {
    let labels = std::fs::read(corpus().join("expected-jumps.json")).unwrap();
    let labels: Value = serde_json::from_slice(&labels).unwrap();
    let (mut real, mut found, mut invented) = (0, 0, 0);
    for path in files("branching") {
        let name = format!("branching/{}", path.file_name().unwrap().to_string_lossy());
        let steps = labels[&name]["steps"].as_array().unwrap();
        let steps: Vec<&str> = steps.iter().map(|step| step.as_str().unwrap()).collect();
        // Further on, a label may spell a formula differently from a title.
        let steps: Vec<&str> =
            steps.iter().map(|step| &step[..step.floor_char_boundary(20)]).collect();
        let ways = |key: &str| -> BTreeSet<Way> {
            let jumps = labels[&name][key].as_array().unwrap().iter();
            jumps.map(|jump| (jump["step"].as_u64().unwrap(), jump["to"].as_u64())).collect()
        };
        let (expected, defensible) = (ways("jumps"), ways("other"));

        let imported = import(&Importer::new(), &path).unwrap();
        let walks = imported.catalog.workflows().iter().map(|workflow| Walk::of(workflow, &steps));
        let walk = walks.max_by_key(|walk| walk.starts.len()).unwrap();
        let missed: Vec<_> = expected.difference(&walk.ways).collect();
        let is_plain =
            |(from, to): &Way| *to == Some(from + 1) || to.is_none() && *from == walk.last();
        let mut extra = Vec::from_iter(walk.ways.difference(&expected));
        extra.retain(|way| !is_plain(way) && !defensible.contains(way));
        let (known, markers) = (walk.starts.len(), imported.report.count(Status::Unresolved));
        println!(
            "{name}: {known} of {} steps, {markers} markers, missed {missed:?}, invented {extra:?}",
            steps.len()
        );
        real += expected.len();
        found += expected.len() - missed.len();
        invented += extra.len();
    }
    println!("branching: {found} of {real} jumps are routes, and {invented} routes are invented");
    assert!(found * 10 >= real * 9);
    assert!(invented * 20 <= real);
}

struct Walk {
    /// The step and the question at which each labelled step starts.
    starts: Vec<(usize, usize)>,
    ways: BTreeSet<Way>,
    /// Each question, with the routed answers before it.
    seen: HashSet<(usize, usize, Vec<String>)>,
}

impl Walk {
    fn of(workflow: &Workflow, labels: &[&str]) -> Self {
        let mut starts = Vec::new();
        for (index, step) in workflow.steps().iter().enumerate() {
            let is_next = |starts: &[_], title| {
                labels.get(starts.len()).is_some_and(|it| start_alike(title, it))
            };
            let asked = step.questions().iter().enumerate().filter(|(_, it)| it.gate().is_none());
            // In a step that is several, each of the later ones starts at a question with its title.
            for (count, (at, question)) in asked.enumerate() {
                let is_task = question.options().iter().any(|option| option.value() == "not-done");
                let title = if count == 0 { step.title() } else { question.title() };
                if (count == 0 || !is_task) && is_next(&starts, title) {
                    starts.push((index, at));
                }
            }
        }
        let mut walk = Self { starts, ways: BTreeSet::new(), seen: HashSet::new() };
        walk.visit(workflow, &mut Session::new(workflow), 0, &[]);
        walk
    }

    fn last(&self) -> u64 {
        self.starts.len() as u64
    }

    fn visit(
        &mut self,
        workflow: &Workflow,
        session: &mut Session<'_>,
        from: u64,
        history: &[String],
    ) {
        let Some((step, question)) = session.current() else {
            self.ways.insert((from, None));
            return;
        };
        let index = workflow.steps().iter().position(|it| it.id() == step.id()).unwrap();
        let at = step.questions().iter().position(|it| it.id() == question.id()).unwrap();
        let here = self.starts.partition_point(|start| *start <= (index, at)) as u64;
        if here != from {
            self.ways.insert((from, Some(here)));
        }
        if !self.seen.insert((index, at, history.to_vec())) {
            return;
        }
        for answer in answers(question) {
            // Only the answers that a gate reads can change where later steps lead.
            let mut history = history.to_vec();
            let mut gates =
                workflow.steps().iter().flat_map(|it| it.questions()).filter_map(Question::gate);
            if gates.any(|gate| gate.step() == step.id() && gate.question() == question.id()) {
                let name = format!("{index}/{at}=");
                history.retain(|entry| !entry.starts_with(&name));
                history.push(format!("{name}{answer}"));
                history.sort();
            }
            session.answer(answer).unwrap();
            self.visit(workflow, session, here, &history);
            session.back();
        }
    }
}

fn answers(question: &Question) -> Vec<Value> {
    match question.answer_type() {
        AnswerType::SelectOne => question.options().iter().map(|it| json!(it.value())).collect(),
        AnswerType::SelectMany => vec![json!([])],
        AnswerType::Number | AnswerType::Percentage => vec![json!(1)],
        AnswerType::Date => vec![json!("2027-01-01")],
        _ => vec![json!("text")],
    }
}
