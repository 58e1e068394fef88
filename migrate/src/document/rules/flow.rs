//! A document's nodes as the passages that jumps and conditions are read from.

use std::borrow::Cow;
use std::ops::Range;

use super::nodes::{self, Kind, Node, Standing};
use super::vocabulary::{self, Topic};
use super::{marker, step};
use crate::document::outline::Inline;
use crate::flow::{self, Passage, Role};
use crate::markdown_text::one_line;
use crate::procedure::Item;

/// The nodes of one procedure.
pub(super) struct Span<'a> {
    pub(super) nodes: &'a [Node],
    /// With the text around it.
    pub(super) all: Range<usize>,
    pub(super) starts: &'a [usize],
    /// Where its last step ends.
    pub(super) own_end: usize,
}

impl<'a> Span<'a> {
    /// Items know their passages by node, and from now on by their place in this list.
    pub(super) fn passages(&self, items: &mut [Item]) -> Vec<Passage<'a>> {
        for item in items {
            item.passage = item.passage.map(|node| node - self.all.start);
        }
        self.all.clone().map(|index| self.passage(index)).collect()
    }

    fn passage(&self, index: usize) -> Passage<'a> {
        let (node, offset) = (&self.nodes[index], self.all.start);
        let position = self.starts.partition_point(|start| *start <= index).saturating_sub(1);
        let step = self.starts[position];
        let step_end = self.starts.get(position + 1).copied().unwrap_or(self.own_end).max(step + 1);
        let is_inside = (step..step_end).contains(&index);
        let role = match node.kind {
            _ if node.standing != Standing::Live => Role::Unread,
            _ if !is_inside && self.is_margin(index) => Role::Margin,
            _ if !is_inside => Role::Unread,
            _ if index != step && self.is_aside(index, step) => Role::Aside,
            Kind::Heading(_) => Role::Heading,
            Kind::Item { .. } => Role::Listed,
            _ => Role::Prose,
        };
        let end =
            if index == step { step_end } else { self.end_of(index).min(step_end).max(index + 1) };
        let label = marker::labelled(node.unboxed()).filter(|_| is_inside);
        let mut text = Cow::from(node.wording());
        if node.level().is_some() && text.starts_with("If ") && !text.contains([',', ':']) {
            text.to_mut().push(':');
        }
        Passage {
            place: &node.place,
            excerpt: step::excerpt(node),
            cells: match &node.kind {
                Kind::Table(rows) if is_inside => {
                    rows.iter().flat_map(|row| jumps(rows, row)).collect()
                }
                _ => Vec::new(),
            },
            number: label.map(|(number, _)| number).or_else(|| node.number().filter(|_| is_inside)),
            says_step: label.is_some() && vocabulary::first_word(node.unboxed()) == "step",
            role,
            step: step - offset,
            parent: node.parent.and_then(|parent| parent.checked_sub(offset)),
            end: end - offset,
            if_unrouted: if is_inside { vocabulary::branching(&text) } else { None },
            text,
        }
    }

    /// Whether it is one of the nearest passages outside the steps, with no heading between.
    fn is_margin(&self, index: usize) -> bool {
        const NEAREST: usize = 4;
        let between = if index < self.starts[0] {
            index..self.starts[0]
        } else {
            self.own_end.min(index)..index + 1
        };
        between.len() <= NEAREST && self.nodes[between].iter().all(|node| node.level().is_none())
    }

    /// A paragraph that ends with a colon holds the list after it.
    fn end_of(&self, index: usize) -> usize {
        let node = &self.nodes[index];
        let mut end = node.end;
        if matches!(node.kind, Kind::Paragraph) && node.text.ends_with([':', '：']) {
            while let Some(item) =
                self.nodes.get(end).filter(|it| it.is_item() && it.depth == node.depth)
            {
                end = item.end;
            }
        }
        end
    }

    /// A note, or what stands under a heading such as "Examples" within its step.
    fn is_aside(&self, index: usize, step: usize) -> bool {
        let node = &self.nodes[index];
        let is_reference = |outer: &Node| {
            outer.level().is_some()
                && outer.number().is_none()
                && vocabulary::topic(&outer.text) == Topic::Surrounding
        };
        let is_under_reference = node.parent.is_some_and(|parent| parent > step)
            && nodes::ancestors(self.nodes, index).take(1).any(is_reference);
        node.is_quoted || vocabulary::is_aside(&node.text) || is_under_reference
    }
}

/// The cells of a row that hold a jump. In a table of "If" and "Then", the first is the condition.
fn jumps(rows: &[Vec<Inline>], row: &[Inline]) -> Vec<String> {
    let mut jumps = Vec::new();
    for (column, cell) in row.iter().enumerate() {
        let text = one_line(&cell.plain);
        if !flow::has_jump(&text) {
            continue;
        }
        let header = rows[0].get(column).map(|header| one_line(&header.plain)).unwrap_or_default();
        let case = one_line(&row[0].plain);
        let case = case.trim_end_matches(['.', ',', ':', '…']);
        let answer = header.to_lowercase();
        jumps.push(if column == 0 || case.is_empty() || vocabulary::first_word(&text) == "if" {
            text
        } else if ["yes", "no", "if yes", "if no"].contains(&answer.as_str()) {
            format!(
                "{}? If {}, {text}",
                case.trim_end_matches('?'),
                answer.trim_start_matches("if ")
            )
        } else if ["if", "otherwise", "else"].contains(&vocabulary::first_word(case).as_str()) {
            format!("{case} → {text}")
        } else {
            format!("If {case} → {text}")
        });
    }
    jumps
}
