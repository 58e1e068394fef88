//! The lines of `## Acceptance`, as pass/fail questions in a last step.

use crate::document::markdown;
use crate::document::outline::{Block, Content, Outline};
use crate::ledger::Ledger;
use crate::markdown_text::one_line;
use crate::procedure::{Ask, Choice, Heading, Item, Procedure};
use crate::report::Place;

const TITLE: &str = "Acceptance";

pub(super) struct Acceptance {
    heading: Place,
    markdown: String,
    /// Each with its line.
    criteria: Vec<(usize, String)>,
}

impl Acceptance {
    /// Takes the section out of `outline`, if it has any criteria. `text` is the outline's source.
    pub(super) fn take(outline: &mut Outline, text: &str) -> Option<Self> {
        let (blocks, lines) = (&mut outline.blocks, text.lines().collect::<Vec<_>>());
        let start = blocks.iter().position(|block| {
            matches!(&block.content, Content::Heading { level: 2, text }
                if text.plain.trim_end_matches(':').eq_ignore_ascii_case(TITLE))
        })?;
        let is_inside = |it: &&Block| !matches!(it.content, Content::Heading { level: ..=2, .. });
        let end = start + 1 + blocks[start + 1..].iter().take_while(is_inside).count();
        let line_of = |index: usize| match blocks.get(index) {
            Some(Block { place: Place::Line { line }, .. }) => *line,
            _ => lines.len() + 1,
        };
        let between = |from: usize, to| {
            let range = line_of(from).saturating_sub(1)..line_of(to).saturating_sub(1);
            lines.get(range).unwrap_or_default()
        };
        let mut criteria = Vec::new();
        for (index, block) in blocks.iter().enumerate().take(end).skip(start + 1) {
            if matches!(block.content, Content::Paragraph(_) | Content::List { .. }) {
                criteria.extend(read_criteria(between(index, index + 1), line_of(index)));
            }
        }
        if criteria.is_empty() {
            return None;
        }
        let markdown = between(start + 1, end).join("\n").trim().into();
        let heading = blocks.drain(start..end).next()?.place;
        Some(Self { heading, markdown, criteria })
    }

    pub(super) fn add_to(self, procedure: &mut Procedure, index: usize, ledger: &mut Ledger) {
        ledger.enter(index, Some(procedure.items.len()));
        ledger.mapped(self.heading.clone(), TITLE);
        if !self.criteria.iter().any(|(_, text)| is_negative(text)) {
            ledger.warn("`## Acceptance` has no `NEGATIVE:` line");
        }
        procedure.items.push(Item::opening(self.heading, Heading::new(TITLE), self.markdown));
        for (line, text) in self.criteria {
            ledger.mapped(Place::Line { line }, &text);
            // A negative line keeps its words, so that "pass" always means that the line holds.
            let ask = Ask::one_of(text, Choice::from_labels(["Pass", "Fail"]));
            procedure.items.push(Item::asking(Place::Line { line }, ask));
        }
    }
}

fn is_negative(criterion: &str) -> bool {
    criterion.starts_with("NEGATIVE:")
}

/// One for each line, except that a line which carries on a sentence belongs to the one before.
fn read_criteria(lines: &[&str], first_line: usize) -> Vec<(usize, String)> {
    let (mut criteria, mut is_fenced) = (Vec::<(usize, String)>::new(), false);
    for (number, line) in (first_line..).zip(lines) {
        let is_fence = ["```", "~~~"].iter().any(|fence| line.trim_start().starts_with(fence));
        is_fenced ^= is_fence;
        if is_fenced || is_fence {
            continue;
        }
        let Some((text, is_item)) = displayed(&one_line(line)) else { continue };
        let carries_on = !is_item && !is_negative(&text) && line.starts_with([' ', '\t']);
        match criteria.last_mut() {
            Some((_, last)) if carries_on => last.extend([" ", &text]),
            _ => criteria.push((number, text)),
        }
    }
    criteria
}

/// The line without its formatting, and whether it is a list item.
fn displayed(line: &str) -> Option<(String, bool)> {
    let first = |blocks: Vec<Block>| blocks.into_iter().next().map(|block| block.content);
    let (content, is_item) =
        match first(markdown::outline(line, &mut Ledger::default()).ok()?.blocks)? {
            Content::List { items, .. } => (first(items.into_iter().next()?.blocks)?, true),
            other => (other, false),
        };
    let Content::Paragraph(text) = content else { return None };
    (!text.plain.is_empty()).then_some((text.plain, is_item))
}
