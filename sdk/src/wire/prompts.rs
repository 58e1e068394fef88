//! Tells which of the prompts in a file are ones that we write, and what they were made from.

use cuddler_rules::flow::view;

use crate::model::measure::Measure;
use crate::{AnswerType, Condition, Guidance, Message, Question};

/// Gives the question these prompts, as the bounds, hints and defaults that generate them.
pub(super) fn adopt(
    question: &mut Question,
    conversations: Vec<Vec<Message>>,
    mut guidance: Vec<Guidance>,
) {
    while let [first, .., last] = &guidance[..]
        && let Some(hint) = last.hint(first)
    {
        question.hints.push(hint.into());
        guidance.pop();
    }
    question.hints.reverse();
    find_measure(question, conversations.first().and_then(|turns| turns.first()), guidance.first());

    let is_usual = match &conversations[..] {
        [only] => *only == [Message::default_for(question)],
        _ => false,
    };
    if !is_usual {
        question.conversations = conversations;
    }
    let usual = Guidance::default_for(question);
    if let [only] = &guidance[..]
        && only.instruction == usual.instruction
        && only.input == usual.input
    {
        question.for_ai = Some(guidance.remove(0).output).filter(|output| *output != usual.output);
    }
    // The list has room to spare, which the model would keep.
    guidance.shrink_to_fit();
    question.guidance = guidance;
}

/// A route back to the question is a bound only if a prompt says so in our words.
fn find_measure(question: &mut Question, message: Option<&Message>, guidance: Option<&Guidance>) {
    if !matches!(
        question.answer_type,
        AnswerType::Number | AnswerType::Percentage | AnswerType::Date
    ) {
        return;
    }
    let asked = message.and_then(|message| message.content.strip_prefix(&question.title));
    let asked = asked.and_then(|rest| rest.strip_prefix("\n\nAnswer with "));
    let output = guidance.and_then(|entry| entry.output.split_once(". The question asks for "));
    for words in [asked, output.map(|(_, words)| words)].into_iter().flatten() {
        let unit = words.split_once(", in ").and_then(|(_, unit)| unit.strip_suffix('.'));
        for bounds in 0..=question.routes.len().min(2) {
            question.measure = Measure {
                range: range(question, bounds),
                unit: unit.map(String::from),
                is_whole: words.starts_with("a whole "),
            };
            let is_said = message == Some(&Message::default_for(question))
                || guidance
                    .is_some_and(|entry| entry.output == Guidance::default_for(question).output);
            if is_said && question.measure.words(question.answer_type).is_some() {
                return;
            }
        }
    }
    question.measure = Measure::default();
}

/// The range that the first `count` routes hold an answer to.
fn range(question: &Question, count: usize) -> Option<Condition> {
    let mut tests = Vec::new();
    for route in &question.routes[..count] {
        let [(comparison, operand)] = &route.condition.tests[..] else { return None };
        if route.next().id() != Some(&question.id) {
            return None;
        }
        tests.push((view::beyond(*comparison)?, operand.clone()));
    }
    // The builder leaves out a bound that no answer can pass, and refuses an empty range.
    let range = Condition { tests };
    let built =
        Question::of_type(question.answer_type, question.id.clone(), "").range(range.clone());
    Question::from(built).measure.range.filter(|built| *built == range)
}
