//! When, and in which order, a step asks its questions.
//!
//! One edit makes the walk in `routes` part in many places. Each parting is said as the condition
//! or the order that explains it, and as a route or a gate only if none does.

use std::collections::{BTreeSet, HashMap, HashSet};

use cuddler_rules::flow::logic::Logic;

use super::Impact;
use super::change::Change;
use super::conditions::{self, Clause, Delta};
use super::log::Log;
use super::pairing::{Pair, Pairing, Side};
use super::routes::Parting;
use super::shapes::{has_other_loops, has_other_tests, is_plain_list};
use super::workflow::Versions;
use crate::words::{self, Formula, TestedBy};

const REROUTED: &str = "answers lead elsewhere";

/// An output that is asked under another condition.
struct Edit<'a> {
    /// Its first question in the new version.
    question: usize,
    delta: Delta<'a>,
    change: Change,
    /// The questions whose own routes test what differs, counted in the new version.
    routers: BTreeSet<usize>,
}

/// Returns whether a question's condition was logged as breaking.
pub(super) fn compare<'a>(versions: &Versions<'a>, step: usize, log: &mut Log<'a>) -> bool {
    let pairing = &versions.steps.pairings[step];
    let old_of: HashMap<usize, usize> =
        pairing.questions.iter().map(|pair| (pair.new, pair.old)).collect();
    let pair_of = |new: usize| Some(Pair { old: *old_of.get(&new)?, new });
    let all = &versions.partings[step];
    let mut partings = all.clone();
    partings.retain(|parting| !parting.is_of_step());

    let reordering = reordering(pairing).filter(|_| !partings.is_empty());
    let is_harmless = is_plain_list(&pairing.old) && is_plain_list(&pairing.new);
    if is_harmless {
        partings.retain(|parting| matches!(parting, Parting::Condition(_)));
    }
    let is_reordered = reordering.is_some() && !is_harmless;
    if let Some(change) = reordering {
        log.add(if is_harmless { Impact::Additive } else { Impact::Breaking }, change);
    }

    let edits = if versions.is_edited[step] { edits(versions, step) } else { Vec::new() };
    let mut edits_by_router: HashMap<usize, HashSet<&Change>> = HashMap::new();
    for edit in &edits {
        for &router in &edit.routers {
            edits_by_router.entry(router).or_default().insert(&edit.change);
        }
    }
    let is_explained = is_reordered || !edits.is_empty();
    let mut rerouted = BTreeSet::new();
    for &parting in &partings {
        let Parting::Answers(new) = parting else { continue };
        let pair = pair_of(new);
        let is_said = match edits_by_router.get(&new).map_or(0, HashSet::len) {
            0 => is_explained && !pair.is_some_and(|pair| has_other_tests(pairing, pair)),
            count => count == 1,
        };
        if !is_said || pair.is_some_and(|pair| has_other_loops(pairing, pair)) {
            rerouted.insert(new);
            let index = versions.steps.indices[step];
            let before = pair.map(|pair| versions.old.routes(index.old, pair.old));
            let after = versions.new.routes(index.new, new);
            let change = Change::value(REROUTED, before.as_deref(), Some(&after));
            log.question(&pairing.new.step.questions[new], Impact::Breaking, change);
        }
    }
    if !is_explained {
        compare_start_and_gates(versions, step, &partings, log);
    }

    let has_lost_an_output = pairing.keys.len() < pairing.old.outputs.len();
    let asks_otherwise =
        !partings.is_empty() || has_lost_an_output || all.iter().any(|it| it.is_of_step());
    let mut unexplained = outputs_that_were_or_became_optional(pairing);
    let mut is_logged = false;
    for edit in edits {
        let question = &pairing.new.step.questions[edit.question];
        let is_optional_now_or_before = unexplained.remove(&edit.question);
        if !edit.routers.is_empty() && edit.routers.is_subset(&rerouted) {
            continue;
        }
        if asks_otherwise || is_optional_now_or_before {
            log.question(question, Impact::Breaking, edit.change);
            is_logged = true;
        } else if edit.delta.names_a_new_option(versions) {
            log.question(question, Impact::Additive, edit.change);
        }
    }
    for new in unexplained {
        let question = &pairing.new.step.questions[new];
        let (before, after) = if is_always_asked(&pairing.new, &question.output_key()) {
            ("on some paths", "always")
        } else {
            ("always", "on some paths")
        };
        log.question(question, Impact::Breaking, Change::value("asked", Some(before), Some(after)));
    }
    is_logged
}

fn compare_start_and_gates<'a>(
    versions: &Versions<'a>,
    step: usize,
    partings: &BTreeSet<Parting>,
    log: &mut Log<'a>,
) {
    let (pairing, index) = (&versions.steps.pairings[step], versions.steps.indices[step]);
    let mut has_other_gates = partings.iter().any(|it| matches!(it, Parting::Condition(_)));
    if partings.contains(&Parting::Entry) {
        let firsts = [&pairing.old, &pairing.new].map(|side| side.flow.paths().first_asked());
        if let [&[old], &[new]] = firsts {
            let (before, after) =
                (versions.old.node(index.old, old), versions.new.node(index.new, new));
            log.add(Impact::Breaking, Change::value("first question", Some(&before), Some(&after)));
        } else {
            has_other_gates = true;
        }
    }
    if has_other_gates {
        let what = "its questions may be asked in other cases";
        log.add(Impact::Breaking, conditions::other_gates(what, versions, step));
        // The cause may be a route that leads to another gate.
        for &pair in &pairing.questions {
            let (old, new) = (pairing.old.question(pair.old), pairing.new.question(pair.new));
            let is_rewritten = old.targets().ne(new.targets()) || has_other_tests(pairing, pair);
            if is_rewritten && !partings.contains(&Parting::Answers(pair.new)) {
                let before = versions.old.routes(index.old, pair.old);
                let after = versions.new.routes(index.new, pair.new);
                if before != after {
                    let change = Change::value(REROUTED, Some(&before), Some(&after));
                    log.question(&pairing.new.step.questions[pair.new], Impact::Breaking, change);
                }
            }
        }
    }
}

/// The outputs whose conditions differ. One that only inherits a difference, as a follow-up does,
/// gets the change of the question that it inherits it from.
fn edits<'a>(versions: &Versions<'a>, step: usize) -> Vec<Edit<'a>> {
    let (pairing, index) = (&versions.steps.pairings[step], versions.steps.indices[step]);
    let before = words::of_questions(versions.old.workflow, index.old);
    let after = words::of_questions(versions.new.workflow, index.new);
    let mut edits = Vec::new();
    for (old_key, new_key) in &pairing.keys {
        if let Some(old) = condition(&pairing.old, old_key, &before)
            && let Some(new) = condition(&pairing.new, new_key, &after)
            && let Some(delta) = Delta::of(versions, &old, &new)
        {
            let (old, new) = (versions.old.only_if(&old), versions.new.only_if(&new));
            let gone = routers(&delta.gone).filter_map(|old| pairing.successor(old));
            edits.push(Edit {
                question: pairing.new.outputs[new_key][0],
                change: Change::value("condition", old.as_deref(), new.as_deref()),
                routers: gone.chain(routers(&delta.come)).collect(),
                delta,
            });
        }
    }

    edits.sort_by_key(|edit| (edit.delta.kept.len(), edit.question));
    let words = |clauses: &[Clause<'_>]| Vec::from_iter(clauses.iter().map(|it| it.words.clone()));
    let mut outermost = HashMap::new();
    for Edit { delta, change, .. } in &mut edits {
        let kept = words(&delta.kept);
        let (outer_kept, outer_change) = outermost
            .entry((words(&delta.gone), words(&delta.come)))
            .or_insert_with(|| (kept.clone(), change.clone()));
        if outer_kept.iter().all(|clause| kept.contains(clause)) {
            change.clone_from(outer_change);
        }
    }
    edits.sort_by_key(|edit| edit.question);
    edits
}

/// When one of the questions of an output is asked.
fn condition<'a>(
    side: &Side<'_>,
    key: &str,
    of_questions: &[Option<Formula<'a>>],
) -> Option<Formula<'a>> {
    let givers = &side.outputs[key];
    if givers.len() > 1 && is_always_asked(side, key) {
        return Some(words::always());
    }
    let each: Option<Vec<_>> = givers.iter().map(|&giver| of_questions[giver].clone()).collect();
    Some(Logic::any(each?))
}

fn routers(clauses: &[Clause<'_>]) -> impl Iterator<Item = usize> + use<> {
    let tests = clauses.iter().flat_map(|clause| clause.formula.tests());
    let routed = tests.filter(|test| test.by == TestedBy::Routes);
    Vec::from_iter(routed.map(|test| test.source.question)).into_iter()
}

fn is_always_asked(side: &Side<'_>, key: &str) -> bool {
    side.flow.paths().is_one_always_asked(&side.outputs[key])
}

/// Each by its first question in the new version.
fn outputs_that_were_or_became_optional(pairing: &Pairing<'_>) -> BTreeSet<usize> {
    let Pairing { old, new, keys, .. } = pairing;
    let mut outputs = BTreeSet::new();
    for (old_key, new_key) in keys {
        if is_always_asked(old, old_key) != is_always_asked(new, new_key) {
            outputs.insert(new.outputs[new_key][0]);
        }
    }
    outputs
}

/// The order of the questions that both versions always ask, if it differs.
fn reordering(pairing: &Pairing<'_>) -> Option<Change> {
    let (old, new) = (pairing.old.flow.paths(), pairing.new.flow.paths());
    let mut before = pairing.questions.clone();
    before.retain(|pair| old.is_always_asked(pair.old) && new.is_always_asked(pair.new));
    let mut after = before.clone();
    before.sort_by_key(|pair| old.stage(pair.old));
    after.sort_by_key(|pair| new.stage(pair.new));
    if before == after {
        return None;
    }
    let [before, after] = [before, after].map(|pairs| {
        Vec::from_iter(pairs.iter().map(|pair| &*pairing.new.question(pair.new).id)).join(", ")
    });
    Some(Change::value("order of questions", Some(&before), Some(&after)))
}
