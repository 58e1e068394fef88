//! Picks the procedures of a document from its weighed runs.

use std::collections::HashMap;
use std::ops::Range;

use super::evidence::{CONVINCING, Evidence, PEER_MARGIN, PLAUSIBLE};
use super::nodes::Node;
use super::runs::{Run, Shape};
use super::sections::Role;
use super::survey::Survey;
use super::weight::{self, Candidate};
use super::{cases, doubt, named, vocabulary};
use crate::refusal::Refusal;

#[derive(Default)]
pub(super) struct Choice {
    /// In reading order, and not empty.
    pub(super) procedures: Vec<Run>,
    /// For each of them, the heading at which it begins and after which it is named.
    pub(super) headings: Vec<Option<usize>>,
    /// Why a person has to confirm the choice.
    pub(super) doubt: Option<String>,
    /// The first nodes of the other runs that read like procedures, sorted.
    pub(super) rivals: Vec<usize>,
    /// The other procedures of a document whose section the user has named, sorted and apart.
    set_aside: Vec<Range<usize>>,
}

/// Why there are these procedures.
pub(super) enum Reading<'a> {
    /// The best run, and any that are like it.
    Best(&'a Candidate),
    /// One for each of these sections.
    Cases(&'a Candidate),
}

impl Choice {
    /// Nothing that the passage asks belongs to the workflow.
    pub(super) fn sets_aside(&self, index: usize) -> bool {
        let at = self.set_aside.partition_point(|range| range.end <= index);
        self.set_aside.get(at).is_some_and(|range| range.contains(&index))
    }

    /// Whether a run shares no passage with the procedures.
    pub(super) fn is_apart(&self, nodes: &[Node], run: &Run) -> bool {
        let span = run.span(nodes);
        let before = self.procedures.partition_point(|own| own.first() < span.end);
        self.procedures[..before].last().is_none_or(|own| own.end(nodes) <= span.start)
    }

    fn push(&mut self, run: Run, heading: Option<usize>) {
        self.procedures.push(run);
        self.headings.push(heading);
    }
}

pub(super) fn procedures(
    nodes: &[Node],
    title: Option<&str>,
    section: Option<&str>,
) -> Result<Choice, Refusal> {
    let mut choice = Choice::default();
    let starts = Vec::from_iter((0..nodes.len()).filter(|&at| nodes[at].starts_step));
    if let Some(&first) = starts.first() {
        // Like "Step 3" paragraphs, the last that a script chose goes on to the next heading.
        choice.push(Run { shape: Shape::LabelledText, starts }, nodes[first].parent);
        return Ok(choice);
    }
    let named = section.map(|wanted| named::find(nodes, title, wanted)).transpose()?;
    let named = named.unwrap_or_default();
    let survey = Survey::new(nodes, &named);
    let candidates = weight::candidates(&survey);
    let through = numbered_through(&candidates);
    for &heading in &named {
        under_named(&survey, &candidates, &through, heading, &mut choice)?;
    }
    if named.is_empty() {
        let reading = pick(&survey, &candidates, &mut choice).ok_or_else(|| {
            Refusal::new(
                "no procedure was found in it",
                "write the steps as a numbered list or as headings, under a heading such as \"Procedure\"",
            )
        })?;
        if section.is_none() {
            choice.doubt = doubt::about(&survey, &candidates, &choice, &reading, title);
        }
    }
    for Candidate { run, weight, .. } in &candidates {
        if *weight >= PLAUSIBLE && choice.is_apart(nodes, run) {
            choice.rivals.push(run.first());
        }
    }
    if !named.is_empty() {
        choice.set_aside = other_procedures(&survey);
    }
    Ok(choice)
}

/// The sections with things to do, other than the named ones and those that serve any procedure.
fn other_procedures(survey: &Survey) -> Vec<Range<usize>> {
    let (mut sections, mut index) = (Vec::new(), 0);
    while let Some(node) = survey.nodes.get(index) {
        let next_named = survey.named.get(survey.named.partition_point(|at| *at <= index));
        if node.level().is_none() || next_named.is_some_and(|at| *at < node.end) {
            index += 1;
            continue;
        }
        let serves = matches!(survey.role(index), Role::Background | Role::Side { .. });
        if !serves && !survey.is_named(index) && survey.under(index).actions > 0 {
            sections.push(index..node.end);
        }
        index = node.end;
    }
    sections
}

/// The candidates that lie under a heading.
fn under<'a>(nodes: &[Node], candidates: &'a [Candidate], heading: usize) -> &'a [Candidate] {
    let from = |index: usize| candidates.partition_point(|each| each.run.first() < index);
    &candidates[from(heading + 1)..from(nodes[heading].end)]
}

/// Of equals, the first.
fn best(candidates: &[Candidate]) -> Option<&Candidate> {
    candidates.iter().rev().max_by_key(|candidate| candidate.weight)
}

/// The steps of `run` that lie under `heading`, since one numbering may run on past it.
fn clipped(nodes: &[Node], run: &Run, heading: usize) -> Run {
    let inside = heading + 1..nodes[heading].end;
    let from = |index: usize| run.starts.partition_point(|at| *at < index);
    Run { shape: run.shape, starts: run.starts[from(inside.start)..from(inside.end)].to_vec() }
}

/// A section with no steps of its own is one step.
fn as_one_step(heading: usize) -> Run {
    Run { shape: Shape::Headings, starts: vec![heading] }
}

/// The runs that count on from one section to the next, by the nodes of their steps.
fn numbered_through(candidates: &[Candidate]) -> HashMap<usize, &Run> {
    let mut runs = HashMap::new();
    for Candidate { run, .. } in candidates.iter().filter(|it| it.has(Evidence::NumberedThrough)) {
        runs.extend(run.starts.iter().map(|at| (*at, run)));
    }
    runs
}

fn under_named(
    survey: &Survey,
    candidates: &[Candidate],
    through: &HashMap<usize, &Run>,
    heading: usize,
    choice: &mut Choice,
) -> Result<(), Refusal> {
    let nodes = survey.nodes;
    if nodes[heading].end == heading + 1 {
        let cause = format!("nothing stands under the heading {}", named::name(nodes, heading));
        let help = "give --section the heading that the steps are under";
        return Err(Refusal::new(cause, help).at(nodes[heading].place.clone()));
    }
    let (inside, mut own) = (under(nodes, candidates, heading), Choice::default());
    let name = Some(telling_heading(survey, heading));
    let mut items = (heading + 1..nodes[heading].end).filter_map(|at| through.get(&at));
    if let Some(run) = items.find(|run| run.first() < heading) {
        choice.push(clipped(nodes, run, heading), name);
        return Ok(());
    }
    match pick(survey, inside, &mut own) {
        None => choice.push(as_one_step(heading), name),
        Some(Reading::Best(best)) if own.procedures.len() == 1 => {
            // Nobody is asked again, so a list that starts afresh in the section is not left out.
            let mut run = clipped(nodes, &best.run, heading);
            for other in inside.iter().map(|other| &other.run) {
                let is_sibling = nodes[other.first()].parent == nodes[best.run.first()].parent;
                if is_sibling && other.shape == run.shape && own.is_apart(nodes, other) {
                    run.starts.extend(clipped(nodes, other, heading).starts);
                }
            }
            run.starts.sort_unstable();
            choice.push(run, name);
        }
        Some(_) => {
            choice.procedures.append(&mut own.procedures);
            choice.headings.append(&mut own.headings);
        }
    }
    Ok(())
}

fn pick<'a>(
    survey: &Survey,
    candidates: &'a [Candidate],
    choice: &mut Choice,
) -> Option<Reading<'a>> {
    let (nodes, winner) = (survey.nodes, best(candidates)?);
    let span = winner.run.span(nodes);
    let holds_winner = |each: &&Candidate| {
        each.run.first() <= span.start
            && span.end <= each.run.end(nodes)
            && !winner.has(Evidence::NumberedThrough)
    };
    let mut around = candidates.iter().filter(holds_winner);
    if let Some(cases) = around.find(|each| cases::are_cases(survey, &each.run)) {
        for &heading in &cases.run.starts {
            match best(under(nodes, candidates, heading)) {
                Some(steps) => choice.push(clipped(nodes, &steps.run, heading), Some(heading)),
                None => choice.push(as_one_step(heading), Some(heading)),
            }
        }
        return Some(Reading::Cases(cases));
    }

    let mut taken_until = 0;
    for candidate in candidates {
        let own = candidate.run.span(nodes);
        let is_apart = own.start >= taken_until && (own.end <= span.start || own.start >= span.end);
        if std::ptr::eq(candidate, winner) || is_apart && is_peer(survey, candidate, winner) {
            taken_until = own.end;
            choice.push(candidate.run.clone(), own_heading(survey, &candidate.run));
        }
    }
    Some(Reading::Best(winner))
}

fn own_heading(survey: &Survey, run: &Run) -> Option<usize> {
    Some(telling_heading(survey, survey.nodes[run.first()].parent?))
}

/// This heading, or the one above it if this one only says "Steps".
fn telling_heading(survey: &Survey, heading: usize) -> usize {
    let is_generic = vocabulary::names_section(survey.nodes[heading].wording());
    survey.ancestors(heading).next().filter(|_| is_generic).unwrap_or(heading)
}

/// It is as good as the best, and stands beside it.
fn is_peer(survey: &Survey, other: &Candidate, best: &Candidate) -> bool {
    let nodes = survey.nodes;
    if other.run.shape != best.run.shape
        || other.run.starts.len() < 2
        || other.weight < CONVINCING.max(best.weight - PEER_MARGIN)
        || other.has(Evidence::SideHeading) != best.has(Evidence::SideHeading)
    {
        return false;
    }
    let (heading, best_heading) = (own_heading(survey, &other.run), own_heading(survey, &best.run));
    let position = |heading: Option<usize>| heading.map(|at| (nodes[at].parent, nodes[at].level()));
    let starts_anew = other.run.shape == Shape::LabelledHeadings
        && nodes[other.run.first()].wording() != nodes[best.run.first()].wording();
    position(heading) == position(best_heading) && (heading != best_heading || starts_anew)
}
