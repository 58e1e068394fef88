//! Whether a person has to confirm the choice of procedure, and the marker that asks them to.

use super::choose::{Choice, Reading};
use super::evidence::{CLOSE, CONVINCING, Evidence, PLAUSIBLE};
use super::nodes::Kind;
use super::runs::{self, Shape};
use super::sections::{self, Role};
use super::survey::Survey;
use super::weight::Candidate;
use super::{named, vocabulary};

const WEAK: &str = "nothing clearly marks a procedure; confirm that these are its steps";
const SECTIONS: &str =
    "its sections were taken for the steps, but they may be chapters, or procedures of their own";
const SEVERAL: &str = "its lists were taken for a workflow each, but they may be the parts of one";
const LATE_START: &str = "the steps do not start at 1, so some may be missing";
const RIVALLED: &str = "the choice of procedure was close";

/// What the marker says, if one is needed.
pub(super) fn about(
    survey: &Survey,
    candidates: &[Candidate],
    choice: &Choice,
    reading: &Reading,
    title: Option<&str>,
) -> Option<String> {
    let (Reading::Best(chosen) | Reading::Cases(chosen)) = *reading;
    let mut others: Vec<&Candidate> = Vec::new();
    let mut has_rival = false;
    for other in candidates {
        let first = other.run.first();
        let at = choice.procedures.partition_point(|run| run.first() < first);
        let is_taken = choice.procedures.get(at).is_some_and(|run| run.starts == other.run.starts);
        if is_taken || other.run.starts == chosen.run.starts {
            continue;
        }
        let is_rival = match reading {
            Reading::Best(best) => is_rival(survey, choice, other, best),
            Reading::Cases(cases) => is_rival_of_cases(survey, choice, other, cases),
        };
        has_rival |= is_rival;
        if is_rival || other.weight >= PLAUSIBLE {
            others.push(other);
        }
    }
    let weakness = match reading {
        Reading::Best(best) => weakness(survey, choice, best),
        Reading::Cases(cases) => leaves_work_out(survey, cases).then_some(WEAK),
    };
    let reason = weakness.or(has_rival.then_some(RIVALLED))?;
    others.sort_by_key(|other| -other.weight);
    Some(marker(survey, reason, chosen, &others, title, choice.procedures.len() > 1))
}

/// Why the best run is in doubt even with nothing to rival it.
fn weakness(survey: &Survey, choice: &Choice, best: &Candidate) -> Option<&'static str> {
    let (nodes, run) = (survey.nodes, &best.run);
    let span = run.span(nodes);
    // A numbered list with nothing but a title above it and listings below it can only be the procedure.
    let is_whole_body = nodes[span.start].number().is_some()
        && nodes[span.end..].iter().all(|node| matches!(node.kind, Kind::Verbatim))
        && span.start <= 1
        && (0..span.start).all(|at| survey.is_title(at));
    let is_only_side = best.has(Evidence::SideHeading) && leaves_work_out(survey, best);
    if !is_whole_body && (best.weight < CONVINCING || run.starts.len() == 1 || is_only_side) {
        Some(WEAK)
    } else if !are_sections_steps(survey, best) {
        Some(SECTIONS)
    } else if starts_late(survey, best) {
        Some(LATE_START)
    } else if choice.procedures.len() > 1 && !are_apart_by_name(survey, choice) {
        Some(SEVERAL)
    } else {
        None
    }
}

/// Word's numbering may come from an earlier section, so what opens "Procedure" is its start.
fn starts_late(survey: &Survey, best: &Candidate) -> bool {
    let first = &survey.nodes[best.run.first()];
    let opens_section = best.has(Evidence::ProcedureHeading)
        && first.parent.is_some_and(|at| at + 1 == best.run.first());
    !best.is_outline && !opens_section && runs::whole_number(first) > Some(1)
}

fn leaves_work_out(survey: &Survey, chosen: &Candidate) -> bool {
    let inside = survey.tally(chosen.run.span(survey.nodes)).main_work;
    survey.whole().main_work - inside > inside.max(3) / 3
}

/// Headings are also how chapters and separate procedures are written, so it takes more to be sure.
fn are_sections_steps(survey: &Survey, best: &Candidate) -> bool {
    let (nodes, starts) = (survey.nodes, &best.run.starts);
    let count = |test: &dyn Fn(usize) -> bool| starts.iter().filter(|at| test(**at)).count();
    let are_commands = 3 * count(&|at| survey.instructs(at)) >= 2 * starts.len();
    let with_lists = count(&|at| survey.under(at).numbered > 1);
    let above = nodes[best.run.first()].parent.map_or("", |at| nodes[at].text.as_str());
    let is_named = best.has(Evidence::ProcedureHeading);
    let phases = count(&|at| sections::names_phase(&nodes[at].text));
    let are_phases = phases > 2 && 3 * phases >= 2 * starts.len();
    match best.run.shape {
        Shape::Headings if count(&|at| sections::names_case(&nodes[at].text)) > 0 => false,
        Shape::Headings if is_named => {
            !sections::is_plural(above)
                && count(&|at| vocabulary::names_section(&nodes[at].text)) == 0
        }
        Shape::Headings => {
            let is_checklist = count(&|at| survey.under(at).boxes > 0) == starts.len();
            is_checklist || are_phases || are_commands && with_lists < 2 && starts.len() > 2
        }
        Shape::CodedHeadings => {
            is_named || with_lists < 2 && count(&|at| survey.under(at).work > 0) > 0
        }
        Shape::NumberedHeadings => {
            let has_chapters = best.is_outline
                || sections::sets_rules(above)
                || count(&|at| sections::is_only_background(&nodes[at].text)) > 0
                || count(&|at| survey.role(at) == Role::Procedure && !survey.instructs(at)) > 0;
            let is_busy = |at: usize| survey.under(at).work > 0 || nodes[at].text.ends_with('.');
            let are_busy = 4 * count(&is_busy) >= 3 * starts.len();
            is_named || are_commands || are_phases || are_busy && !has_chapters
        }
        _ => true,
    }
}

/// "Opening steps" and "Closing steps" each say that they are a procedure. "Triage steps" does not.
fn are_apart_by_name(survey: &Survey, choice: &Choice) -> bool {
    choice.headings.iter().all(|heading| {
        heading.is_some_and(|at| {
            survey.role(at) == Role::Procedure && !sections::names_phase(&survey.nodes[at].text)
        })
    })
}

/// Steps under "Rollback" or "Materials" are not what the document is about.
fn is_aside(candidate: &Candidate) -> bool {
    [Evidence::SideHeading, Evidence::SurroundingHeading, Evidence::SurroundingFurtherOut]
        .iter()
        .any(|evidence| candidate.has(*evidence))
}

fn is_labelled(candidate: &Candidate) -> bool {
    matches!(candidate.run.shape, Shape::LabelledHeadings | Shape::LabelledText)
}

fn is_rival_of_cases(
    survey: &Survey,
    choice: &Choice,
    other: &Candidate,
    cases: &Candidate,
) -> bool {
    let is_in_a_case = cases.run.span(survey.nodes).contains(&other.run.first());
    let is_aside =
        if is_in_a_case { other.has(Evidence::SurroundingHeading) } else { is_aside(other) };
    other.weight >= PLAUSIBLE && !is_aside && choice.is_apart(survey.nodes, &other.run)
}

fn is_rival(survey: &Survey, choice: &Choice, other: &Candidate, best: &Candidate) -> bool {
    let (span, own) = (best.run.span(survey.nodes), other.run.span(survey.nodes));
    if choice.is_apart(survey.nodes, &other.run) {
        is_rival_beside(survey, other, best)
    } else if span.start <= own.start && own.end <= span.end {
        is_rival_inside(survey, other, best)
    } else {
        choice.procedures.len() == 1 && is_rival_around(survey, other, best)
    }
}

fn is_close(other: &Candidate, best: &Candidate) -> bool {
    other.weight >= PLAUSIBLE.max(best.weight - CLOSE)
}

/// Steps that are nearly as likely, that convince by themselves, or that go on counting, are not asked.
fn is_rival_beside(survey: &Survey, other: &Candidate, best: &Candidate) -> bool {
    let number = |at: usize| runs::whole_number(&survey.nodes[at]);
    let next = number(best.run.last()).filter(|last| *last > 1).map(|last| last + 1);
    if other.run.shape == best.run.shape && next.is_some() && number(other.run.first()) == next {
        return !other.has(Evidence::SurroundingHeading);
    }
    let is_announced = other.has(Evidence::Announced) && !other.has(Evidence::Single);
    let convinces = match other.run.shape {
        Shape::Paragraphs => false,
        Shape::Bullets => {
            is_announced && matches!(best.run.shape, Shape::Numbered | Shape::Bullets)
        }
        _ => is_announced || other.weight >= CONVINCING,
    };
    let is_longer = best.run.starts.len() > other.run.starts.len();
    let is_sure = is_labelled(best) || best.has(Evidence::ProcedureHeading) && is_longer;
    (is_close(other, best) || convinces && !is_sure) && (!is_aside(other) || is_aside(best))
}

/// What was taken for the parts of steps may be the steps.
fn is_rival_inside(survey: &Survey, other: &Candidate, best: &Candidate) -> bool {
    let work = |each: &Candidate| survey.tally(each.run.span(survey.nodes)).work;
    let counts_through = other.run.crosses_headings(survey.nodes) && 2 * work(other) > work(best);
    let is_list_in_plain = best.run.shape == Shape::Headings && other.run.shape == Shape::Numbered;
    counts_through || is_list_in_plain && is_close(other, best)
}

/// The best lies in one of several sections, and the others may be steps as well.
fn is_rival_around(survey: &Survey, other: &Candidate, best: &Candidate) -> bool {
    let (nodes, span) = (survey.nodes, best.run.span(survey.nodes));
    let (mut busy, mut is_in_phase, mut has_other_phase) = (0, false, false);
    for &at in &other.run.starts {
        let is_phase = sections::names_phase(&nodes[at].text);
        if nodes[at].end <= span.start || at >= span.end {
            let has_work = survey.tally(at..nodes[at].end).main_work > 0;
            busy += usize::from(has_work);
            has_other_phase |= is_phase && has_work || survey.role(at) == Role::Remedy;
        } else {
            is_in_phase |= is_phase;
        }
    }
    let is_sure = is_labelled(best) || best.has(Evidence::ProcedureHeading);
    let is_vouched_for = best.has(Evidence::Announced) || best.has(Evidence::RemedyHeading);
    let are_headings = nodes[other.run.first()].level().is_some();
    is_in_phase && has_other_phase
        || busy > 0 && is_close(other, best)
        || are_headings && !is_sure && busy > usize::from(is_vouched_for)
}

fn marker(
    survey: &Survey,
    reason: &str,
    chosen: &Candidate,
    others: &[&Candidate],
    title: Option<&str>,
    is_several: bool,
) -> String {
    const MOST_NAMES: usize = 5;
    const MOST_TRIES: usize = 40;
    let nodes = survey.nodes;
    let heading = |candidate: &Candidate| match nodes[candidate.run.first()].parent {
        Some(parent) if named::is_heading(nodes, parent) => Some(named::name(nodes, parent)),
        Some(_) => None,
        None => title.map(named::quoted),
    };
    let own = heading(chosen);
    let mut names = Vec::new();
    for other in others.iter().take(MOST_TRIES) {
        let name = match heading(other).filter(|name| Some(name) != own.as_ref()) {
            Some(name) => format!("under {name}"),
            None => format!("from {}", nodes[other.run.first()].place),
        };
        if names.len() < MOST_NAMES && !names.contains(&name) {
            names.push(name);
        }
    }
    let mut text = reason.to_owned();
    if !names.is_empty() {
        text += &format!("; the steps could also be those {}", names.join(", or "));
    }
    // A title that a section repeats cannot be named.
    let parent = nodes[chosen.run.first()].parent;
    let is_found = |name: &String| {
        named::find(nodes, title, name).is_ok_and(|found| found.first().copied() == parent)
    };
    let advice = match own.filter(is_found) {
        Some(own) if is_several => format!("import with --section and one heading, such as {own}"),
        Some(own) if names.is_empty() => format!("import with --section {own}"),
        Some(own) => format!("import with --section {own} to keep these, or with another heading"),
        None => "give the steps a heading of their own, and name it with --section".into(),
    };
    format!("{text}. To settle it, {advice}")
}
