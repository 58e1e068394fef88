//! Decides what each passage of a step asks.

use cuddler::AnswerType;

use super::fields::{self, Answer, Field};
use super::nodes::{self, Kind, Node, Standing};
use super::titles;
use super::vocabulary::{self, Topic};
use crate::capture::unit_of_label;
use crate::procedure::{Ask, Choice, Name, Ticks};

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
    if node.standing != Standing::Live || position != Position::Start && is_option(node) {
        return Vec::new();
    }
    let after = nodes.get(index + 1..).unwrap_or_default();
    let options: Vec<&str> =
        after.iter().take_while(|it| is_option(it)).take(8).map(Node::wording).collect();
    if options.len() > 1 {
        return single(fields::choice(&options));
    }
    if is_parameter(node, parent) {
        return single(Answer::Parameter);
    }

    let is_instruction = match position {
        Position::Start => node.level().is_none(),
        Position::Inside => !is_reference(nodes, index) && node.level().is_none(),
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

/// Whether it is quoted, or stands under a heading such as "Examples" within its step.
pub(super) fn is_reference(nodes: &[Node], index: usize) -> bool {
    nodes[index].is_quoted
        || nodes::ancestors(nodes, index).take(2).any(|outer| {
            outer.level().is_some()
                && outer.number().is_none()
                && outer.parent.is_some()
                && vocabulary::topic(&outer.text) == Topic::Surrounding
        })
}

/// A lone "Yes" or "No" to tick, which belongs to the passage before it.
fn is_option(node: &Node) -> bool {
    (node.is_item() || node.has_box()) && fields::is_verdict(node.wording())
}

fn is_parameter(node: &Node, parent: Option<&Node>) -> bool {
    let is_listed = matches!(node.kind, Kind::Item { .. })
        && parent.is_some_and(|it| it.wording().eq_ignore_ascii_case("parameters"));
    is_listed
        && (starts_with_name(&node.markdown)
            || node.text.contains("(required")
            || node.text.contains("(optional"))
}

/// Whether it starts with a name in bold or as code, and not with the first word of a sentence.
fn starts_with_name(markdown: &str) -> bool {
    let is_mark = |c| matches!(c, '*' | '`');
    let inner = markdown.trim_start_matches(is_mark);
    let Some((name, rest)) = inner.split_once(is_mark).filter(|_| inner.len() < markdown.len())
    else {
        return false;
    };
    let rest = rest.trim_start_matches(is_mark).trim_start();
    let is_identifier = markdown.starts_with('`') || name.contains('_');
    let goes_on = rest.starts_with(char::is_alphanumeric) && !name.ends_with(':');
    let is_sentence = name.ends_with(['.', '!']) || vocabulary::is_aside(name);
    is_identifier || !(goes_on || is_sentence || vocabulary::is_prohibition(name))
}

pub(super) fn ask(Field { label, answer }: Field) -> Ask {
    match answer {
        Answer::ShortText | Answer::Parameter => {
            let name = label.split(['(', ':']).next().unwrap_or(&label).to_owned();
            let unit = unit_of_label(&label).filter(|_| matches!(answer, Answer::ShortText));
            let answer = if unit.is_some() { AnswerType::Number } else { AnswerType::ShortText };
            Ask { unit, ..Ask::new(answer, label).named(Name::Words(name)) }
        }
        Answer::LongText => Ask::new(AnswerType::LongText, label),
        Answer::Number => {
            Ask { unit: unit_of_label(&label), ..Ask::new(AnswerType::Number, label) }
        }
        Answer::Date => Ask::new(AnswerType::Date, label),
        Answer::YesNo => Ask::yes_no(label),
        Answer::OneOf(labels) => Ask::one_of(label, Choice::from_labels(labels)),
        Answer::AnyOf(labels) => {
            Ask { options: Choice::from_labels(labels), ..Ask::new(AnswerType::SelectMany, label) }
        }
        Answer::Check => Ask::task(label, Ticks::Optional),
    }
}
