//! Arrows into and out of a subgraph, as arrows between nodes.

use super::chart::{Arrow, Chart, Node, Shape, Stroke};

/// An arrow into a subgraph goes on to where its own flow starts, and one out of it comes from where
/// that ends.
pub(super) fn open(chart: &mut Chart) {
    // Inner ones first, so that an outer one sees their arrows.
    for index in (0..chart.subgraphs.len()).rev() {
        let frame = chart.subgraphs[index].node;
        let is_entered = chart.arrows.iter().any(|arrow| arrow.to == frame);
        let is_left = chart.arrows.iter().any(|arrow| arrow.from == frame);
        if !is_entered && !is_left {
            continue;
        }
        let Some(Ends { firsts, lasts }) = ends(chart, index) else {
            // With nothing in it, it is drawn as a node.
            let title = chart.subgraphs[index].title.clone();
            (chart.nodes[frame].text, chart.nodes[frame].shape) = (title, Shape::Box);
            continue;
        };
        let line = chart.nodes[frame].line;
        let arrow =
            |from, to| Arrow { from, to, label: String::new(), stroke: Stroke::Plain, line };
        if is_left {
            let (exit, subgraph) = (chart.nodes.len(), chart.subgraphs[index].parent);
            let (text, shape) = (String::new(), Shape::Point);
            chart.nodes.push(Node { text, shape, line, subgraph, link: None, earlier_text: None });
            for leaving in chart.arrows.iter_mut().filter(|arrow| arrow.from == frame) {
                leaving.from = exit;
            }
            chart.arrows.extend(lasts.into_iter().map(|last| arrow(last, exit)));
        }
        if is_entered || firsts.len() > 1 {
            chart.arrows.extend(firsts.into_iter().map(|first| arrow(frame, first)));
        }
    }
}

struct Ends {
    firsts: Vec<usize>,
    lasts: Vec<usize>,
}

/// `None` if the subgraph is empty.
fn ends(chart: &Chart, subgraph: usize) -> Option<Ends> {
    let count = chart.nodes.len();
    let is_inside = |node: usize| chart.holds(subgraph, chart.nodes[node].subgraph);
    let (mut has_in, mut has_out) = (vec![false; count], vec![false; count]);
    for arrow in chart.arrows.iter().filter(|arrow| is_inside(arrow.from)) {
        has_out[arrow.from] = true;
        has_in[arrow.to] = true;
    }
    let is_drawn =
        |node: usize| chart.nodes[node].shape != Shape::Point || has_in[node] || has_out[node];
    let members: Vec<usize> =
        (0..count).filter(|node| is_inside(*node) && is_drawn(*node)).collect();
    let (first, last) = (*members.first()?, *members.last()?);
    // A loop has no end of its own, and is entered and left as it is written.
    let without = |has: &[bool], fallback: usize| {
        let found: Vec<usize> = members.iter().copied().filter(|node| !has[*node]).collect();
        if found.is_empty() { vec![fallback] } else { found }
    };
    Some(Ends { firsts: without(&has_in, first), lasts: without(&has_out, last) })
}
