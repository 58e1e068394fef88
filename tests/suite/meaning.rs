//! Every command takes the same meaning from a step. Set `MEANING_CASES` for a longer run.

use cuddler::diff::{Bump, Diff};
use cuddler::prelude::*;
use cuddler::run::{Run, Session};
use cuddler::{Diagnostic, Version};
use cuddler_tests::files::{self, scratch};
use cuddler_tests::plan::{Ask, Dice, Kind, Plan, dice};
use cuddler_tests::strict::padded;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::check::check;
use crate::random::seeded;

/// A walk that is longer than this is taken never to end.
const MOST_MOVES: usize = 60;

#[derive(Debug, Clone, Copy)]
struct Move {
    step: usize,
    question: usize,
    answer: usize,
}

/// What the standard and the definition of a gate say, with nothing of the SDK in it.
fn walk(Plan(steps): &Plan, mut reply: impl FnMut(usize, &Ask) -> usize) -> Option<Vec<Move>> {
    let mut moves: Vec<Move> = Vec::new();
    for (step, asks) in steps.iter().enumerate() {
        let mut next = Some(0);
        while let Some(question) = next {
            let ask = &asks[question];
            let answer = match ask.kind {
                Kind::Gate { step, question, test } => {
                    let source = &steps[step][question];
                    let is_read =
                        |m: &&Move| m.step == step && steps[step][m.question].is_copy_of(source);
                    let last = moves.iter().rfind(is_read);
                    usize::from(last.is_some_and(|last| source.kind.passes(test, last.answer)))
                }
                Kind::Choice { .. } | Kind::Many | Kind::Number => reply(step, ask),
            };
            moves.push(Move { step, question, answer });
            let rule = ask.rules.iter().find(|rule| ask.kind.passes(rule.test, answer));
            next = rule.map_or(ask.default, |rule| rule.target);
            if moves.len() > MOST_MOVES {
                return None;
            }
        }
    }
    Some(moves)
}

fn random_walk(plan: &Plan, dice: &mut Dice) -> Option<Vec<Move>> {
    walk(plan, |_, ask| dice.below(ask.kind.answers()))
}

/// The moves that a person makes.
fn asked<'a>(plan: &'a Plan, moves: &'a [Move]) -> impl Iterator<Item = (Move, &'a Ask)> {
    let all = moves.iter().map(|&each| (each, &plan.0[each.step][each.question]));
    all.filter(|(_, ask)| !matches!(ask.kind, Kind::Gate { .. }))
}

fn outputs(plan: &Plan, moves: &[Move]) -> Value {
    let mut outputs = json!({});
    for (each, ask) in asked(plan, moves) {
        outputs[format!("s{}", each.step)][ask.output_key()] = ask.kind.spell(each.answer);
    }
    outputs
}

fn findings(diagnostics: &[Diagnostic]) -> Vec<String> {
    let mut findings = Vec::new();
    for each in diagnostics {
        // A builder has no file to point at, so its message starts by naming the step.
        let message = match each.message().split_once("`: ") {
            Some((place, message)) if place.starts_with("step `") => message,
            _ => each.message(),
        };
        findings.push(format!("{}: {message} {:?}", each.rule(), each.help()));
    }
    findings.sort();
    findings
}

fn breaks(catalog: &Catalog, rules: &[Rule]) -> bool {
    catalog.warnings().iter().any(|warning| rules.contains(&warning.rule()))
}

fn cases(usual: u32) -> ProptestConfig {
    seeded(std::env::var("MEANING_CASES").map_or(usual, |cases| cases.parse().unwrap()))
}

proptest! {
    #![proptest_config(cases(400))]

    #[test]
    fn build_and_check_report_the_same_findings(mut dice in dice()) {
        let (catalog, out) = (Plan::roll(&mut dice).draft().build().unwrap(), scratch());
        let folder = catalog.emit(&out).unwrap().folder().to_owned();
        prop_assert_eq!(findings(check(&folder).diagnostics()), findings(catalog.warnings()));
        prop_assert_eq!(findings(Catalog::load(&folder).unwrap().warnings()), findings(catalog.warnings()));
    }

    #[test]
    fn a_session_walks_as_the_definition_does(mut dice in dice()) {
        let plan = Plan::roll(&mut dice);
        let catalog = plan.draft().build().unwrap();
        for _ in 0..4 {
            let Some(moves) = random_walk(&plan, &mut dice) else { continue };
            let mut session = Session::new(&catalog.workflows()[0]);
            for (each, ask) in asked(&plan, &moves) {
                let due = session.current().map(|(step, question)| format!("{}/{}", step.id(), question.id()));
                prop_assert_eq!(due, Some(format!("s{}/q{}", each.step, each.question)), "{:?}", plan);
                session.answer(ask.kind.spell(each.answer)).unwrap();
            }
            prop_assert!(session.current().is_none(), "{:?}", plan);
            prop_assert_eq!(session.outputs(), outputs(&plan, &moves));
        }
    }

    #[test]
    fn a_finished_run_replays_and_fits_its_types_and_schemas(mut dice in dice()) {
        let plan = Plan::roll(&mut dice);
        let catalog = plan.draft().build().unwrap();
        // Outputs cannot show an answer that another question has overwritten.
        if breaks(&catalog, &[Rule::DuplicateOutputKey]) {
            return Ok(());
        }
        let out = scratch();
        for round in 0..4 {
            let Some(moves) = random_walk(&plan, &mut dice) else { continue };
            let (outputs, path) = (outputs(&plan, &moves), out.path().join(format!("{round}.json")));
            let context = format!("{plan:?}\n{moves:?}\n{outputs}");
            let padded = padded(&catalog.workflows()[0], &outputs);
            for answers in [&outputs, &padded] {
                files::write(&path, answers.to_string());
                let replay = Run::new(&catalog, "flow").unwrap().answers_file(&path).finish();
                let replayed = replay.map(|session| session.outputs()).map_err(|error| error.to_string());
                prop_assert_eq!(replayed, Ok(outputs.clone()), "{}", context);
            }

            for step in catalog.workflows()[0].steps() {
                let Some(answers) = outputs.get(step.id().as_str()) else { continue };
                // This is all that a derived `from_outputs` does before it fills the fields.
                let read = cuddler::__private::read_step(step, answers);
                prop_assert!(read.is_ok(), "{:?}\n{}", read, context);
                let schema = step.output_schema();
                prop_assert!(jsonschema::is_valid(&schema, answers), "{}\n{}", schema, context);

                let (strict, padded) = (step.strict_output_schema(), &padded[step.id().as_str()]);
                prop_assert!(jsonschema::is_valid(&strict, padded), "{}\n{}", strict, context);
                prop_assert_eq!(cuddler::__private::read_step(step, padded).ok(), read.ok(), "{}", context);
            }
        }
    }

    #[test]
    fn a_bump_that_diff_calls_enough_is_published(mut dice in dice()) {
        let mut plan = Plan::roll(&mut dice);
        let old = plan.draft().build().unwrap();
        plan.change(&mut dice);
        let version: Version = ["1.0.0", "1.0.1", "1.1.0", "2.0.0"][dice.below(4)].parse().unwrap();
        let mut draft = plan.draft().version(version);
        match dice.below(6) {
            1 => draft.workflow_mut("flow").unwrap().edit(|flow| flow.version(version!("1.0.1"))),
            2 => draft.workflow_mut("flow").unwrap().steps_mut().for_each(|step| step.edit(|step| step.write_format())),
            _ => {}
        }
        let new = draft.build().unwrap();

        let (diff, feed) = (Diff::between(&old, &new), scratch());
        Feed::at(&feed).publish(&old).unwrap();
        let published = Feed::at(&feed).publish(&new);
        let is_accepted = published.as_ref().is_ok_and(|published| published.warnings().is_empty());
        prop_assert_eq!(diff.is_bump_enough(), is_accepted, "{}\n{:?}", diff, published);
    }

    #[test]
    fn a_change_that_is_not_breaking_keeps_the_results_of_the_same_replies(mut dice in dice()) {
        let old = Plan::roll(&mut dice);
        let mut new = old.clone();
        new.change(&mut dice);
        let diff = Diff::between(&old.draft().build().unwrap(), &new.draft().build().unwrap());
        if diff.required_bump() == Bump::Major {
            return Ok(());
        }
        for _ in 0..8 {
            // A person answers by what they are asked, and by how often they have been asked it.
            let replies: Vec<usize> = (0..29).map(|_| dice.below(12)).collect();
            let play = |plan: &Plan| {
                let mut times = [[0; 7]; 3];
                let moves = walk(plan, |step, ask| {
                    let time = &mut times[step][ask.title % 100];
                    *time += 1;
                    replies[(step * 7 + ask.title % 100 + *time * 11) % 29] % ask.kind.answers()
                });
                Some((outputs(plan, &moves?), times.concat()))
            };
            let (Some((before, old_times)), Some((after, new_times))) = (play(&old), play(&new)) else {
                continue;
            };
            // A new question may offer a way back, and whoever takes it gives other replies.
            let meets_new_question = old_times.iter().zip(&new_times).any(|(&old, &new)| old == 0 && new > 0);
            if meets_new_question && new_times.iter().any(|&times| times > 1) {
                continue;
            }
            for (step, answers) in before.as_object().unwrap() {
                for (key, answer) in answers.as_object().unwrap() {
                    prop_assert_eq!(&after[step][key], answer, "{}\n{:?}\n{:?}", diff, old, new);
                }
            }
        }
    }
}
