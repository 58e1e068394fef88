//! Takes the sections such as "Purpose" out of a run that is a document's outline.

use super::runs::{Run, Shape};
use super::sections::{self, Role};
use super::survey::Survey;
use super::vocabulary;

/// `None` if nothing else is in it.
pub(super) fn without(survey: &Survey, run: &Run) -> Option<Run> {
    let nodes = survey.nodes;
    let is_named = survey.role_above(run.first()) == Role::Procedure;
    let is_only_background = |at: &usize| sections::is_only_background(&nodes[*at].text);
    let mut starts = run.starts.as_slice();
    match run.shape {
        Shape::Headings => {
            if let Some(at) = starts.iter().position(|at| is_bare_procedure_heading(survey, *at))
                && starts.len() > at + 2
            {
                starts = &starts[at + 1..];
            }
            let mut starts = trimmed(starts, |at| survey.role(*at) == Role::Background)?.to_vec();
            starts.retain(|at| !is_only_background(at) || survey.under(*at).boxes > 0);
            return (!starts.is_empty()).then_some(Run { shape: run.shape, starts });
        }
        Shape::CodedHeadings if starts.iter().all(|at| survey.role(*at) == Role::Background) => {
            return None;
        }
        Shape::NumberedHeadings | Shape::Numbered if !is_named => {
            let is_chapter = |at: &usize| {
                let name = nodes[*at].wording().split(':').next().unwrap_or_default();
                vocabulary::names_section(name) && sections::role(name) == Role::Background
            };
            let first = run.first();
            let opens_with_chapter = run.shape == Shape::NumberedHeadings
                && sections::introduces(&nodes[first].text)
                && survey.under(first).actions == 0;
            if opens_with_chapter || starts.iter().filter(|at| is_chapter(at)).count() >= 2 {
                starts = trimmed(starts, |at| {
                    survey.role(*at) == Role::Background || is_only_background(at)
                })?;
            }
        }
        _ => {}
    }
    Some(Run { shape: run.shape, starts: starts.to_vec() })
}

/// Where all headings have one level, the steps stand after "Procedure" and not under it.
fn is_bare_procedure_heading(survey: &Survey, index: usize) -> bool {
    let node = &survey.nodes[index];
    node.end <= index + 2
        && survey.under(index).work == 0
        && survey.role(index) == Role::Procedure
        && vocabulary::names_section(&node.text)
}

fn trimmed(starts: &[usize], is_surrounding: impl Fn(&usize) -> bool) -> Option<&[usize]> {
    let first = starts.iter().position(|at| !is_surrounding(at))?;
    let last = starts.iter().rposition(|at| !is_surrounding(at))?;
    Some(&starts[first..=last])
}
