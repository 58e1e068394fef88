use super::{Finding, Question, Spot};
use crate::Rule;

/// The questions of a step, by index, and the routes between them.
///
/// The node after the last question stands for completion.
#[derive(Debug, Clone)]
pub struct Graph {
    entry: usize,
    /// The edges of node `n` are `edges[starts[n]..starts[n + 1]]`.
    starts: Vec<usize>,
    edges: Vec<usize>,
    live_defaults: Vec<bool>,
}

impl Graph {
    pub(super) fn starting_at(entry: usize) -> Self {
        Self { entry, starts: vec![0], edges: Vec::new(), live_defaults: Vec::new() }
    }

    pub(super) fn add_edge(&mut self, to: usize) {
        self.edges.push(to);
    }

    pub(super) fn end_question(&mut self, default_is_live: bool) {
        self.starts.push(self.edges.len());
        self.live_defaults.push(default_is_live);
    }

    /// The first question.
    pub fn entry(&self) -> usize {
        self.entry
    }

    /// The node that stands for completion.
    pub fn end(&self) -> usize {
        self.live_defaults.len()
    }

    /// Where `node` leads: by each rule in order, then by the default if some answer takes it.
    pub fn next(&self, node: usize) -> &[usize] {
        self.starts.get(node + 1).map_or(&[], |&end| &self.edges[self.starts[node]..end])
    }

    /// Whether some answer to this question matches none of its rules.
    pub fn default_is_live(&self, question: usize) -> bool {
        self.live_defaults[question]
    }

    /// The nodes that can be reached from the entry without going past a `blocked` one.
    pub fn reachable(&self, blocked: impl Fn(usize) -> bool) -> Vec<bool> {
        let mut seen = vec![false; self.end() + 1];
        flood(self.entry, &mut seen, |node| if blocked(node) { &[] } else { self.next(node) });
        seen
    }

    /// For each question, whether every path from the entry to completion asks it.
    pub fn always_asked(&self) -> Vec<bool> {
        // Take any one path. A node of it is unavoidable unless a detour from an earlier node
        // rejoins the path after it.
        let path = self.path_to_end();
        let mut rank = vec![None; self.end() + 1];
        for (position, &node) in path.iter().enumerate() {
            rank[node] = Some(position);
        }
        let mut always = vec![false; self.end() + 1];
        let mut seen = always.clone();
        let mut furthest = 0;
        for (position, &node) in path.iter().enumerate() {
            always[node] = furthest <= position;
            let mut stack = vec![node];
            while let Some(node) = stack.pop() {
                for &next in self.next(node) {
                    match rank[next] {
                        Some(rejoins) => furthest = furthest.max(rejoins),
                        None if !std::mem::replace(&mut seen[next], true) => stack.push(next),
                        None => {}
                    }
                }
            }
        }
        always.pop();
        always
    }

    fn path_to_end(&self) -> Vec<usize> {
        let mut came_from = vec![None; self.end() + 1];
        let mut stack = vec![self.entry];
        while let Some(node) = stack.pop() {
            for &next in self.next(node) {
                if next != self.entry && came_from[next].is_none() {
                    came_from[next] = Some(node);
                    stack.push(next);
                }
            }
        }
        let last = came_from[self.end()].map(|_| self.end());
        let mut path: Vec<usize> = std::iter::successors(last, |&node| came_from[node]).collect();
        path.reverse();
        path
    }

    /// The reachable nodes in groups that can reach each other, each group before its successors.
    pub fn components(&self) -> Vec<Vec<usize>> {
        let mut seen = vec![false; self.end() + 1];
        let mut finished = Vec::new();
        let mut stack = vec![(self.entry, self.next(self.entry).iter())];
        seen[self.entry] = true;
        while let Some((node, edges)) = stack.last_mut() {
            if let Some(&next) = edges.find(|&&next| !seen[next]) {
                seen[next] = true;
                stack.push((next, self.next(next).iter()));
            } else {
                finished.push(*node);
                stack.pop();
            }
        }
        let previous = self.previous();
        let mut placed: Vec<bool> = seen.iter().map(|reachable| !reachable).collect();
        (finished.into_iter().rev())
            .map(|node| flood(node, &mut placed, |node| &previous[node]))
            .filter(|component| !component.is_empty())
            .collect()
    }

    fn previous(&self) -> Vec<Vec<usize>> {
        let mut previous = vec![Vec::new(); self.end() + 1];
        for node in 0..self.end() {
            self.next(node).iter().for_each(|&next| previous[next].push(node));
        }
        previous
    }

    pub(super) fn check_paths(&self, questions: &[Question<'_>], findings: &mut Vec<Finding>) {
        let only_forwards = (0..self.end()).all(|node| self.next(node).iter().all(|&to| to > node));
        if !only_forwards {
            self.check_loops(questions, findings);
        }
        // Report where each unreachable stretch starts; the rest of it only follows from that.
        let mut seen = self.reachable(|_| false);
        seen[self.end()] = true;
        for (index, question) in questions.iter().enumerate() {
            let message = match flood(index, &mut seen, |node| self.next(node)).len() {
                0 => continue,
                1 => format!("`{}` is never asked: no route leads to it", question.id),
                stretch => format!(
                    "`{}` is never asked: no route leads to it, or to {} more after it",
                    question.id,
                    stretch - 1
                ),
            };
            let help = "route an answer to it, or remove it";
            findings.push(Finding::new(
                Rule::UnreachableQuestion,
                Spot::Question(index),
                message,
                help,
            ));
        }
    }

    /// Reports each loop that nothing leaves, but not the questions that merely lead into it.
    fn check_loops(&self, questions: &[Question<'_>], findings: &mut Vec<Finding>) {
        for mut members in self.components() {
            members.sort_unstable();
            let mut edges = members.iter().flat_map(|&node| self.next(node));
            if members[0] == self.end() || edges.any(|next| members.binary_search(next).is_err()) {
                continue;
            }
            let mut names: Vec<String> =
                members.iter().take(4).map(|&node| format!("`{}`", questions[node].id)).collect();
            names.extend((members.len() > 4).then(|| "…".into()));
            let message = format!("the loop through {} has no way out", names.join(", "));
            let help = "route some answer out of the loop, so that the step can be completed";
            let last = Spot::Question(members[members.len() - 1]);
            findings.push(Finding::new(Rule::NoWayOut, last, message, help));
        }
    }
}

/// Marks and returns the unmarked nodes that `start` leads to, itself included.
fn flood<'a>(start: usize, seen: &mut [bool], next: impl Fn(usize) -> &'a [usize]) -> Vec<usize> {
    let mut found = Vec::new();
    let mut visit = |node: usize, found: &mut Vec<usize>| {
        if !std::mem::replace(&mut seen[node], true) {
            found.push(node);
        }
    };
    visit(start, &mut found);
    let mut done = 0;
    while let Some(&node) = found.get(done) {
        next(node).iter().for_each(|&next| visit(next, &mut found));
        done += 1;
    }
    found
}
