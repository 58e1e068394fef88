//! The items of one step. It also accounts for each of its passages.

use std::ops::Range;

use super::choose::Choice;
use super::details::Details;
use super::fields::{Answer, Field};
use super::nodes::{Kind, Node, Standing};
use super::questions::{self, Position};
use super::{owners, render, titles, vocabulary};
use crate::ledger::{Doubt, Ledger};
use crate::procedure::{Ask, Heading, Item, Name, Target};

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
    pub(super) fn step(&self, Extent { own, all }: Extent, ledger: &mut Ledger) -> Vec<Item> {
        let (nodes, start) = (self.nodes, &self.nodes[own.start]);
        let title = titles::of_step(&nodes[own.clone()]);
        let is_optional = vocabulary::is_optional(&title)
            || (start.wording().starts_with('(') && vocabulary::is_optional(start.wording()));
        let (mut asked, mut markers) = (Vec::new(), String::new());
        let mut gate_position = 0;
        let mut asks_itself = false;
        let mut details = Details::of(nodes, own.clone());
        let kept = || all.clone().filter(|index| !self.used.contains(&Some(*index)));
        for index in kept() {
            let node = &nodes[index];
            let position = match index {
                _ if index == own.start => Position::Start,
                _ if own.contains(&index) => Position::Inside,
                _ => Position::Around,
            };
            let mut fields = questions::asked_by(nodes, index, position);
            let mut doubts = node.doubts.clone();
            details.correct(index, &mut fields);
            doubts.extend(details.doubt(index));
            if self.choice.sets_aside(index) && !std::mem::take(&mut fields).is_empty() {
                let reason =
                    "it is outside the chosen section, so it stays as text and is not asked";
                doubts.push(Doubt::Approximated(reason.into()));
            }
            if is_optional && index >= own.end && !fields.is_empty() {
                fields.clear();
                let reason =
                    "it follows an optional last step, so it stays as text and is not asked";
                doubts.push(Doubt::Approximated(reason.into()));
            } else {
                doubts.extend(self.approximation(index, &fields, ledger));
            }
            doubts.extend(self.open_question(index));
            if (!doubts.is_empty() || !excerpt(node).is_empty())
                && let Some(marker) = ledger.judge(node.place.clone(), excerpt(node), &doubts)
            {
                markers.extend([&marker, "\n\n"]);
            }

            asks_itself |= position != Position::Around && !fields.is_empty();
            for ask in details.take(index, &fields) {
                let is_conditional = details.is_conditional(index);
                asked.push(Item {
                    is_conditional,
                    ..Item::asking(node.place.clone(), ask).of(index)
                });
            }
            for mut field in fields {
                if !field.label.contains(char::is_alphanumeric) {
                    let before =
                        nodes[..index].last().map(Node::wording).filter(|it| !it.is_empty());
                    field.label = titles::of_question(before.unwrap_or(&title));
                }
                asked.push(Item::asking(node.place.clone(), details.ask(index, field)).of(index));
            }
            if index < own.start {
                gate_position = asked.len();
            }
            if index + 1 == own.end && !asks_itself {
                let confirmation = Ask::confirmation("Is this step done?");
                asked.push(Item::asking(start.place.clone(), confirmation));
            }
        }
        // What is asked ahead of the procedure, such as its parameters, is not optional.
        if is_optional {
            let ask = Ask::yes_no("This step is optional. Will you do it?");
            let item = Item::asking(start.place.clone(), ask.named(Name::Exact("applies".into())));
            asked.insert(gate_position, item.when("no", Target::EndOfStep));
        }

        let text = render::markdown(kept().map(|index| &nodes[index]));
        let heading = Heading::new(title).assigned(owners::of_step(nodes, own));
        let opening = Item::opening(start.place.clone(), heading, markers + &text);
        asked.insert(0, opening.of(all.start));
        asked
    }

    /// What the standard cannot say of a passage.
    fn approximation(&self, index: usize, fields: &[Field], ledger: &mut Ledger) -> Option<Doubt> {
        let node = &self.nodes[index];
        let reason = if self.choice.rivals.binary_search(&index).is_ok() {
            let place = &node.place;
            ledger.warn(format!(
                "{place} may begin another procedure; it is kept as text, and not asked"
            ));
            "this may begin another procedure; it is kept in the nearest step"
        } else if fields.iter().any(|field| matches!(field.answer, Answer::AnyOf(_))) {
            "the source does not say how many boxes may be ticked, so any number may"
        } else {
            return None;
        };
        Some(Doubt::Approximated(reason.into()))
    }

    /// What a person has to decide about a passage.
    fn open_question(&self, index: usize) -> Option<Doubt> {
        let node = &self.nodes[index];
        let is_first_step = self.choice.procedures.first().is_some_and(|run| run.first() == index);
        let follows_struck = node.parent.is_some_and(|parent| {
            parent + 1 == index && self.nodes[parent].standing == Standing::Struck
        });
        let reason = if let Some(doubt) = self.choice.doubt.as_deref().filter(|_| is_first_step) {
            doubt
        } else if follows_struck && node.standing != Standing::Struck {
            "a heading or an item is struck through, but the text under it is not; say if that holds"
        } else {
            return None;
        };
        Some(Doubt::Unresolved(reason.into()))
    }
}

pub(super) fn excerpt(node: &Node) -> &str {
    match &node.kind {
        Kind::Table(rows) => {
            let mut cells = rows.iter().flatten().map(|cell| cell.markdown.as_str());
            cells.find(|cell| !cell.is_empty()).unwrap_or_default()
        }
        _ if node.text.is_empty() => &node.markdown,
        _ => &node.text,
    }
}
