//! The answers that meet a condition or take a route, as schemas of one value.

use std::ops::Range;

use cuddler_rules::flow::view::{Operand, Test};
use cuddler_rules::flow::{Edge, Share};
use cuddler_rules::known::KnownComparison;
use serde_json::{Value, json};

use super::claim::{Definitions, all_of, any_of, not, reference};
use super::dates;
use crate::{AnswerType, Condition, Question};

/// A rule must say that no earlier one matched. Up to this many are written out; more would grow
/// with the square, so they are defined once, in blocks that double in size.
const BLOCK: usize = 8;

pub(super) struct Routes<'a> {
    question: &'a Question,
    conditions: Vec<Value>,
}

impl<'a> Routes<'a> {
    pub(super) fn of(question: &'a Question) -> Self {
        let conditions = question.routes.iter().map(|route| meets(question, &route.condition));
        Self { question, conditions: conditions.collect() }
    }

    /// The valid answers that take this edge.
    pub(super) fn taking(&self, edge: Edge, definitions: &mut Definitions) -> Value {
        let Some(own) = self.conditions.get(edge.route) else {
            return not(any_of(self.conditions.clone()));
        };
        // Two texts that differ exclude each other, which is plain without saying.
        let is_one_text = own.get("const").is_some_and(Value::is_string);
        if edge.share == Share::All && (is_one_text || edge.route > BLOCK) {
            return own.clone();
        }
        let mut earlier = Vec::new();
        let mut start = 0;
        while edge.route > BLOCK && edge.route - start >= BLOCK {
            let size = 1 << (edge.route - start).ilog2();
            earlier.push(self.block(start..start + size, definitions));
            start += size;
        }
        earlier.extend_from_slice(&self.conditions[start..edge.route]);
        all_of(vec![own.clone(), not(any_of(earlier))])
    }

    fn block(&self, rules: Range<usize>, definitions: &mut Definitions) -> Value {
        let name = format!("{}.rules-{}-to-{}", self.question.id, rules.start + 1, rules.end);
        if definitions.0.contains_key(&name) {
            return reference(&name);
        }
        let middle = rules.start + rules.len() / 2;
        let parts = if rules.len() > BLOCK {
            vec![
                self.block(rules.start..middle, definitions),
                self.block(middle..rules.end, definitions),
            ]
        } else {
            self.conditions[rules].to_vec()
        };
        definitions.add(&name, any_of(parts))
    }
}

/// The valid answers to `question` that meet a condition.
pub(super) fn meets(question: &Question, condition: &Condition) -> Value {
    all_of(condition.view().iter().map(|test| passes(test, question.answer_type)).collect())
}

pub(super) fn passes(test: &Test<'_>, answer_type: AnswerType) -> Value {
    use KnownComparison::{AtLeast, AtMost, Equals, GreaterThan, Includes, LessThan};
    if !test.applies_to(answer_type) {
        return false.into();
    }
    let from = |date| json!({"pattern": dates::from(date)});
    let after = |date| json!({"allOf": [from(date), {"not": {"const": date}}]});
    match &test.operand {
        Operand::Text(text) => match test.comparison.known() {
            Equals => json!({"const": text}),
            Includes => json!({"contains": {"const": text}}),
            GreaterThan => after(text),
            AtLeast => from(text),
            LessThan => not(from(text)),
            AtMost => not(after(text)),
        },
        Operand::Number(number) => {
            let keyword = match test.comparison.known() {
                Equals | Includes => "const",
                GreaterThan => "exclusiveMinimum",
                AtLeast => "minimum",
                LessThan => "exclusiveMaximum",
                AtMost => "maximum",
            };
            json!({keyword: number.clamp(f64::MIN, f64::MAX)})
        }
    }
}
