//! How much a run reads like a procedure, by its shape, its words and its headings.

use std::collections::HashSet;

use super::evidence::Evidence;
use super::nodes::{Kind, Node};
use super::runs::{self, Run, Shape};
use super::sections::{self, Role};
use super::survey::Survey;
use super::{marker, surroundings, vocabulary};

/// A run that can be a procedure.
pub(super) struct Candidate {
    pub(super) run: Run,
    pub(super) weight: i32,
    pub(super) evidence: Vec<Evidence>,
    /// It is what remains of a document's chapters without "Purpose" and the like.
    pub(super) is_outline: bool,
}

impl Candidate {
    pub(super) fn has(&self, evidence: Evidence) -> bool {
        self.evidence.contains(&evidence)
    }
}

/// In reading order.
pub(super) fn candidates(survey: &Survey) -> Vec<Candidate> {
    let mut runs = runs::all(survey);
    runs.sort_by_key(Run::first);
    // The headings that have a numbered list of their own, ahead of their subsections.
    let mut with_list = HashSet::new();
    let mut chapters = HashSet::new();
    let mut candidates = Vec::new();
    for whole in runs {
        let Some(run) = surroundings::without(survey, &whole) else { continue };
        let Some(mut evidence) = of_items(survey, &run) else { continue };
        let parent = survey.nodes[run.first()].parent;
        let is_detail = run.shape == Shape::Headings && with_list.contains(&parent);
        evidence.append(&mut of_place(survey, &run, is_detail));
        if evidence.contains(&Evidence::Chapters) {
            chapters.extend(run.starts.iter().copied());
        }
        if parent.is_some_and(|at| chapters.contains(&at)) {
            evidence.retain(|each| *each != Evidence::InsideStep);
        }
        if run.shape == Shape::Numbered
            && run.starts.len() > 1
            && !run.crosses_headings(survey.nodes)
        {
            with_list.insert(parent);
        }
        let weight = evidence.iter().copied().map(Evidence::points).sum();
        let is_outline = run.starts.len() < whole.starts.len();
        candidates.push(Candidate { run, weight, evidence, is_outline });
    }
    candidates.sort_by_key(|candidate| candidate.run.first());
    candidates
}

/// `None` if the run cannot be a procedure.
fn of_items(survey: &Survey, run: &Run) -> Option<Vec<Evidence>> {
    let (nodes, count) = (survey.nodes, run.starts.len());
    let (mut commands, mut with_actions, mut with_other_work, mut links) = (0, 0, 0, 0);
    let mut holds_procedure = false;
    for &at in &run.starts {
        let (node, under) = (&nodes[at], survey.under(at));
        commands += usize::from(survey.instructs(at));
        with_actions += usize::from(under.actions > 0);
        with_other_work += usize::from(under.actions == 0 && under.work > 0);
        links += usize::from(node.links_to_section());
        holds_procedure |= node.end > at + 1
            && survey.role(at) == Role::Procedure
            && vocabulary::names_section(node.wording());
    }
    let percent = |part: usize| (100 * part / count) as i32;
    let is_named = survey.role_above(run.first()) == Role::Procedure;
    let can_be = match run.shape {
        Shape::Headings => count > 1 || holds_form_or_flowchart(nodes, run.first()),
        Shape::Bullets => is_named || commands > 0 || count > 2,
        Shape::Paragraphs => is_named || 2 * commands >= count,
        Shape::LabelledHeadings
        | Shape::LabelledText
        | Shape::NumberedHeadings
        | Shape::CodedHeadings
        | Shape::Numbered
        | Shape::Checklist => true,
    };
    if !can_be {
        return None;
    }

    let mut evidence = vec![
        Evidence::Commands { percent: percent(commands) },
        Evidence::LinksToSections { percent: percent(links) },
        if count == 1 { Evidence::Single } else { Evidence::Length { count } },
    ];
    if run.shape != Shape::Headings || count > 1 {
        evidence.push(Evidence::Shape(run.shape));
    }
    match run.shape {
        Shape::NumberedHeadings | Shape::CodedHeadings => {
            let percent = percent(with_actions + with_other_work);
            evidence.push(Evidence::NumberedSectionsWithActions { percent });
            let questions = run.starts.iter().filter(|at| nodes[**at].text.contains('?')).count();
            if percent < 50 && 3 * questions >= count && !is_named {
                evidence.push(Evidence::Chapters);
            }
        }
        Shape::Headings if count > 1 => evidence.extend([
            Evidence::PlainSectionsWithActions { percent: percent(with_actions) },
            Evidence::SectionsWithOtherWork { percent: percent(with_other_work) },
            Evidence::BusySections { count: with_actions.min(100) as i32 },
        ]),
        Shape::Numbered if run.crosses_headings(nodes) => evidence.push(Evidence::NumberedThrough),
        _ => {}
    }
    let all = survey.whole().main_work;
    if matches!(run.shape, Shape::Headings | Shape::CodedHeadings) && !is_named && all > 0 {
        let outside = all - survey.tally(run.span(nodes)).main_work;
        evidence.push(Evidence::LeavesWorkOut { percent: (100 * outside / all) as i32 });
    }
    if run.shape == Shape::Bullets && count > 2 && percent(commands) >= 75 {
        let inside = survey.tally(run.span(nodes)).main_work;
        evidence.extend((inside > 0 && all - inside <= 1).then_some(Evidence::OnlyWork));
    }
    let work = |run: &Run| run.starts.iter().map(|at| survey.under(*at).work).sum::<usize>();
    if runs::coded(nodes, run).iter().any(|coded| work(coded) == work(run)) {
        evidence.push(Evidence::HoldsCodedSteps);
    }
    if holds_procedure {
        evidence.push(Evidence::HoldsProcedure);
    }
    Some(evidence)
}

/// Subsections that only detail their heading's own list get nothing from that heading.
fn of_place(survey: &Survey, run: &Run, is_detail: bool) -> Vec<Evidence> {
    let (nodes, first) = (survey.nodes, run.first());
    let mut evidence = Vec::new();
    let role = survey.role_above(first);
    let is_under_title = nodes[first].parent.is_some_and(|at| survey.is_title(at));
    match role {
        Role::Procedure if is_detail => {}
        Role::Procedure if is_under_title && survey.whole().headings > 1 => {
            evidence.push(Evidence::ProcedureTitle);
        }
        Role::Procedure => evidence.push(Evidence::ProcedureHeading),
        Role::Remedy => evidence.push(Evidence::RemedyHeading),
        Role::Side { names_steps } => {
            evidence.push(Evidence::SideHeading);
            evidence.extend(names_steps.then_some(Evidence::ProcedureHeading));
        }
        Role::Background if run.shape == Shape::LabelledText => {
            evidence.push(Evidence::SurroundingHeadingOverLabels);
        }
        Role::Background => evidence.push(Evidence::SurroundingHeading),
        Role::Unknown => {}
    }
    // What stands above a section that the user has named no longer matters.
    let mut outer: Vec<usize> = survey.ancestors(first).collect();
    if let Some(named) = outer.iter().position(|at| survey.is_named(*at)) {
        outer.truncate(named + 1);
    }
    for &at in outer.iter().skip(1) {
        match survey.role(at) {
            Role::Procedure if nodes[at].level().is_some() && role == Role::Unknown => {
                evidence.push(Evidence::ProcedureFurtherOut);
            }
            Role::Background => evidence.push(Evidence::SurroundingFurtherOut),
            Role::Side { .. } if !evidence.contains(&Evidence::SideHeading) => {
                evidence.push(Evidence::SideHeading);
            }
            _ => continue,
        }
        break;
    }
    if let Some(lead) = nodes[..first].last()
        && !evidence.contains(&Evidence::ProcedureHeading)
    {
        let is_sentence = matches!(lead.kind, Kind::Paragraph);
        let is_aim = lead.level().is_some() && lead.text.starts_with("To ");
        if is_aim || is_sentence && sections::announces_steps(&lead.text) {
            evidence.push(Evidence::Announced);
        } else if is_sentence && nodes[first].is_item() && sections::announces_things(&lead.text) {
            evidence.push(Evidence::AnnouncedAsThings);
        }
    }
    if outer.iter().any(|at| is_step(survey, *at)) {
        evidence.push(Evidence::InsideStep);
    }
    evidence
}

fn is_step(survey: &Survey, index: usize) -> bool {
    let node = &survey.nodes[index];
    let is_numbered_heading = node.level().is_some() && node.number().is_some();
    !survey.is_named(index)
        && (marker::labelled(&node.text).is_some()
            || is_numbered_heading && !survey.numbers_sections)
}

fn holds_form_or_flowchart(nodes: &[Node], heading: usize) -> bool {
    let is_flowchart = |node: &Node| node.markdown.starts_with("```mermaid");
    let section = &nodes[heading..nodes[heading].end];
    section.iter().any(|node| {
        is_flowchart(node) || node.level().is_none() && !super::fields::of(node).is_empty()
    })
}
