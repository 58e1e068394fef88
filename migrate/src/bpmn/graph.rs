//! A process as vertices and exits, between the model and the steps.

use super::form::Field;
use super::notes::Note;
use crate::report::Place;

pub(super) const START: usize = 0;
pub(super) const END: usize = 1;

/// The title of a choice that the model gives no name.
pub(super) const WHICH: &str = "Which way does it go on?";

pub(super) enum Kind {
    /// Asks nothing, and has one exit.
    Pass,
    /// Asks nothing, and waits for parallel branches.
    Join,
    /// Asks nothing, and ends the branches beside it too.
    Terminate,
    /// Asks for its form's fields, or whether it is done.
    Task(Vec<Field>),
    /// Asks which exit to take.
    Choice,
    /// A choice that belongs in the step of what comes before it.
    FollowUp,
    /// Takes several exits at once. None is left once branches are in sequence.
    Fork,
}

#[derive(Clone)]
pub(super) struct Exit {
    pub(super) target: usize,
    pub(super) label: String,
    /// A fork may leave it out.
    pub(super) is_optional: bool,
}

impl Exit {
    pub(super) fn to(target: usize) -> Self {
        Self::labelled("", target)
    }

    pub(super) fn labelled(label: impl Into<String>, target: usize) -> Self {
        Self { target, label: label.into(), is_optional: false }
    }

    pub(super) fn optional(label: impl Into<String>, target: usize) -> Self {
        Self { is_optional: true, ..Self::labelled(label, target) }
    }
}

pub(super) struct Vertex {
    pub(super) kind: Kind,
    pub(super) title: String,
    pub(super) place: Place,
    pub(super) exits: Vec<Exit>,
    pub(super) notes: Vec<Note>,
}

impl Vertex {
    pub(super) fn asks(&self) -> bool {
        matches!(self.kind, Kind::Task(_) | Kind::Choice | Kind::FollowUp)
    }

    pub(super) fn targets(&self) -> impl Iterator<Item = usize> {
        self.exits.iter().map(|exit| exit.target)
    }
}

pub(super) struct Graph {
    pub(super) vertices: Vec<Vertex>,
}

impl Graph {
    pub(super) fn new(place: &Place) -> Self {
        let mut graph = Self { vertices: Vec::new() };
        graph.add(Kind::Pass, "", place.clone(), vec![Exit::to(END)]);
        graph.add(Kind::Pass, "", place.clone(), Vec::new());
        graph
    }

    pub(super) fn add(
        &mut self,
        kind: Kind,
        title: impl Into<String>,
        place: Place,
        exits: Vec<Exit>,
    ) -> usize {
        self.vertices.push(Vertex { kind, title: title.into(), place, exits, notes: Vec::new() });
        self.vertices.len() - 1
    }

    pub(super) fn sources(&self) -> Vec<Vec<usize>> {
        let mut sources = vec![Vec::new(); self.vertices.len()];
        for (index, vertex) in self.vertices.iter().enumerate() {
            vertex.targets().for_each(|target| sources[target].push(index));
        }
        sources
    }

    /// What the start leads to, in reverse postorder: only a loop leads backwards.
    ///
    /// The shortest way to the end is searched first, which puts a loop's body before its way out.
    pub(super) fn order(&self) -> Vec<usize> {
        let sources = self.sources();
        let mut distance = vec![usize::MAX; self.vertices.len()];
        distance[END] = 0;
        let mut queue = std::collections::VecDeque::from([END]);
        while let Some(vertex) = queue.pop_front() {
            for &source in &sources[vertex] {
                if distance[source] == usize::MAX {
                    distance[source] = distance[vertex] + 1;
                    queue.push_back(source);
                }
            }
        }
        let visit = |vertex: usize| {
            let mut targets: Vec<usize> = self.vertices[vertex].targets().collect();
            targets.sort_by_key(|target| std::cmp::Reverse(distance[*target]));
            (vertex, targets)
        };
        let mut seen = vec![false; self.vertices.len()];
        (seen[START], seen[END]) = (true, true);
        let (mut order, mut path) = (vec![END], vec![visit(START)]);
        while let Some((vertex, targets)) = path.last_mut() {
            match targets.pop() {
                Some(target) if !std::mem::replace(&mut seen[target], true) => {
                    path.push(visit(target));
                }
                Some(_) => {}
                None => {
                    order.push(*vertex);
                    path.pop();
                }
            }
        }
        order.reverse();
        order
    }

    /// Each vertex's position in `order`.
    pub(super) fn ranks(&self, order: &[usize]) -> Vec<usize> {
        let mut ranks = vec![usize::MAX; self.vertices.len()];
        order.iter().enumerate().for_each(|(rank, vertex)| ranks[*vertex] = rank);
        ranks
    }
}
