//! Decides what each passage of a step asks.

use cuddler::prelude::*;

use super::fields::{self, Answer, Field};
use super::nodes::{self, Kind, Node};
use super::titles;
use super::vocabulary::{self, Topic};
use crate::ids::Ids;

/// Where a passage stands in relation to its step.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Position {
    Start,
    Inside,
    /// Before the first step, or after the last.
    Around,
}

pub(super) fn asked_by(nodes: &[Node], index: usize, position: Position) -> Vec<Field> {
    let node = &nodes[index];
    let parent = node.parent.map(|at| &nodes[at]);
    let single = |answer| vec![Field { label: titles::of_question(node.wording()), answer }];
    if position != Position::Start && is_option(node) {
        return Vec::new();
    }
    let after = nodes.get(index + 1..).unwrap_or_default();
    let options: Vec<&str> =
        after.iter().take_while(|it| is_option(it)).take(8).map(Node::wording).collect();
    if options.len() > 1 {
        return single(fields::choice(&options));
    }
    if is_parameter(node, parent) {
        return single(Answer::ShortText);
    }

    let is_reference = node.is_quoted
        || nodes::ancestors(nodes, index).take(2).any(|outer| {
            outer.level().is_some()
                && outer.number().is_none()
                && outer.parent.is_some()
                && vocabulary::topic(&outer.text) == Topic::Surrounding
        });
    let is_instruction = match position {
        Position::Start => node.level().is_none(),
        Position::Inside => !is_reference && node.level().is_none(),
        Position::Around => false,
    };
    let mut fields = fields::of(node);
    // Elsewhere, a written question is rhetorical or belongs to a FAQ.
    if !is_instruction && !node.has_box() && node.text.ends_with(['?', '？']) {
        fields.clear();
    }
    let is_sub_step = position == Position::Inside
        && is_instruction
        && (node.number().is_some() || node.is_item() && vocabulary::is_command(node.wording()));
    if fields.is_empty() && (node.has_box() || is_sub_step) && !node.wording().is_empty() {
        return single(Answer::Check);
    }
    fields
}

/// A lone "Yes" or "No" to tick, which belongs to the passage before it.
fn is_option(node: &Node) -> bool {
    (node.is_item() || node.has_box()) && fields::is_verdict(node.wording())
}

pub(super) fn is_parameter(node: &Node, parent: Option<&Node>) -> bool {
    matches!(node.kind, Kind::Item { .. })
        && (node.markdown.starts_with(['*', '`'])
            || node.text.contains("(required")
            || node.text.contains("(optional"))
        && parent.is_some_and(|it| it.wording().eq_ignore_ascii_case("parameters"))
}

pub(super) fn build(Field { label, answer }: Field, ids: &mut Ids) -> Question {
    let name = match answer {
        Answer::ShortText => label.split(['(', ':']).next().unwrap_or(&label),
        _ => &label,
    };
    let id = ids.claim(name);
    let options = |labels: Vec<String>| {
        let mut values = Ids::default();
        labels.into_iter().map(move |label| (values.claim(&label).to_string(), label))
    };
    match answer {
        Answer::ShortText => Question::short_text(id, label).into(),
        Answer::LongText => Question::long_text(id, label).into(),
        Answer::Number => Question::number(id, label).into(),
        Answer::Date => Question::date(id, label).into(),
        Answer::YesNo => Question::yes_no(id, label).into(),
        Answer::OneOf(labels) => Question::select_one(id, label).options(options(labels)).into(),
        Answer::AnyOf(labels) => Question::select_many(id, label).options(options(labels)).into(),
        Answer::Check => Question::select_one(id, label)
            .option("done", "Done")
            .option("not-done", "Not done")
            .option("not-applicable", "Not applicable")
            .into(),
    }
}
