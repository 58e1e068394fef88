//! What the nodes and arrows of a chart mean: tasks, choices, and where each answer leads.

use std::collections::HashSet;

use super::chart::{Arrow, Chart, Remark, RemarkKind, Shape, Stroke};
use super::{label, subgraphs};
use crate::bpmn;
use crate::bpmn::graph::{END, Exit, Graph, Kind, START, WHICH};
use crate::bpmn::notes::Note;
use crate::ledger::Ledger;
use crate::procedure::Item;
use crate::refusal::Refusal;
use crate::report::Place;

/// The items of the procedure at the index `procedure`.
pub(crate) fn items(
    mut chart: Chart,
    procedure: usize,
    ledger: &mut Ledger,
) -> Result<Vec<Item>, Refusal> {
    let place = at(chart.line);
    if !chart.has_arrows() {
        let unread = chart.remarks.iter().find(|it| matches!(it.kind, RemarkKind::Unread));
        let refusal = Refusal::new(
            "the chart has no arrow that we can read",
            "join its nodes, as in `A --> B`",
        );
        return Err(refusal.at(unread.map_or(place, |remark| at(remark.line))));
    }
    chart.arrows.retain(|arrow| arrow.stroke != Stroke::Invisible);
    subgraphs::open(&mut chart);
    let mut drawing = Drawing::new(&chart);
    ledger.enter(procedure, None);
    drawing.note_remarks(ledger);
    drawing.take_side_notes();
    drawing.take_answers();
    drawing.start();
    for node in 0..chart.nodes.len() {
        drawing.node(node);
    }
    bpmn::routed(drawing.graph, procedure, ledger).map_err(|refusal| refusal.at(place))
}

fn at(line: usize) -> Place {
    Place::Line { line }
}

/// The vertices of the nodes come after the start and the end.
fn vertex(node: usize) -> usize {
    END + 1 + node
}

/// As much of a text as a message can quote.
fn quoted(text: &str) -> String {
    const MOST_BYTES: usize = 120;
    let end = text.floor_char_boundary(MOST_BYTES);
    format!("“{}{}”", &text[..end], if end < text.len() { "…" } else { "" })
}

struct Drawing<'a> {
    chart: &'a Chart,
    graph: Graph,
    /// For each node, the arrows that leave it, and how many arrive.
    leaving: Vec<Vec<Arrow>>,
    arriving: Vec<usize>,
    /// The nodes that became an answer or a note of another.
    is_taken: Vec<bool>,
}

impl<'a> Drawing<'a> {
    fn new(chart: &'a Chart) -> Self {
        let count = chart.nodes.len();
        let mut graph = Graph::new(&at(chart.line));
        for node in &chart.nodes {
            graph.add(Kind::Pass, "", at(node.line), vec![Exit::to(END)]);
        }
        let (mut leaving, mut arriving) = (vec![Vec::new(); count], vec![0; count]);
        let mut seen = HashSet::new();
        for arrow in chart.arrows.iter().filter(|it| seen.insert((it.from, it.to, &it.label))) {
            leaving[arrow.from].push(arrow.clone());
            arriving[arrow.to] += 1;
        }
        Self { chart, graph, leaving, arriving, is_taken: vec![false; count] }
    }

    fn note(&mut self, vertex: usize, note: Note) {
        self.graph.vertices[vertex].notes.push(note);
    }

    fn note_remarks(&mut self, ledger: &mut Ledger) {
        for Remark { line, text, kind } in &self.chart.remarks {
            match kind {
                RemarkKind::Comment => {
                    ledger.dropped(at(*line), text, "the chart does not show it")
                }
                RemarkKind::Looks => {
                    ledger.dropped(at(*line), text, "it only sets how the chart looks")
                }
                RemarkKind::Unread => {
                    let doubt = format!(
                        "{} in the chart is not understood; add what it means",
                        quoted(text)
                    );
                    self.note(START, Note::unresolved(at(*line), doubt));
                }
            }
        }
    }

    /// A node that only hangs on a faint line beside the flow is a remark on its neighbour.
    fn take_side_notes(&mut self) {
        let (chart, mut is_in_flow) = (self.chart, vec![false; self.chart.nodes.len()]);
        let is_faint = |arrow: &Arrow| arrow.stroke == Stroke::Faint && arrow.label.is_empty();
        let mut goes_on = is_in_flow.clone();
        for arrow in chart.arrows.iter().filter(|arrow| !is_faint(arrow)) {
            (is_in_flow[arrow.to], is_in_flow[arrow.from], goes_on[arrow.from]) =
                (true, true, true);
        }
        for arrow in chart.arrows.iter().filter(|arrow| is_faint(arrow)) {
            let is_loose = |node: usize| {
                !is_in_flow[node] && self.arriving[node] + self.leaving[node].len() == 1
            };
            let is_answer = chart.nodes[arrow.from].is_question();
            let (remark, subject) = if is_loose(arrow.to) && goes_on[arrow.from] && !is_answer {
                (arrow.to, arrow.from)
            } else if is_loose(arrow.from) && is_in_flow[arrow.to] && self.arriving[arrow.to] > 1 {
                (arrow.from, arrow.to)
            } else {
                continue;
            };
            self.leaving[arrow.from].retain(|other| other.to != arrow.to);
            self.arriving[arrow.to] -= 1;
            self.is_taken[remark] = true;
            let (node, why) =
                (&chart.nodes[remark], "it hangs beside the flow, so it is shown and not asked");
            self.note(vertex(subject), Note::approximated(at(node.line), &node.text, why));
        }
    }

    /// A node that says only "yes" or "no" labels the way through it.
    fn take_answers(&mut self) {
        for from in 0..self.leaving.len() {
            for slot in 0..self.leaving[from].len() {
                let Arrow { to, label, .. } = &self.leaving[from][slot];
                let (to, answer) = (*to, &self.chart.nodes[*to]);
                let is_answer = label.is_empty()
                    && self.leaving[from].len() > 1
                    && self.arriving[to] == 1
                    && self.leaving[to].len() < 2
                    && label::is_yes_or_no(&answer.text);
                if is_answer {
                    self.leaving[from][slot].label = answer.text.clone();
                    self.is_taken[to] = true;
                }
            }
        }
    }

    /// What else nothing leads to is marked later, as in BPMN.
    fn start(&mut self) {
        let nodes = &self.chart.nodes;
        let leading = || (0..nodes.len()).filter(|node| !self.leaving[*node].is_empty());
        let named = leading().find(|node| label::is_start(&nodes[*node].text));
        let sources: Vec<usize> = leading().filter(|node| self.arriving[*node] == 0).collect();
        let Some(first) = named.or(sources.first().copied()).or_else(|| leading().next()) else {
            return;
        };
        let target = |node: usize| self.leaving[node][0].to;
        let ways_in: Vec<usize> =
            sources.into_iter().filter(|it| target(*it) == target(first)).collect();
        let mut entry = vertex(first);
        if named.is_none() && ways_in.len() > 1 {
            let exits =
                ways_in.iter().map(|it| Exit::labelled(self.name(*it), vertex(*it))).collect();
            let place = at(nodes[first].line);
            let doubt = format!(
                "several starts lead to {}, and one is chosen; say if all are needed",
                quoted(self.name(target(first)))
            );
            entry = self.graph.add(Kind::Choice, "Where does it start?", place.clone(), exits);
            self.note(entry, Note::unresolved(place, doubt));
        }
        self.graph.vertices[START].exits = vec![Exit::to(entry)];
    }

    fn node(&mut self, index: usize) {
        let (node, own) = (&self.chart.nodes[index], vertex(index));
        let (place, arrows) = (at(node.line), std::mem::take(&mut self.leaving[index]));
        let is_alone = arrows.is_empty() && self.arriving[index] == 0;
        let is_mark = label::is_start(&node.text) && self.arriving[index] == 0
            || label::is_end(&node.text) && arrows.is_empty();
        let is_silent =
            is_mark || matches!(node.shape, Shape::Point | Shape::Bar) || self.is_taken[index];
        if is_alone {
            if !is_silent {
                self.loose_node(index);
            }
            return;
        }
        let has_words = !is_silent && !node.text.is_empty();
        let is_choice = node.shape != Shape::Bar && self.is_choice(index, &arrows);
        let mut split = own;
        if has_words {
            self.graph.vertices[own].title = node.text.clone();
            self.describe(index);
        } else if is_mark {
            self.note(own, Note::routed(place.clone(), &node.text));
        }
        if has_words && !(is_choice && node.is_question()) {
            self.graph.vertices[own].kind = Kind::Task(Vec::new());
            split = self.graph.add(Kind::Pass, "", place, vec![Exit::to(END)]);
            self.graph.vertices[own].exits = vec![Exit::to(split)];
        }
        for arrow in &arrows {
            self.note_arrow(own, arrow, is_choice);
        }
        if is_choice {
            self.choice(index, split, &arrows);
        } else if !arrows.is_empty() {
            self.onward(index, split, &arrows);
        }
    }

    fn is_choice(&self, index: usize, arrows: &[Arrow]) -> bool {
        let is_question = self.chart.nodes[index].is_question();
        match arrows {
            [] => false,
            [only] => is_question && label::is_condition(&only.label),
            _ => {
                let labels: HashSet<&str> = arrows.iter().map(|it| it.label.as_str()).collect();
                is_question
                    || labels.len() > 1 && !labels.contains("")
                    || labels.iter().any(|label| label::is_condition(label))
            }
        }
    }

    /// `split` is the node's own vertex if the node is the question, and else follows it.
    fn choice(&mut self, index: usize, split: usize, arrows: &[Arrow]) {
        let node = &self.chart.nodes[index];
        let mut exits: Vec<Exit> = arrows.iter().map(|arrow| self.exit(arrow)).collect();
        let mut labels = HashSet::new();
        if let Some(twice) =
            arrows.iter().find(|it| !it.label.is_empty() && !labels.insert(&it.label))
        {
            let doubt = format!(
                "two arrows say {}; say which is taken, or that both are",
                quoted(&twice.label)
            );
            self.note(split, Note::unresolved(at(twice.line), doubt));
        }
        if let [only] = arrows {
            exits.push(Exit::labelled("Otherwise", END));
            let (question, answer) = (quoted(&node.text), quoted(&only.label));
            let doubt = format!("{question} goes on only for {answer}; say what follows otherwise");
            self.note(split, Note::unresolved(at(node.line), doubt));
        }
        let choice = &mut self.graph.vertices[split];
        (choice.kind, choice.exits) = (Kind::Choice, exits);
        if split != vertex(index) {
            choice.kind = Kind::FollowUp;
            choice.title = format!("What follows “{}”?", node.text);
        } else if choice.title.is_empty() {
            choice.title = WHICH.into();
        }
    }

    fn onward(&mut self, index: usize, split: usize, arrows: &[Arrow]) {
        let node = &self.chart.nodes[index];
        self.graph.vertices[split].exits = arrows.iter().map(|arrow| self.exit(arrow)).collect();
        if arrows.len() == 1 {
            return;
        }
        self.graph.vertices[split].kind = Kind::Fork;
        if node.shape != Shape::Bar {
            let doubt = format!(
                "several arrows leave {} with no answers on them, and all are followed; say if only one is",
                quoted(self.name(index))
            );
            self.note(vertex(index), Note::unresolved(at(node.line), doubt));
        }
    }

    /// An arrow with no label is called after its target.
    fn exit(&self, arrow: &Arrow) -> Exit {
        let label = if arrow.label.is_empty() { self.name(arrow.to) } else { &arrow.label };
        Exit::labelled(label, vertex(arrow.to))
    }

    fn name(&self, node: usize) -> &'a str {
        let chart = self.chart;
        let frame = chart.subgraphs.iter().find(|subgraph| subgraph.node == node);
        let name = frame.map_or(&chart.nodes[node].text, |subgraph| &subgraph.title);
        if name.is_empty() { "an unnamed node" } else { name }
    }

    fn note_arrow(&mut self, own: usize, arrow: &Arrow, is_choice: bool) {
        let place = at(arrow.line);
        if arrow.stroke == Stroke::BothWays {
            let (from, to) = (quoted(self.name(arrow.from)), quoted(self.name(arrow.to)));
            let doubt =
                format!("the arrow from {from} to {to} also points back; say when it is taken");
            self.note(own, Note::unresolved(place.clone(), doubt));
        }
        match arrow.label.as_str() {
            "" => {}
            label if is_choice => self.note(own, Note::routed(place, label)),
            label => self.note(own, Note::kept(place, format!("Then: {label}"))),
        }
    }

    fn describe(&mut self, index: usize) {
        let (chart, own) = (self.chart, vertex(index));
        let (node, place) = (&chart.nodes[index], at(chart.nodes[index].line));
        self.note(own, Note::routed(place.clone(), &node.text));
        let group = node.subgraph.map(|subgraph| &chart.subgraphs[subgraph].title);
        if let Some(title) = group.filter(|title| !title.is_empty()) {
            self.note(own, Note::kept(place.clone(), format!("Part of {}", quoted(title))));
        }
        if let Some(link) = &node.link {
            self.note(own, Note::kept(place.clone(), format!("See {link}")));
        }
        if let Some(earlier) = &node.earlier_text {
            let why = "the node is given two texts, and the chart shows the last";
            self.note(own, Note::approximated(place, format!("Also written as: {earlier}"), why));
        }
    }

    /// A node that no arrow touches.
    fn loose_node(&mut self, index: usize) {
        let (chart, node) = (self.chart, &self.chart.nodes[index]);
        let group = node.subgraph.map_or("", |subgraph| &chart.subgraphs[subgraph].title);
        self.note(START, Note::kept(at(node.line), &node.text));
        if !label::is_legend(group) && !label::is_legend(node.text.split(':').next().unwrap_or(""))
        {
            let doubt = format!("no arrow touches {}; say when it happens", quoted(&node.text));
            self.note(START, Note::unresolved(at(node.line), doubt));
        }
    }
}
