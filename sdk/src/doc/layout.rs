//! Where the boxes and arrows go. It knows only sizes, so steps of one shape share a layout.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use dagre::graph::{Graph, GraphOptions};
use dagre::{EdgeLabel, LayoutOptions, NodeLabel};

pub(super) type Size = (usize, usize);
pub(super) type Point = (f64, f64);

/// The least room between a box and the one below it.
pub(super) const GAP: usize = 34;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Shape {
    pub(super) nodes: Vec<Size>,
    /// From, to, and the size of the label.
    pub(super) edges: Vec<(usize, usize, Size)>,
}

pub(super) struct Layout {
    pub(super) centres: Vec<Point>,
    /// The line of each edge, and the centre of its label.
    pub(super) edges: Vec<(Vec<Point>, Option<Point>)>,
}

type Slot = Arc<OnceLock<Option<Arc<Layout>>>>;

#[derive(Default)]
pub(super) struct Cache(Mutex<HashMap<Shape, Slot>>);

impl Cache {
    pub(super) fn get(&self, shape: &Shape) -> Option<Arc<Layout>> {
        let mut slots = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let slot = Arc::clone(slots.entry(shape.clone()).or_default());
        drop(slots);
        // The layout crate has no errors, only panics; a table is better than no site.
        let compute = || std::panic::catch_unwind(|| lay_out(shape)).ok()?.map(Arc::new);
        slot.get_or_init(compute).clone()
    }
}

fn lay_out(shape: &Shape) -> Option<Layout> {
    let mut graph =
        Graph::with_options(GraphOptions { directed: true, multigraph: true, compound: true });
    let name = |index: usize| format!("n{index}");
    for (index, &(width, height)) in shape.nodes.iter().enumerate() {
        let label = NodeLabel { width: width as f64, height: height as f64, ..Default::default() };
        graph.set_node(name(index), Some(label));
    }
    for (index, &(from, to, (width, height))) in shape.edges.iter().enumerate() {
        let label = EdgeLabel {
            width: width as f64,
            height: height as f64,
            labelpos: dagre::layout::types::LabelPos::Center,
            // Keeps the main line straight, and lets early exits go around it.
            weight: if to == from + 1 { 4 } else { 1 },
            ..Default::default()
        };
        graph.set_edge(name(from), name(to), Some(label), Some(&name(index)));
    }
    let options =
        LayoutOptions { nodesep: 24.0, edgesep: 18.0, ranksep: GAP as f64, ..Default::default() };
    dagre::layout(&mut graph, Some(options));
    let centre = |index| graph.node(&name(index)).and_then(|node| node.x.zip(node.y));
    let line = |(index, &(from, to, _)): (usize, &(usize, usize, Size))| {
        let edge = graph.edge(&name(from), &name(to), Some(&name(index)))?;
        Some((edge.points.iter().map(|point| (point.x, point.y)).collect(), edge.x.zip(edge.y)))
    };
    Some(Layout {
        centres: (0..shape.nodes.len()).map(centre).collect::<Option<_>>()?,
        edges: shape.edges.iter().enumerate().map(line).collect::<Option<_>>()?,
    })
}
