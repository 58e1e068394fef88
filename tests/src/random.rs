//! Random catalogs, for the property tests.

use cuddler::builder::{CatalogBuilder, QuestionBuilder, StepBuilder};
use cuddler::prelude::*;
use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::sample::{self, id};

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn prose() -> impl Strategy<Value = String> {
    "[a-zA-Z][ -~\t\r\n\u{0}\u{7f}\u{2028}é审🙂]{0,12}"
}

/// An answer type, a title, the `for_ai` text, and routes as an operand and a jump.
type Sketch = (AnswerType, String, Option<String>, Vec<(u8, Option<usize>)>);

fn question(
    index: usize,
    count: usize,
    (answer, title, for_ai, routes): Sketch,
) -> QuestionBuilder {
    let mut question = Question::of_type(answer, id(format!("q-{index}")), &title);
    if answer.has_options() {
        question = question.options((0..3).map(|n| (format!("v {n}"), &title)));
    }
    if let Some(text) = for_ai {
        question =
            question.for_ai(&text).conversation([Message::system(&text), Message::user(text)]);
    }
    for (operand, jump) in routes {
        let next = jump.map_or(Next::Complete, |to| Next::goto(id(format!("q-{}", to % count))));
        question = match answer {
            AnswerType::Number | AnswerType::Percentage => {
                question.when(f64::from(operand) / 3.0.., next)
            }
            AnswerType::Date => question.when(..Date::new(operand.into(), 2, 28).unwrap(), next),
            _ => question.when(format!("v {}", operand % 3), next),
        };
    }
    question
}

/// Questions, a summary and a script.
type StepSketch = (Vec<Sketch>, Option<String>, Option<Vec<u8>>);

fn step() -> impl Strategy<Value = StepSketch> {
    let routes = vec((any::<u8>(), option::of(0..6_usize)), 0..3);
    let sketch = (proptest::sample::select(AnswerType::ALL), prose(), option::of(prose()), routes);
    (vec(sketch, 1..6), option::of(prose()), option::of(vec(any::<u8>(), 0..8)))
}

pub fn step_without_loops() -> impl Strategy<Value = Step> {
    step().prop_map(|(sketches, ..)| {
        let count = sketches.len();
        let questions = sketches.into_iter().enumerate().map(|(index, mut sketch)| {
            for (_, jump) in &mut sketch.3 {
                *jump = jump.filter(|to| to % count > index);
            }
            question(index, count, sketch)
        });
        let step = sample::empty_step("s").ask_all(questions);
        step.allow(Rule::DeadRule).allow(Rule::UnreachableQuestion).build().unwrap()
    })
}

/// Catalogs that break none of the standard's rules, but may break ours.
pub fn catalog() -> impl Strategy<Value = CatalogBuilder> {
    (vec(vec(step(), 1..4), 1..3), prose(), any::<bool>()).prop_map(|(workflows, name, extras)| {
        let step = |(n, (sketches, text, script)): (usize, StepSketch)| {
            let count = sketches.len();
            let questions =
                sketches.into_iter().enumerate().map(|(i, sketch)| question(i, count, sketch));
            let mut step: StepBuilder = sample::empty_step(&format!("s{n}")).ask_all(questions);
            if let Some(text) = text {
                step = step.summary(&text).instructions(text);
            }
            if let Some(script) = script {
                step = step.script(script).only_if(id!("s0"), id!("q-0"), "v 1");
            }
            step
        };
        let workflows = (workflows.into_iter().enumerate()).map(|(n, steps)| {
            sample::workflow(&format!("w{n}"), steps.into_iter().enumerate().map(step))
        });
        let mut catalog = sample::catalog(workflows).name(&name);
        if extras {
            catalog = catalog.source_plugin(name).exported_at("2026-12-31t23:59:60z");
            for kind in [AdjunctKind::Plugin, AdjunctKind::Skill, AdjunctKind::ExecWorkflow] {
                catalog = catalog.adjunct(Adjunct::new(kind, r#"{"b": [], "a": null}"#));
            }
        }
        Rule::ALL.iter().fold(catalog, |catalog, &rule| catalog.allow(rule))
    })
}
