//! Sections that are each a procedure of their own, and not the steps of one.

use super::runs::{Run, Shape};
use super::sections;
use super::survey::Survey;

/// Most of them have a list, and their headings or the one above say that they are apart.
pub(super) fn are_cases(survey: &Survey, run: &Run) -> bool {
    let (nodes, count) = (survey.nodes, run.starts.len());
    if !matches!(run.shape, Shape::Headings | Shape::CodedHeadings | Shape::NumberedHeadings) {
        return false;
    }
    let (mut with_steps, mut named_so, mut commands) = (0, 0, 0);
    for &at in &run.starts {
        let under = survey.under(at);
        with_steps += usize::from(
            under.numbered > 1 || under.actions > 1 || under.headings > 1 && under.work > 1,
        );
        named_so += usize::from(sections::names_case(&nodes[at].text));
        commands += usize::from(survey.instructs(at));
    }
    let above = nodes[run.first()].parent.map_or("", |at| nodes[at].text.as_str());
    let are_symptoms = run.shape != Shape::NumberedHeadings
        && commands == 0
        && above.trim_end().to_lowercase().ends_with("troubleshooting");
    with_steps > 1
        && 2 * with_steps > count
        && (sections::groups_cases(above) || are_symptoms || 4 * named_so >= 3 * count)
}
