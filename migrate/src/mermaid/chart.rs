//! A flowchart as it is drawn.

#[derive(Default)]
pub(crate) struct Chart {
    pub(crate) title: String,
    pub(crate) description: String,
    /// The line of its `flowchart` keyword.
    pub(super) line: usize,
    pub(super) nodes: Vec<Node>,
    pub(super) arrows: Vec<Arrow>,
    /// In the order in which they open.
    pub(super) subgraphs: Vec<Subgraph>,
    pub(super) remarks: Vec<Remark>,
}

pub(super) struct Node {
    /// Its id, if it is given no other.
    pub(super) text: String,
    pub(super) shape: Shape,
    pub(super) line: usize,
    /// The innermost that holds it.
    pub(super) subgraph: Option<usize>,
    /// What a click on it opens.
    pub(super) link: Option<String>,
    /// A text that a later definition replaced.
    pub(super) earlier_text: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    Box,
    Diamond,
    /// A dot, or the way into or out of a subgraph. It says nothing.
    Point,
    /// A bar that starts or joins parallel work.
    Bar,
}

#[derive(Clone)]
pub(super) struct Arrow {
    pub(super) from: usize,
    pub(super) to: usize,
    pub(super) label: String,
    pub(super) stroke: Stroke,
    pub(super) line: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stroke {
    Plain,
    /// Dotted, or without a head.
    Faint,
    BothWays,
    /// It only places the nodes.
    Invisible,
}

pub(super) struct Subgraph {
    pub(super) title: String,
    /// The node by which arrows name it.
    pub(super) node: usize,
    pub(super) parent: Option<usize>,
    /// The index after the last subgraph that it holds.
    pub(super) end: usize,
}

/// A statement that draws no node or arrow.
pub(super) struct Remark {
    pub(super) line: usize,
    pub(super) text: String,
    pub(super) kind: RemarkKind,
}

#[derive(Clone, Copy)]
pub(super) enum RemarkKind {
    Comment,
    Looks,
    Unread,
}

impl Node {
    pub(super) fn is_question(&self) -> bool {
        self.shape == Shape::Diamond || self.text.contains(['?', '？'])
    }
}

impl Chart {
    /// What its nodes say.
    pub(crate) fn texts(&self) -> impl Iterator<Item = &str> {
        self.nodes.iter().filter(|node| node.shape != Shape::Point).map(|node| node.text.as_str())
    }

    pub(crate) fn has_arrows(&self) -> bool {
        self.arrows.iter().any(|arrow| arrow.stroke != Stroke::Invisible)
    }

    pub(crate) fn has_decision(&self) -> bool {
        self.nodes.iter().any(Node::is_question)
    }

    /// Whether the subgraph `outer` is or holds `inner`.
    pub(super) fn holds(&self, outer: usize, inner: Option<usize>) -> bool {
        inner.is_some_and(|inner| (outer..self.subgraphs[outer].end).contains(&inner))
    }
}
