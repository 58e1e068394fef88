//! The statements of a flowchart. One that is not understood is kept whole, to be marked.

use std::collections::{HashMap, HashSet};

use super::chart::{Arrow, Chart, Node, Remark, RemarkKind, Shape, Subgraph};
use super::label;
use super::tokens::{self, Link, Mention, after_spaces};
use crate::document::markdown::FrontMatter;
use crate::markdown_text::one_line;
use crate::refusal::Refusal;
use crate::report::Place;

/// Of nodes, of arrows and of statements that are not understood. Mermaid itself draws 500 arrows.
const MOST_PARTS: usize = 2000;

/// `first_line` is the line of the source on which `text` starts.
pub(crate) fn chart(text: &str, first_line: usize) -> Result<Chart, Refusal> {
    let mut parser = Parser { rest: text, line: first_line, ..Parser::default() };
    if let Some(front_matter) = FrontMatter::of(text) {
        parser.chart.title = front_matter.title().ok().flatten().unwrap_or_default();
        parser.advance(&text[front_matter.whole.len()..]);
    }
    parser.header()?;
    while parser.next_statement() {
        parser.statement();
        let Chart { nodes, arrows, .. } = &parser.chart;
        if nodes.len().max(arrows.len()).max(parser.unread) > MOST_PARTS {
            let cause = format!("the chart is past the limit of {MOST_PARTS} nodes or arrows");
            return Err(Refusal::new(cause, "split it into smaller charts").at(parser.place()));
        }
    }
    if let Some(&open) = parser.open.last() {
        let Subgraph { title, node, .. } = &parser.chart.subgraphs[open];
        let (line, text) = (parser.chart.nodes[*node].line, format!("subgraph {title}"));
        parser.chart.remarks.push(Remark { line, text, kind: RemarkKind::Unread });
    }
    while parser.close_subgraph() {}
    Ok(parser.chart)
}

/// Whether `text` starts as a flowchart does, and not as prose about one.
pub(super) fn is_flowchart(text: &str) -> bool {
    let body = &text[FrontMatter::of(text).map_or(0, |it| it.whole.len())..];
    let mut parser = Parser { rest: body, ..Parser::default() };
    parser.header().is_ok_and(|has_direction| has_direction)
}

#[derive(Default)]
struct Parser<'a> {
    rest: &'a str,
    line: usize,
    chart: Chart,
    nodes_by_id: HashMap<&'a str, usize>,
    /// The nodes that have been given a text.
    defined: HashSet<usize>,
    /// The nodes that stand for subgraphs.
    frames: HashSet<usize>,
    link_ids: HashSet<&'a str>,
    /// The subgraphs that have not ended.
    open: Vec<usize>,
    unread: usize,
}

/// Such as `A & B --> C --> D`. Each link joins the group before it to the one after it.
struct Chain<'a> {
    groups: Vec<Vec<Mention<'a>>>,
    links: Vec<Link<'a>>,
}

impl<'a> Parser<'a> {
    fn place(&self) -> Place {
        Place::Line { line: self.line }
    }

    fn advance(&mut self, rest: &'a str) {
        self.line += self.rest[..self.rest.len() - rest.len()].matches('\n').count();
        self.rest = rest;
    }

    /// Takes the text up to the first of `ends`.
    fn take_until(&mut self, ends: &[char]) -> &'a str {
        let (taken, rest) = self.rest.split_at(self.rest.find(ends).unwrap_or(self.rest.len()));
        self.advance(rest);
        taken.trim()
    }

    fn remark(&mut self, kind: RemarkKind, ends: &[char]) {
        let (line, text) = (self.line, self.take_until(ends).into());
        self.chart.remarks.push(Remark { line, text, kind });
    }

    /// Passes over blanks and comments. Returns whether anything is left.
    fn next_statement(&mut self) -> bool {
        loop {
            let is_blank =
                |c: char| c.is_whitespace() || matches!(c, ';' | '\u{200b}' | '\u{feff}');
            self.advance(self.rest.trim_start_matches(is_blank));
            let directive = self.rest.strip_prefix("%%{");
            let near = directive.map(|it| &it[..it.floor_char_boundary(4000)]);
            if let Some(end) = near.and_then(|near| near.find("}%%")) {
                self.advance(&self.rest["%%{".len() + end + "}%%".len()..]);
            } else if self.rest.starts_with("%%") {
                self.remark(RemarkKind::Comment, &['\n']);
            } else {
                return !self.rest.is_empty();
            }
        }
    }

    /// Returns whether it gives a direction.
    fn header(&mut self) -> Result<bool, Refusal> {
        self.next_statement();
        self.chart.line = self.line;
        let (keyword, rest) = tokens::id(self.rest).unwrap_or(("", self.rest));
        if !matches!(keyword, "flowchart" | "flowchart-elk" | "graph") {
            let start: String = self.rest.chars().take_while(|c| *c != '\n').take(40).collect();
            let cause =
                format!("it starts with “{}”, and so is no Mermaid flowchart", start.trim());
            let help = "draw the procedure as a `flowchart TD`; other diagrams are not read";
            return Err(Refusal::new(cause, help).at(self.place()));
        }
        let is_direction = |word: &str| matches!(word, "BT" | "LR" | "RL" | "TB" | "TD");
        let direction = tokens::id(after_spaces(rest)).filter(|(word, _)| is_direction(word));
        self.advance(direction.map_or(rest, |(_, rest)| rest));
        Ok(direction.is_some())
    }

    fn statement(&mut self) {
        let (word, rest) = tokens::id(self.rest).unwrap_or(("", self.rest));
        let argument = after_spaces(rest);
        let has_argument = argument.len() < rest.len() && tokens::link(rest).is_none();
        let is_read = match word {
            "class" | "classDef" | "direction" | "linkStyle" | "style" if has_argument => {
                return self.remark(RemarkKind::Looks, &['\n', ';']);
            }
            _ if self.link_ids.contains(word) && rest.starts_with("@{") => {
                return self.remark(RemarkKind::Looks, &['\n']);
            }
            "end" if ends_statement(rest) => self.end(rest),
            "subgraph" => self.open_subgraph(argument),
            "click" if has_argument => self.click(argument),
            "accTitle" | "accDescr" => self.caption(word, argument),
            _ => self.chain(),
        };
        if !is_read {
            self.unread += 1;
            self.remark(RemarkKind::Unread, &['\n']);
        }
    }

    fn end(&mut self, rest: &'a str) -> bool {
        let is_closed = self.close_subgraph();
        if is_closed {
            self.advance(rest);
        }
        is_closed
    }

    fn close_subgraph(&mut self) -> bool {
        let Some(subgraph) = self.open.pop() else { return false };
        self.chart.subgraphs[subgraph].end = self.chart.subgraphs.len();
        true
    }

    fn open_subgraph(&mut self, argument: &'a str) -> bool {
        let (id, title) = match tokens::node(argument) {
            Some((Mention { id, text: Some(title), .. }, rest)) if ends_statement(rest) => {
                self.advance(rest);
                (id, title)
            }
            _ => {
                self.advance(argument);
                let name = self.take_until(&['\n', ';']);
                (name, label::shown(name))
            }
        };
        let parent = self.open.last().copied();
        let mut node = self.node(id);
        if !self.frames.insert(node) {
            // Only the first of two with one name can be meant by an arrow.
            node = self.add_node(id);
        }
        let frame = &mut self.chart.nodes[node];
        (frame.shape, frame.subgraph, frame.line) = (Shape::Point, parent, self.line);
        self.open.push(self.chart.subgraphs.len());
        self.chart.subgraphs.push(Subgraph { title, node, parent, end: usize::MAX });
        true
    }

    fn click(&mut self, argument: &'a str) -> bool {
        let Some((id, rest)) = tokens::id(argument) else { return false };
        let rest = after_spaces(rest);
        let rest = rest.strip_prefix("href").map_or(rest, after_spaces);
        let address = rest.strip_prefix('"').and_then(|it| it.split(['"', '\n']).next());
        match (self.nodes_by_id.get(id), address) {
            (Some(&node), Some(address)) => {
                self.chart.nodes[node].link = Some(address.into());
                self.take_until(&['\n']);
            }
            _ => self.remark(RemarkKind::Looks, &['\n']),
        }
        true
    }

    fn caption(&mut self, keyword: &str, argument: &'a str) -> bool {
        let text = if let Some(line) = argument.strip_prefix(':') {
            self.advance(line);
            self.take_until(&['\n'])
        } else if let Some(block) = argument.strip_prefix('{') {
            let Some((text, rest)) = tokens::up_to(block, "}") else { return false };
            self.advance(rest);
            text
        } else {
            return false;
        };
        let Chart { title, description, .. } = &mut self.chart;
        let caption = if keyword == "accTitle" && title.is_empty() { title } else { description };
        caption.extend([if caption.is_empty() { "" } else { " " }, &one_line(text)]);
        true
    }

    fn chain(&mut self) -> bool {
        let Some((Chain { groups, links }, rest)) = chain(self.rest) else { return false };
        let mut nodes: Vec<Vec<usize>> = Vec::new();
        for group in groups {
            nodes.push(group.into_iter().map(|mention| self.mention(mention)).collect());
        }
        for (Link { id, label, stroke }, ends) in links.into_iter().zip(nodes.windows(2)) {
            self.link_ids.extend(id);
            let pairs = ends[0].iter().flat_map(|from| ends[1].iter().map(move |to| (*from, *to)));
            let room = (MOST_PARTS + 1).saturating_sub(self.chart.arrows.len());
            for (from, to) in pairs.take(room) {
                let (label, line) = (label.clone(), self.line);
                self.chart.arrows.push(Arrow { from, to, label, stroke, line });
            }
        }
        self.advance(rest);
        true
    }

    fn mention(&mut self, Mention { id, text, shape }: Mention<'a>) -> usize {
        let index = self.node(id);
        if self.frames.contains(&index) {
            return index;
        }
        let home = self.chart.nodes[index].subgraph;
        let is_further_in = home.is_none_or(|home| self.open.binary_search(&home).is_ok());
        let node = &mut self.chart.nodes[index];
        if is_further_in {
            node.subgraph = self.open.last().copied();
        }
        node.shape = shape.unwrap_or(node.shape);
        if let Some(text) = text {
            let earlier = std::mem::replace(&mut node.text, text);
            if self.defined.insert(index) {
                node.line = self.line;
            } else if earlier != node.text {
                node.earlier_text = Some(earlier);
            }
        }
        index
    }

    fn node(&mut self, id: &'a str) -> usize {
        if let Some(&node) = self.nodes_by_id.get(id) {
            return node;
        }
        let node = self.add_node(id);
        self.nodes_by_id.insert(id, node);
        node
    }

    fn add_node(&mut self, id: &str) -> usize {
        self.chart.nodes.push(Node {
            text: id.into(),
            shape: Shape::Box,
            line: self.line,
            subgraph: None,
            link: None,
            earlier_text: None,
        });
        self.chart.nodes.len() - 1
    }
}

fn ends_statement(rest: &str) -> bool {
    let rest = after_spaces(rest);
    rest.is_empty() || rest.starts_with(['\n', ';']) || rest.starts_with("%%")
}

/// All of a statement or none of it, so that half of one never becomes a route.
fn chain(mut rest: &str) -> Option<(Chain<'_>, &str)> {
    let (mut chain, mut group) = (Chain { groups: Vec::new(), links: Vec::new() }, Vec::new());
    loop {
        let (mention, after) = tokens::node(rest)?;
        group.push(mention);
        if let Some(after) = after_spaces(after).strip_prefix('&') {
            rest = after;
            continue;
        }
        chain.groups.push(std::mem::take(&mut group));
        // A chain may go on at the start of the next line.
        let next_line = after_spaces(after).strip_prefix('\n').map(after_spaces);
        let going_on = next_line.filter(|it| it.starts_with(['-', '='])).and_then(tokens::link);
        if ends_statement(after) && going_on.is_none() {
            return Some((chain, after));
        }
        let (link, after) = going_on.or_else(|| tokens::link(after))?;
        chain.links.push(link);
        rest = after_spaces(after).strip_prefix('\n').unwrap_or(after);
    }
}
