//! A condition in words, as pieces that a page can link and a terminal can print.

use std::fmt;

use cuddler_rules::flow::logic::Logic;
use cuddler_rules::flow::view;

use super::number::number;
use super::reach::{Formula, Test, TestedBy};
use crate::model::verb;
use crate::{AnswerType, Comparison, Condition, Question, Step, Workflow};

/// Part of a sentence.
#[derive(Debug)]
pub(crate) enum Piece<'a> {
    /// Words of ours, with the spaces around them.
    Words(&'static str),
    /// The question whose answer is tested. It displays as its title.
    Question { step: &'a Step, question: &'a Question },
    /// What an answer is compared with: as it is recorded, and with its label, quotes or unit.
    Value { recorded: &'a str, shown: String },
}

impl fmt::Display for Piece<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Words(words) => f.write_str(words),
            Self::Question { question, .. } => f.write_str(&quoted(question.title())),
            Self::Value { shown, .. } => f.write_str(shown),
        }
    }
}

/// Users' text inside a sentence of ours.
pub(crate) fn quoted(text: &str) -> String {
    format!("“{text}”")
}

/// Such as `“What happened?” includes “Theft” and “Value?” is at least 500 euros`.
pub(crate) fn phrase<'a>(workflow: &'a Workflow, formula: &Formula<'a>) -> Vec<Piece<'a>> {
    let mut phrase = Phrase::default();
    phrase.formula(workflow, formula);
    phrase.pieces
}

/// The answers that meet a condition, such as `“Yes”`, `at least 50%` or `includes “Theft”`.
pub(super) fn answers(question: &Question, condition: &Condition) -> String {
    let mut phrase = Phrase::default();
    phrase.alternatives(question, &[condition]);
    let words: String = phrase.pieces.iter().map(Piece::to_string).collect();
    words.strip_prefix("is ").unwrap_or(&words).to_owned()
}

#[derive(Default)]
struct Phrase<'a> {
    pieces: Vec<Piece<'a>>,
}

impl<'a> Phrase<'a> {
    fn say(&mut self, words: &'static str) {
        self.pieces.push(Piece::Words(words));
    }

    fn formula(&mut self, workflow: &'a Workflow, formula: &Formula<'a>) {
        let (parts, joint, if_empty) = match formula {
            Logic::Test { test, holds } => return self.test(workflow, test, *holds),
            Logic::All(parts) => (parts, " and ", "any answers are given"),
            Logic::Any(parts) => (parts, " or ", "no answers would do"),
        };
        if parts.is_empty() {
            self.say(if_empty);
        }
        for (index, part) in parts.iter().enumerate() {
            if index > 0 {
                self.say(joint);
            }
            let needs_brackets = match part {
                Logic::Test { test, holds } => *holds && test.any_of.len() > 1,
                Logic::All(_) | Logic::Any(_) => true,
            };
            self.pieces.extend(needs_brackets.then_some(Piece::Words("(")));
            self.formula(workflow, part);
            self.pieces.extend(needs_brackets.then_some(Piece::Words(")")));
        }
    }

    fn test(&mut self, workflow: &'a Workflow, test: &Test<'a>, holds: bool) {
        let step = &workflow.steps[test.source.step];
        let question = &step.questions[test.source.question];
        let is_simple = |condition: &&Condition| match condition.tests[..] {
            [(comparison, _)] => test.any_of.len() == 1 || view::beyond(comparison).is_none(),
            _ => false,
        };
        let can_be_denied = !test.any_of.is_empty() && test.any_of.iter().all(is_simple);
        if !holds && !can_be_denied {
            self.say("not (");
        }
        self.pieces.push(Piece::Question { step, question });
        self.say(" ");
        if holds || !can_be_denied {
            self.alternatives(question, &test.any_of);
        } else {
            self.denial(question, test);
        }
        if !holds && !can_be_denied {
            self.say(")");
        }
    }

    fn alternatives(&mut self, question: &Question, any_of: &[&'a Condition]) {
        if any_of.is_empty() {
            self.say("meets one of no conditions");
        }
        let mut last = None;
        for (alternative, condition) in any_of.iter().enumerate() {
            for (index, (comparison, operand)) in condition.tests.iter().enumerate() {
                match (alternative, index) {
                    (0, 0) => {}
                    (_, 0) => self.say(" or "),
                    _ => self.say(" and "),
                }
                if last.replace(*comparison) != Some(*comparison) {
                    self.verb(question, *comparison);
                }
                self.value(question, &operand.text);
            }
        }
    }

    /// For alternatives of one comparison each.
    fn denial(&mut self, question: &'a Question, test: &Test<'a>) {
        let (comparison, operand) = &test.any_of[0].tests[0];
        // Only where there is sure to be an answer is the opposite of one answer another.
        if test.by == TestedBy::Routes && test.any_of.len() == 1 {
            if let Some(opposite) = view::beyond(*comparison) {
                self.verb(question, opposite);
                return self.value(question, &operand.text);
            }
            if let ([one, other], Comparison::Equals) = (question.options(), comparison) {
                self.verb(question, Comparison::Equals);
                let rest = if one.value == operand.text { other } else { one };
                return self.value(question, &rest.value);
            }
        }
        let is_list = *comparison == Comparison::Includes;
        if test.any_of.len() > 1 {
            self.say(if is_list { "includes neither " } else { "is neither " });
        } else if is_list {
            self.say("does not include ");
        } else {
            self.say("is not");
            self.say(verb_for(question, *comparison).trim_start_matches("is"));
            self.say(" ");
        }
        for (index, condition) in test.any_of.iter().copied().enumerate() {
            if index > 0 {
                self.say(" nor ");
            }
            self.value(question, &condition.tests[0].1.text);
        }
    }

    fn verb(&mut self, question: &Question, comparison: Comparison) {
        self.say(verb_for(question, comparison));
        self.say(" ");
    }

    fn value(&mut self, question: &Question, recorded: &'a str) {
        let shown = match (question.answer_type, question.unit()) {
            (AnswerType::Percentage, _) => format!("{}%", number(recorded)),
            (AnswerType::Number, Some(unit)) => format!("{} {unit}", number(recorded)),
            (AnswerType::Number, None) => number(recorded),
            (AnswerType::Date, _) => recorded.to_owned(),
            _ => {
                let option = question.options.iter().find(|option| option.value == recorded);
                quoted(option.map_or(recorded, |option| &option.label))
            }
        };
        self.pieces.push(Piece::Value { recorded, shown });
    }
}

pub(super) fn verb_for(question: &Question, comparison: Comparison) -> &'static str {
    verb(comparison, question.answer_type == AnswerType::Date)
}
