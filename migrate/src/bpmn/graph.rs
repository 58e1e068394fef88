//! A process as vertices and exits. Unlike a procedure, it can take several exits at once.

use cuddler_rules::flow;

use super::form_routes::Prompt;
use super::notes::Note;
use crate::procedure::Assignment;
use crate::report::Place;

pub(crate) const START: usize = 0;
pub(crate) const END: usize = 1;

/// The title of a choice that the model gives no name.
pub(crate) const WHICH: &str = "Which way does it go on?";

pub(crate) fn does_it_apply(label: &str) -> String {
    format!("Does “{label}” apply?")
}

pub(crate) enum Kind {
    /// Asks nothing, and has one exit.
    Pass,
    /// Asks nothing, and waits for parallel branches.
    Join { waits_for_all: bool },
    /// Asks nothing, and ends the branches beside it too. It is drawn as any other event, so that
    /// branches can be told apart, and leads `to` its true target once they are in sequence.
    Escape { to: usize },
    /// Asks for its form's fields, or whether it is done.
    Task(Vec<Prompt>),
    /// Asks which exit to take.
    Choice,
    /// A choice that belongs in the step of what comes before it.
    FollowUp,
    /// Takes several exits at once. None is left once branches are in sequence.
    Fork,
}

#[derive(Clone)]
pub(crate) struct Exit {
    pub(crate) target: usize,
    pub(crate) label: String,
    pub(crate) taken: Taken,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Taken {
    Always,
    /// A fork may leave it out.
    Maybe,
    /// It only shows which branch its target belongs to, and goes once branches are in sequence.
    Never,
}

impl Exit {
    pub(crate) fn to(target: usize) -> Self {
        Self::labelled("", target)
    }

    pub(crate) fn labelled(label: impl Into<String>, target: usize) -> Self {
        Self { target, label: label.into(), taken: Taken::Always }
    }

    pub(crate) fn optional(label: impl Into<String>, target: usize) -> Self {
        Self { taken: Taken::Maybe, ..Self::labelled(label, target) }
    }

    pub(crate) fn never(target: usize) -> Self {
        Self { taken: Taken::Never, ..Self::to(target) }
    }

    pub(crate) fn yes_no(yes: usize, no: usize) -> Vec<Self> {
        vec![Self::labelled("Yes", yes), Self::labelled("No", no)]
    }
}

pub(crate) struct Vertex {
    pub(crate) kind: Kind,
    pub(crate) title: String,
    pub(crate) place: Place,
    pub(crate) exits: Vec<Exit>,
    /// Where a fork leads if it takes none of its exits.
    pub(crate) otherwise: Option<usize>,
    pub(crate) notes: Vec<Note>,
    pub(crate) assignment: Assignment,
}

impl Vertex {
    pub(crate) fn asks(&self) -> bool {
        matches!(self.kind, Kind::Task(_) | Kind::Choice | Kind::FollowUp)
    }

    pub(crate) fn escapes(&self) -> bool {
        matches!(self.kind, Kind::Escape { .. })
    }

    pub(crate) fn targets(&self) -> impl Iterator<Item = usize> {
        self.exits.iter().map(|exit| exit.target)
    }
}

pub(crate) struct Graph {
    pub(crate) vertices: Vec<Vertex>,
}

impl Graph {
    pub(crate) fn new(place: &Place) -> Self {
        let mut graph = Self { vertices: Vec::new() };
        graph.add(Kind::Pass, "", place.clone(), vec![Exit::to(END)]);
        graph.add(Kind::Pass, "", place.clone(), Vec::new());
        graph
    }

    pub(crate) fn add(
        &mut self,
        kind: Kind,
        title: impl Into<String>,
        place: Place,
        exits: Vec<Exit>,
    ) -> usize {
        let (title, notes, assignment) = (title.into(), Vec::new(), Assignment::default());
        self.vertices.push(Vertex {
            kind,
            title,
            place,
            exits,
            otherwise: None,
            notes,
            assignment,
        });
        self.vertices.len() - 1
    }

    pub(crate) fn edges(&self) -> flow::Graph {
        flow::Graph::new(self.vertices.len(), |vertex| self.vertices[vertex].targets())
    }

    /// What the start leads to, in reverse postorder: only a loop leads backwards.
    ///
    /// The shortest way to the end is searched first, which puts a loop's body before its way out.
    pub(crate) fn order(&self) -> Vec<usize> {
        let nearest_first =
            self.edges().reversed().flood(END, &mut vec![false; self.vertices.len()]);
        let mut distance = vec![usize::MAX; self.vertices.len()];
        distance[END] = 0;
        for &vertex in &nearest_first[1..] {
            let nearest = self.vertices[vertex].targets().map(|target| distance[target]).min();
            distance[vertex] = nearest.unwrap_or(0).saturating_add(1);
        }
        let searched = flow::Graph::new(self.vertices.len(), |vertex| {
            let mut targets: Vec<usize> = self.vertices[vertex].targets().collect();
            targets.retain(|&target| target != END);
            targets.reverse();
            targets.sort_by_key(|&target| distance[target]);
            targets
        });
        let mut order = searched.order(START);
        order.push(END);
        order
    }

    /// Each vertex's position in `order`.
    pub(crate) fn ranks(&self, order: &[usize]) -> Vec<usize> {
        let mut ranks = vec![usize::MAX; self.vertices.len()];
        order.iter().enumerate().for_each(|(rank, vertex)| ranks[*vertex] = rank);
        ranks
    }
}
