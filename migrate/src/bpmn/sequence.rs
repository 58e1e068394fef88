//! Puts the branches of each fork one after another.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::graph::{END, Exit, Graph, Kind, Taken, does_it_apply};
use super::notes::Note;
use crate::refusal::Refusal;

/// Each fork looks at all that its branches hold, so deep nesting multiplies the work.
const MAX_VISITS: usize = 10_000_000;

/// An exit, by its vertex and its index there.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Edge {
    vertex: usize,
    slot: usize,
    /// As it was drawn.
    target: usize,
}

/// The graph as it was drawn, which is what says where branches meet.
struct Drawn {
    order: Vec<usize>,
    ranks: Vec<usize>,
    targets: Vec<Vec<usize>>,
    visits: usize,
}

struct Branch {
    exit: Exit,
    /// It has no vertex of its own.
    is_empty: bool,
    /// The edges by which it goes on to the next branch.
    ends: Vec<Edge>,
}

struct Sequencer<'g> {
    graph: &'g mut Graph,
    drawn: Drawn,
    /// Whether a vertex leads to the end other than by an escape.
    can_finish: Vec<bool>,
    /// The edges that an inner fork has claimed.
    moved: HashSet<Edge>,
    /// For each fork, the added edge that stands in for its drawn ones.
    skips: HashMap<usize, Edge>,
    /// The vertices at which a fork's branches arrive.
    met: HashSet<usize>,
}

pub(super) fn branches(graph: &mut Graph) -> Result<(), Refusal> {
    let can_finish = can_finish(graph);
    for fork in graph.vertices.iter_mut().filter(|each| matches!(each.kind, Kind::Fork)) {
        // A branch that is sure to end the others comes after them.
        fork.exits.sort_by_key(|exit| exit.taken == Taken::Always && !can_finish[exit.target]);
    }
    let order = graph.order();
    let targets = graph.vertices.iter().map(|vertex| vertex.targets().collect()).collect();
    let drawn = Drawn { ranks: graph.ranks(&order), order: order.clone(), targets, visits: 0 };
    let (moved, skips, met) = (HashSet::new(), HashMap::new(), HashSet::new());
    let mut sequencer = Sequencer { graph, drawn, can_finish, moved, skips, met };
    for fork in order.into_iter().rev() {
        let vertex = &sequencer.graph.vertices[fork];
        if matches!(vertex.kind, Kind::Fork) && vertex.exits.len() > 1 {
            sequencer.fork(fork)?;
        }
    }
    sequencer.finish();
    Ok(())
}

fn can_finish(graph: &Graph) -> Vec<bool> {
    // A flood stops at what is marked already.
    let mut marks: Vec<bool> = graph.vertices.iter().map(|vertex| vertex.escapes()).collect();
    let mut can_finish = vec![false; marks.len()];
    for vertex in graph.edges().reversed().flood(END, &mut marks) {
        can_finish[vertex] = true;
    }
    can_finish
}

impl Sequencer<'_> {
    fn fork(&mut self, fork: usize) -> Result<(), Refusal> {
        let (branches, join) = self.branches_of(fork)?;
        let start = self.chain(fork, &branches, join);
        let labels = branches.iter().map(|branch| branch.exit.label.as_str());
        let labels: Vec<&str> = labels.filter(|label| !label.is_empty()).collect();
        let text = format!("May happen alongside other work: {}", labels.join("; "));
        let why = "the standard has no parallel work, so the branches are put in sequence";
        let vertex = &mut self.graph.vertices[fork];
        vertex.notes.push(Note::approximated(vertex.place.clone(), text, why));
        vertex.exits = vec![Exit::to(start)];
        Ok(())
    }

    /// Also returns the vertex at which they meet.
    fn branches_of(&mut self, fork: usize) -> Result<(Vec<Branch>, usize), Refusal> {
        let exits = self.graph.vertices[fork].exits.clone();
        let (owners, members) = self.drawn.sweep(fork)?;
        let last = exits.len() - 1;
        let owner = |vertex: usize| {
            if vertex == END { last } else { owners.get(&vertex).copied().unwrap_or(0) }
        };
        let mut ends: Vec<Vec<Edge>> = vec![Vec::new(); exits.len()];
        for vertex in members {
            let targets = self.drawn.targets[vertex].iter().enumerate();
            let edges = targets.map(|(slot, &target)| Edge { vertex, slot, target });
            for edge in edges.chain(self.skips.get(&vertex).copied()) {
                if owner(edge.target) > owner(vertex) && !self.moved.contains(&edge) {
                    ends[owner(vertex)].push(edge);
                }
            }
        }

        let (mut branches, mut arrivals) = (Vec::new(), Vec::new());
        for (slot, (exit, mut ends)) in exits.into_iter().zip(ends).enumerate() {
            self.moved.insert(Edge { vertex: fork, slot, target: exit.target });
            self.drop_early_ends(fork, &exit, &mut ends);
            arrivals.extend(ends.iter().map(|end| end.target));
            arrivals.extend((slot < last).then_some(exit.target));
            branches.push(Branch { is_empty: owner(exit.target) > slot, exit, ends });
        }
        self.met.extend(&arrivals);
        arrivals.retain(|&vertex| owner(vertex) == last);
        let join = arrivals.into_iter().min_by_key(|&vertex| self.drawn.ranks[vertex]);
        Ok((branches, join.unwrap_or(END)))
    }

    /// A branch goes on by its join, or else by what does not escape. Its other ends stay as drawn.
    fn drop_early_ends(&mut self, fork: usize, exit: &Exit, ends: &mut Vec<Edge>) {
        let joins = |end: &Edge| matches!(self.graph.vertices[end.target].kind, Kind::Join { .. });
        let finishes = |end: &Edge| self.can_finish[end.target] && !self.is_abrupt(end);
        if ends.iter().any(joins) {
            let can_end_early = ends.iter().any(|end| !joins(end) && finishes(end));
            ends.retain(joins);
            if can_end_early {
                let text = format!("“{}” can leave before the branches join", exit.label);
                let why = "the branches after it are then left out, though an engine runs them";
                let vertex = &mut self.graph.vertices[fork];
                vertex.notes.push(Note::approximated(vertex.place.clone(), text, why));
            }
        } else if ends.iter().any(finishes) {
            ends.retain(finishes);
        }
    }

    fn is_abrupt(&self, end: &Edge) -> bool {
        self.graph.vertices[end.vertex].escapes() || self.graph.vertices[end.target].escapes()
    }

    /// Links the branches from the last to the first, and returns where they start.
    ///
    /// A fork with a default has two rows of questions. One is walked while every answer is no,
    /// and ends at the default. The other is walked once a branch has been taken.
    fn chain(&mut self, fork: usize, branches: &[Branch], join: usize) -> usize {
        let place = self.graph.vertices[fork].place.clone();
        let mut while_none = self.graph.vertices[fork].otherwise;
        let has_default = while_none.is_some();
        let mut next = join;
        if has_default {
            next = self.graph.add(Kind::Pass, "", place.clone(), vec![Exit::to(join)]);
            self.skips.insert(fork, Edge { vertex: next, slot: 0, target: join });
        }
        for (index, Branch { exit, is_empty, ends }) in branches.iter().enumerate().rev() {
            let skipped = next;
            let goes_on: Vec<&Edge> = ends.iter().filter(|end| !self.is_abrupt(end)).collect();
            for &end in &goes_on {
                self.graph.vertices[end.vertex].exits[end.slot].target = skipped;
                self.moved.insert(*end);
            }
            if !(*is_empty || has_default && exit.target == join) {
                next = exit.target;
            }
            let mut ask = |title: &str, yes, no| {
                self.graph.add(Kind::Choice, title, place.clone(), Exit::yes_no(yes, no))
            };
            let title = match exit.taken {
                Taken::Maybe => does_it_apply(&exit.label),
                _ if goes_on.is_empty() && !ends.is_empty() => {
                    format!("Does “{}” finish first?", exit.label)
                }
                _ => continue,
            };
            while_none = while_none.map(|no| ask(&title, next, no));
            if next != skipped && !(has_default && index == 0) {
                next = ask(&title, next, skipped);
                if skipped == join {
                    self.skips.insert(fork, Edge { vertex: next, slot: 1, target: join });
                }
            }
        }
        while_none.unwrap_or(next)
    }

    /// Puts the true exits in place of those that were only drawn.
    fn finish(self) {
        for (index, vertex) in self.graph.vertices.iter_mut().enumerate() {
            vertex.exits.retain(|exit| exit.taken != Taken::Never);
            match vertex.kind {
                Kind::Escape { to } => vertex.exits = vec![Exit::to(to)],
                Kind::Join { waits_for_all: true } if !self.met.contains(&index) => {
                    let text = "Waits for every flow that leads here";
                    let why = "no split starts those flows together, so any one of them goes on";
                    let note = Note::approximated(vertex.place.clone(), text, why);
                    vertex.notes.push(note.for_report_only());
                }
                _ => {}
            }
        }
    }
}

impl Drawn {
    /// Gives each vertex after a fork to the last branch that reaches it, until only the very last
    /// goes on. Returns the owners, and the vertices of the earlier branches.
    fn sweep(&mut self, fork: usize) -> Result<(HashMap<usize, usize>, Vec<usize>), Refusal> {
        let last = self.targets[fork].len() - 1;
        let (mut owners, mut members) = (HashMap::new(), Vec::new());
        let mut frontier: BTreeMap<usize, usize> = BTreeMap::new();
        let mut unfinished = 0_usize;
        let mut reached: Vec<(usize, usize)> =
            self.targets[fork].iter().copied().zip(0..).collect();
        let mut rank = self.ranks[fork];
        loop {
            self.visits += reached.len();
            if self.visits > MAX_VISITS {
                return Err(Refusal::past_limit("10 million visits to nested parallel branches"));
            }
            for (target, branch) in reached.drain(..).filter(|it| self.ranks[it.0] > rank) {
                let before = owners.get(&target).copied();
                let owner = branch.max(before.unwrap_or(0));
                unfinished += usize::from(owner < last);
                unfinished -= usize::from(before.is_some_and(|before| before < last));
                owners.insert(target, owner);
                frontier.insert(self.ranks[target], owner);
            }
            let Some((next, owner)) = frontier.pop_first().filter(|_| unfinished > 0) else {
                return Ok((owners, members));
            };
            rank = next;
            let vertex = self.order[rank];
            if owner < last {
                unfinished -= 1;
                members.push(vertex);
            }
            reached.extend(self.targets[vertex].iter().map(|target| (*target, owner)));
        }
    }
}
