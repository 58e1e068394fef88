//! Puts the branches of each fork one after another.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::graph::{END, Exit, Graph, Kind};
use super::notes::Note;
use crate::refusal::Refusal;

/// Each fork looks at all that its branches hold, so deep nesting multiplies the work.
const MAX_VISITS: usize = 10_000_000;

/// An exit, as its vertex and its index there.
type Edge = (usize, usize);

/// The graph as it was drawn, which is what says where branches meet.
struct Drawn {
    order: Vec<usize>,
    ranks: Vec<usize>,
    targets: Vec<Vec<usize>>,
    visits: usize,
}

pub(super) fn branches(graph: &mut Graph) -> Result<(), Refusal> {
    let order = graph.order();
    let targets = graph.vertices.iter().map(|vertex| vertex.targets().collect()).collect();
    let mut drawn = Drawn { ranks: graph.ranks(&order), order: order.clone(), targets, visits: 0 };
    // The edges that an inner fork has claimed, and the added ones that stand in for drawn ones.
    let mut moved: HashSet<Edge> = HashSet::new();
    let mut skips: HashMap<usize, (Edge, usize)> = HashMap::new();
    for fork in order.into_iter().rev() {
        let vertex = &graph.vertices[fork];
        if !matches!(vertex.kind, Kind::Fork) || vertex.exits.len() < 2 {
            continue;
        }
        let (exits, place) = (vertex.exits.clone(), vertex.place.clone());
        let (owners, members) = drawn.sweep(fork)?;
        let last = exits.len() - 1;
        let owner = |vertex: usize| {
            if vertex == END { last } else { owners.get(&vertex).copied().unwrap_or(0) }
        };

        let mut ends: Vec<Vec<(Edge, usize)>> = vec![Vec::new(); exits.len()];
        for &member in
            members.iter().filter(|it| !matches!(graph.vertices[**it].kind, Kind::Terminate))
        {
            let edges =
                drawn.targets[member].iter().enumerate().map(|(index, to)| ((member, index), *to));
            let leaving = edges
                .chain(skips.get(&member).copied())
                .filter(|(edge, target)| owner(*target) > owner(member) && !moved.contains(edge));
            ends[owner(member)].extend(leaving);
        }
        // Where a branch has a join, its other ways out are early ends, and stay so.
        let is_join = |end: &(Edge, usize)| matches!(graph.vertices[end.1].kind, Kind::Join);
        ends.iter_mut()
            .filter(|ends| ends.iter().any(is_join))
            .for_each(|ends| ends.retain(is_join));
        let met =
            ends.iter().flatten().map(|end| end.1).chain(exits[..last].iter().map(|it| it.target));
        let met = met.filter(|vertex| owner(*vertex) == last);
        let join = met.min_by_key(|vertex| drawn.ranks[*vertex]).unwrap_or(END);

        let mut next = join;
        for (index, exit) in exits.iter().enumerate().rev() {
            moved.insert((fork, index));
            if index < last && owner(exit.target) > index {
                continue;
            }
            for &((vertex, slot), _) in &ends[index] {
                graph.vertices[vertex].exits[slot].target = next;
                moved.insert((vertex, slot));
            }
            let (gate, skipped) = (format!("Does “{}” apply?", exit.label), next);
            next = exit.target;
            if exit.is_optional && next != skipped {
                let answers = vec![Exit::labelled("Yes", next), Exit::labelled("No", skipped)];
                next = graph.add(Kind::Choice, gate, place.clone(), answers);
                if skipped == join {
                    skips.insert(fork, ((next, 1), join));
                }
            }
        }
        let labels: Vec<&str> =
            exits.iter().map(|it| it.label.as_str()).filter(|it| !it.is_empty()).collect();
        let text = format!("May happen alongside other work: {}", labels.join("; "));
        let why = "the standard has no parallel work, so the branches are put in sequence";
        let vertex = &mut graph.vertices[fork];
        vertex.notes.push(Note::approximated(place, text, why));
        vertex.exits = vec![Exit::to(next)];
    }
    Ok(())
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
