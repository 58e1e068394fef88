//! Builds one step, and accounts for each of its passages.

use std::ops::Range;

use cuddler::builder::StepBuilder;
use cuddler::prelude::*;

use super::choose::Choice;
use super::fields::Answer;
use super::nodes::{Kind, Node};
use super::questions::{self, Position};
use super::{render, titles, vocabulary};
use crate::{ids::Ids, ledger::Ledger};

/// The nodes that go into a step.
pub(super) struct Extent {
    pub(super) own: Range<usize>,
    /// With the text around the procedure, if it is the first or the last step.
    pub(super) all: Range<usize>,
}

pub(super) struct Document<'a> {
    pub(super) nodes: &'a [Node],
    pub(super) choice: &'a Choice,
    /// The nodes that became the name and the description, and need no other place.
    pub(super) used: [Option<usize>; 2],
}

impl Document<'_> {
    pub(super) fn step(
        &self,
        procedure: usize,
        Extent { own, all }: Extent,
        step_ids: &mut Ids,
        ledger: &mut Ledger,
    ) -> StepBuilder {
        let (nodes, start) = (self.nodes, &self.nodes[own.start]);
        let title = titles::of_step(&nodes[own.clone()]);
        let id = step_ids.claim(&title);
        ledger.enter(procedure, Some(&id));

        let is_optional = vocabulary::is_optional(&title)
            || (start.wording().starts_with('(') && vocabulary::is_optional(start.wording()));
        let (mut ids, mut asked, mut markers) = (Ids::default(), Vec::new(), String::new());
        let gate = is_optional.then(|| ids.claim_whole("applies"));
        let mut gate_position = 0;
        let mut asks_itself = false;
        let kept = || all.clone().filter(|index| !self.used.contains(&Some(*index)));
        for index in kept() {
            let node = &nodes[index];
            let position = match index {
                _ if index == own.start => Position::Start,
                _ if own.contains(&index) => Position::Inside,
                _ => Position::Around,
            };
            let mut fields = questions::asked_by(nodes, index, position);
            let is_past_gate = is_optional && index >= own.end && !fields.is_empty();
            if is_past_gate {
                fields.clear();
            }
            let reason = if is_past_gate {
                Some("it follows an optional last step, so it stays as text and is not asked")
            } else if self.choice.rivals.binary_search(&index).is_ok() {
                ledger.warn(format!(
                    "{} may begin another procedure; it is kept as text, and not asked",
                    node.place
                ));
                Some("this may begin another procedure; it is kept in the nearest step")
            } else if fields.iter().any(|field| matches!(field.answer, Answer::AnyOf(_))) {
                Some("the source does not say how many boxes may be ticked, so any number may")
            } else {
                vocabulary::branching(node.wording()).filter(|_| position != Position::Around)
            };
            let (place, excerpt) = (node.place.clone(), excerpt(node));
            if self.choice.is_doubtful
                && position == Position::Start
                && procedure_starts(self, index)
            {
                let doubt = "nothing clearly marks a procedure; confirm that these are its steps";
                markers = ledger.unresolved(place, excerpt, doubt) + "\n\n";
            } else if let Some(reason) = reason {
                ledger.approximated(place, excerpt, reason);
            } else if !excerpt.is_empty() {
                ledger.mapped(place, excerpt);
            }

            asks_itself |= position != Position::Around && !fields.is_empty();
            for mut field in fields {
                if !field.label.contains(char::is_alphanumeric) {
                    let before =
                        nodes[..index].last().map(Node::wording).filter(|it| !it.is_empty());
                    field.label = titles::of_question(before.unwrap_or(&title));
                }
                asked.push(questions::build(field, &mut ids));
            }
            if index < own.start {
                gate_position = asked.len();
            }
            if index + 1 == own.end && !asks_itself {
                asked.push(Question::yes_no(ids.claim_whole("done"), "Is this step done?").into());
            }
        }
        // What is asked ahead of the procedure, such as its parameters, is not optional.
        if let Some(gate) = gate {
            let gate = Question::yes_no(gate, "This step is optional. Will you do it?");
            asked.insert(gate_position, gate.when(false, Next::Complete).into());
        }

        let text = render::markdown(kept().map(|index| &nodes[index]));
        let step = Step::builder(id).origin(&start.place).title(title).ask_all(asked);
        step.instructions(markers + &text)
    }
}

fn procedure_starts(document: &Document, index: usize) -> bool {
    document.choice.procedures.first().is_some_and(|run| run.first() == index)
}

fn excerpt(node: &Node) -> &str {
    match &node.kind {
        Kind::Table(rows) => {
            let mut cells = rows.iter().flatten().map(|cell| cell.markdown.as_str());
            cells.find(|cell| !cell.is_empty()).unwrap_or_default()
        }
        _ if node.text.is_empty() => &node.markdown,
        _ => &node.text,
    }
}
