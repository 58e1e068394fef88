//! What a step means: where each answer leads, which questions are copies, and what each gate reads.
//!
//! A [`view::Step`] says what is written. [`Flow`] is its meaning, with the questions as numbered
//! nodes and one more node for the end of the step.

mod answer;
mod dominators;
mod facts;
mod graph;
mod link;
pub mod logic;
mod paths;
mod router;
pub mod view;

use std::collections::{BTreeMap, HashMap};
use std::sync::OnceLock;

pub use answer::Answer;
pub(crate) use facts::{Conflict, Facts};
pub use graph::Graph;
pub use link::{Analysed, Place, Source, Unlinked, Workflow};
pub use paths::Paths;
pub use router::{Demand, Router, Samples, Share};

/// The meaning of one step.
#[derive(Debug, Clone, Default)]
pub struct Flow {
    entry: usize,
    /// The edges of question `n` end at `edge_ends[n]`.
    edge_ends: Vec<usize>,
    edges: Vec<Edge>,
    gates: BTreeMap<usize, Gate>,
    /// The questions of each output key that has several.
    sharers: Vec<Vec<usize>>,
    copies: Vec<Vec<usize>>,
    /// For each question that has copies, its list in `copies`.
    copy_lists: BTreeMap<usize, usize>,
    is_whole: bool,
    paths: OnceLock<Paths>,
}

/// One route of a question.
#[derive(Debug, Clone, Copy)]
pub struct Edge {
    /// The number of its rule. The default comes after the last.
    pub route: usize,
    /// A question, or the end.
    pub target: usize,
    /// Which answers take it.
    pub share: Share,
}

/// A question that answers itself from an earlier answer.
#[derive(Debug, Clone, Copy)]
pub struct Gate {
    /// The question that it reads.
    pub source: Source,
    /// Where it leads if its condition holds.
    pub yes: usize,
    /// Where it leads otherwise.
    pub no: usize,
}

impl Gate {
    /// Where it leads when its condition does or does not hold.
    pub fn target(self, holds: bool) -> usize {
        if holds { self.yes } else { self.no }
    }
}

impl Flow {
    /// Takes time near to linear. A route that dangles is taken to end the step.
    pub fn new(step: &view::Step<'_>) -> Self {
        let entry = step.position(&step.entry);
        let mut flow = Self {
            entry: entry.unwrap_or(0),
            edge_ends: Vec::with_capacity(step.questions.len()),
            edges: Vec::with_capacity(2 * step.questions.len()),
            is_whole: entry.is_some() && !step.has_repeated_id(),
            ..Self::default()
        };
        for question in &step.questions {
            flow.add_question(step, question);
        }
        flow.find_copies(&step.questions);
        flow
    }

    fn add_question(&mut self, step: &view::Step<'_>, question: &view::Question<'_>) {
        let index = self.edge_ends.len();
        let router = if question.rules.is_empty() { None } else { Some(Router::of(question)) };
        for (route, id) in question.targets().enumerate() {
            let position = id.and_then(|id| step.position(id));
            self.is_whole &= position.is_some() == id.is_some();
            let share = router.as_ref().map_or(Share::All, |router| router.shares()[route]);
            self.edges.push(Edge {
                route,
                target: position.unwrap_or(step.questions.len()),
                share,
            });
        }
        self.edge_ends.push(self.edges.len());

        let Some(gate) = &question.gate else { return };
        let source = match step.position(&gate.question) {
            _ if gate.step != step.id => Source::OtherStep,
            Some(position) => Source::Own(position),
            None => return,
        };
        let yes = self.next(index, question, &Answer::Text(view::YES));
        let no = self.next(index, question, &Answer::Text(view::NO));
        self.gates.insert(index, Gate { source, yes, no });
    }

    fn find_copies(&mut self, questions: &[view::Question<'_>]) {
        let mut by_key = Vec::from_iter(0..questions.len());
        by_key.sort_by_key(|&index| &questions[index].output_key);
        for sharers in by_key.chunk_by(|&a, &b| questions[a].output_key == questions[b].output_key)
        {
            if sharers.len() == 1 {
                continue;
            }
            self.sharers.push(sharers.to_vec());
            let mut alike: HashMap<_, Vec<usize>> = HashMap::new();
            for &index in sharers {
                let view::Question { title, answer_type, options, .. } = &questions[index];
                alike.entry((title, answer_type, options)).or_default().push(index);
            }
            self.copies.extend(alike.into_values().filter(|copies| copies.len() > 1));
        }
        for (list, copies) in self.copies.iter().enumerate() {
            self.copy_lists.extend(copies.iter().map(|&index| (index, list)));
        }
    }

    /// Whether no id is repeated or unknown, so that it means what was written.
    pub fn is_whole(&self) -> bool {
        self.is_whole
    }

    /// The node that the step starts at.
    pub fn entry(&self) -> usize {
        self.entry
    }

    /// The node that stands for the end of the step.
    pub fn end(&self) -> usize {
        self.edge_ends.len()
    }

    /// Every route of a node as it is written, including those that no answer takes.
    pub fn routes(&self, node: usize) -> &[Edge] {
        let Some(&end) = self.edge_ends.get(node) else { return &[] };
        let start = if node == 0 { 0 } else { self.edge_ends[node - 1] };
        &self.edges[start..end]
    }

    /// The routes of a node that some answer takes.
    pub fn edges(&self, node: usize) -> impl Iterator<Item = Edge> + Clone {
        self.routes(node).iter().copied().filter(|edge| edge.share.is_live())
    }

    /// Where those [edges](Self::edges) lead.
    pub fn next_nodes(&self, node: usize) -> impl Iterator<Item = usize> + Clone {
        self.edges(node).map(|edge| edge.target)
    }

    /// Where an answer to the question at `index` leads.
    pub fn next(&self, index: usize, question: &view::Question<'_>, answer: &Answer<'_>) -> usize {
        self.routes(index)[Router::of(question).route(answer)].target
    }

    /// The gate at a node. One that names no question that it could read is asked like any other.
    pub fn gate(&self, node: usize) -> Option<Gate> {
        self.gates.get(&node).copied()
    }

    /// Each gate with its node, in written order.
    pub fn gates(&self) -> impl Iterator<Item = (usize, Gate)> {
        self.gates.iter().map(|(&node, &gate)| (node, gate))
    }

    /// The questions of each output key that more than one has, in written order.
    pub fn sharers(&self) -> &[Vec<usize>] {
        &self.sharers
    }

    /// The question and its copies in written order: all with its output key, title, type and
    /// options.
    pub fn copies(&self, question: usize) -> impl ExactSizeIterator<Item = usize> + Clone {
        let listed = self.copy_lists.get(&question).map(|&list| &self.copies[list]);
        (0..listed.map_or(1, Vec::len)).map(move |n| listed.map_or(question, |copies| copies[n]))
    }

    /// The first of its [copies](Self::copies), which stands for them all.
    pub fn original(&self, question: usize) -> usize {
        self.copies(question).next().unwrap_or(question)
    }

    /// Its loops, and what every path asks. They are worked out on first use.
    pub fn paths(&self) -> &Paths {
        self.paths.get_or_init(|| Paths::new(self))
    }
}
