//! The workflows of a document whose flowcharts are its procedures. Its text stands around them.

use std::ops::Range;

use super::chart_choice::Drawn;
use super::nodes::Node;
use super::{DESCRIPTION_CHARS, NAME_CHARS, introduction, render, step, title_heading, titles};
use crate::ids::Ids;
use crate::ledger::{Doubt, Ledger};
use crate::markdown_text::one_line;
use crate::mermaid;
use crate::procedure::{Passage, Procedure};
use crate::refusal::Refusal;

pub(super) fn procedures(
    nodes: &[Node],
    charts: Vec<Drawn>,
    title: Option<&str>,
    ledger: &mut Ledger,
) -> Result<Vec<Procedure>, Refusal> {
    let places: Vec<usize> = charts.iter().map(|drawn| drawn.at).collect();
    let heading = title_heading(&nodes[..places[0]]).map(|at| nodes[at].text.as_str());
    let title = one_line(title.or(heading).unwrap_or_default());
    let (mut procedures, mut start) = (Vec::new(), 0);
    for (index, Drawn { at, chart, doubt }) in charts.into_iter().enumerate() {
        // The next procedure begins at its heading.
        let end = places.get(index + 1).map_or(nodes.len(), |next| {
            nodes[*next].parent.filter(|heading| *heading > at).unwrap_or(*next)
        });
        let own_heading = nodes[at].parent.map(|heading| nodes[heading].wording());
        let own_name = Some(chart.title.as_str()).filter(|it| !it.is_empty()).or(own_heading);
        let own_name = titles::shortened(own_name.unwrap_or_default(), NAME_CHARS);
        let is_one_of_several = places.len() > 1 && !own_name.is_empty();
        let id = is_one_of_several.then(|| Ids::default().claim(&own_name).to_string());
        let name = match title.as_str() {
            "" => own_name,
            title if is_one_of_several && title != own_name => format!("{title}: {own_name}"),
            title => title.into(),
        };
        let description = match introduction(nodes, start..at) {
            Some(paragraph) => titles::shortened(&nodes[paragraph].text, DESCRIPTION_CHARS),
            None => chart.description.clone(),
        };

        let mut items = mermaid::items(chart, index, ledger)?;
        let last = items.len() - 1;
        ledger.enter(index, Some(0));
        let before = text(nodes, start..at + 1, doubt, ledger);
        items[0].passages.insert(0, before);
        ledger.enter(index, Some(last));
        items[last].passages.push(text(nodes, at + 1..end, None, ledger));
        procedures.push(Procedure { id, name, description, items, ..Procedure::default() });
        start = end;
    }
    Ok(procedures)
}

/// Accounts for the nodes in `range`, and writes them. `doubt` is about the last.
fn text(nodes: &[Node], range: Range<usize>, doubt: Option<&str>, ledger: &mut Ledger) -> Passage {
    let mut markers = String::new();
    for index in range.clone() {
        let (node, mut doubts) = (&nodes[index], nodes[index].doubts.clone());
        if node.has_box() || node.is_item() && node.number().is_some() {
            let reason = "the chart is the procedure, so this stays as text and is not asked";
            doubts.push(Doubt::Approximated(reason.into()));
        }
        if let Some(doubt) = doubt.filter(|_| index + 1 == range.end) {
            doubts.push(Doubt::Unresolved(doubt.into()));
        }
        if (!doubts.is_empty() || !step::excerpt(node).is_empty())
            && let Some(marker) = ledger.judge(node.place.clone(), step::excerpt(node), &doubts)
        {
            markers.extend([&marker, "\n\n"]);
        }
    }
    Passage::Markdown(markers + &render::markdown(&nodes[range]))
}
