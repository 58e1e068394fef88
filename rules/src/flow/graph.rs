//! A directed graph of numbered nodes. Nothing here recurses, as a step may have 100,000 questions.

/// The edges of node `n` are `targets[starts[n]..starts[n + 1]]`.
#[derive(Debug, Clone, Default)]
pub struct Graph {
    starts: Vec<usize>,
    targets: Vec<usize>,
}

impl Graph {
    /// The nodes below `count`, each with an edge to all that `next` gives for it.
    pub fn new<I: IntoIterator<Item = usize>>(
        count: usize,
        mut next: impl FnMut(usize) -> I,
    ) -> Self {
        let mut starts = Vec::with_capacity(count + 1);
        let mut targets = Vec::with_capacity(count);
        starts.push(0);
        for node in 0..count {
            targets.extend(next(node));
            starts.push(targets.len());
        }
        Self { starts, targets }
    }

    /// How many nodes it has.
    pub fn node_count(&self) -> usize {
        self.starts.len() - 1
    }

    /// Where the edges of `node` lead.
    pub fn next(&self, node: usize) -> &[usize] {
        &self.targets[self.starts[node]..self.starts[node + 1]]
    }

    /// The same edges, each pointing the other way.
    pub fn reversed(&self) -> Self {
        // Each node's place starts at the end of its edges, and moves down as they are filled in.
        let mut starts = vec![0; self.starts.len()];
        for &next in &self.targets {
            starts[next] += 1;
        }
        for node in 1..starts.len() {
            starts[node] += starts[node - 1];
        }
        let mut targets = vec![0; self.targets.len()];
        for node in (0..self.node_count()).rev() {
            for &next in self.next(node) {
                starts[next] -= 1;
                targets[starts[next]] = node;
            }
        }
        Self { starts, targets }
    }

    /// Marks and returns the nodes that `start` leads to through unmarked ones, itself first.
    pub fn flood(&self, start: usize, marks: &mut [bool]) -> Vec<usize> {
        let mut found = Vec::new();
        if !std::mem::replace(&mut marks[start], true) {
            found.push(start);
        }
        let mut done = 0;
        while let Some(&node) = found.get(done) {
            for &next in self.next(node) {
                if !std::mem::replace(&mut marks[next], true) {
                    found.push(next);
                }
            }
            done += 1;
        }
        found
    }

    /// For each node, whether `start` leads to it.
    pub fn reachable(&self, start: usize) -> Vec<bool> {
        let mut marks = vec![false; self.node_count()];
        self.flood(start, &mut marks);
        marks
    }

    /// The nodes that `start` leads to, each before its successors except where a loop leads back.
    pub fn order(&self, start: usize) -> Vec<usize> {
        let mut seen = vec![false; self.node_count()];
        let mut finished = Vec::new();
        let mut stack = vec![(start, self.next(start).iter())];
        seen[start] = true;
        while let Some((node, edges)) = stack.last_mut() {
            if let Some(&next) = edges.find(|&&next| !seen[next]) {
                seen[next] = true;
                stack.push((next, self.next(next).iter()));
            } else {
                finished.push(*node);
                stack.pop();
            }
        }
        finished.reverse();
        finished
    }

    /// The nodes that `start` leads to, in groups that lead to each other, each group before its
    /// successors.
    pub fn components(&self, start: usize) -> Vec<Vec<usize>> {
        let order = self.order(start);
        let previous = self.reversed();
        let mut is_placed = vec![true; self.node_count()];
        for &node in &order {
            is_placed[node] = false;
        }
        let mut components = Vec::new();
        for node in order {
            if !is_placed[node] {
                components.push(previous.flood(node, &mut is_placed));
            }
        }
        components
    }

    /// Whether one of the [`components`](Self::components) can be gone round.
    pub fn is_loop(&self, component: &[usize]) -> bool {
        component.len() > 1 || self.next(component[0]).contains(&component[0])
    }
}
