//! The routes as JSON Schema: an answer is present exactly when a route that was taken leads to it.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};

use super::flow::Flow;
use super::{answer, dates};
use crate::{Comparison, Condition, Operand, Question, Step};

/// # Its answers
impl Step {
    /// The JSON Schema (Draft 2020-12) of the step's answers, such as for a model's structured
    /// output. Conditionals say what each answer makes required, and what it rules out.
    ///
    /// Inside a loop only types and required answers are stated. Gates have no output. The
    /// standard has one number type, so a derived step's integer field is a `number` here.
    pub fn output_schema(&self) -> Value {
        let flow = Flow::of(self);
        let mut reachable: Vec<usize> = flow.components.concat();
        reachable.retain(|&index| index < self.questions.len());
        reachable.sort_unstable();
        let mut writer = Writer { flow, questions: &self.questions, sharers: BTreeMap::new() };
        for &index in &reachable {
            writer
                .sharers
                .entry(self.questions[index].output_key().into_owned())
                .or_default()
                .push(index);
        }
        writer.schema(self.title(), &reachable)
    }
}

struct Writer<'a> {
    flow: Flow<'a>,
    questions: &'a [Question],
    /// The reachable questions of each output key.
    sharers: BTreeMap<String, Vec<usize>>,
}

impl Writer<'_> {
    fn schema(&self, title: &str, reachable: &[usize]) -> Value {
        // For each question, the routes into it that surely were taken, and those that may have been.
        let mut sure = vec![Vec::new(); self.questions.len() + 1];
        let mut possible = sure.clone();
        for &index in reachable {
            for (next, taken) in self.ways_on(index) {
                possible[next].push(taken.clone());
                sure[next].extend(self.decides(index, next).then_some(taken));
            }
        }

        let (mut properties, mut definitions, mut dependencies) =
            (Map::new(), Map::new(), Map::new());
        let (mut required, mut conditionals) = (Vec::new(), Vec::new());
        for &index in reachable {
            let question = &self.questions[index];
            let key = question.output_key().into_owned();
            let sharers = &self.sharers[&key];
            if self.flow.is_always_asked(index) {
                required.push(key.clone());
            } else if !sure[index].is_empty() {
                let mut then = json!({"required": [key]});
                if sharers.len() > 1 {
                    then["properties"] = json!({&key: answer::schema(question)});
                }
                conditionals.push(json!({"if": any_of(sure[index].clone()), "then": then}));
            }
            if self.needs_definition(index) {
                definitions.insert(question.id.to_string(), any_of(possible[index].clone()));
            }
            if sharers[0] != index {
                continue;
            }
            let mut property =
                any_of(sharers.iter().map(|&each| answer::schema(&self.questions[each])).collect());
            property["description"] = question.title().into();
            properties.insert(key.clone(), property);
            if !sharers
                .iter()
                .any(|&each| self.flow.is_always_asked(each) || each == self.flow.entry)
            {
                dependencies.insert(
                    key,
                    any_of(sharers.iter().flat_map(|&each| possible[each].clone()).collect()),
                );
            }
        }

        let mut schema = json!({
            "$schema": "https://json-schema.org/draft/2020-12/schema",
            "title": title,
            "type": "object",
            "additionalProperties": false,
            "properties": properties,
            "required": required,
        });
        for (keyword, value) in [
            ("allOf", json!(conditionals)),
            ("dependentSchemas", json!(dependencies)),
            ("$defs", json!(definitions)),
        ] {
            if value != json!([]) && value != json!({}) {
                schema[keyword] = value;
            }
        }
        schema
    }

    /// Whether the recorded answer shows that this route was taken. In a loop it does so only for
    /// a way out, and only under a key of its own, as a definition there would be circular.
    fn decides(&self, index: usize, next: usize) -> bool {
        !self.flow.is_in_loop(index)
            || !(self.flow.share_a_loop(index, next) || self.is_shared(index))
    }

    fn is_shared(&self, index: usize) -> bool {
        self.sharers[&*self.questions[index].output_key()].len() > 1
    }

    /// A key that others share does not show that this question was the one asked.
    fn needs_definition(&self, index: usize) -> bool {
        self.is_shared(index) && !self.flow.is_in_loop(index) && index != self.flow.entry
    }

    /// Each question that can follow, with the schema of the outputs that lead there.
    fn ways_on(&self, index: usize) -> Vec<(usize, Value)> {
        let question = &self.questions[index];
        let key = question.output_key().into_owned();
        let conditions: Vec<Value> =
            question.routes.iter().map(|route| meets(question, &route.condition)).collect();
        let way = |(rule, next): (usize, usize)| {
            let mut taken = json!({"required": [key]});
            if self.needs_definition(index) {
                taken["$ref"] = format!("#/$defs/{}", question.id).into();
            }
            // Different values of one answer exclude each other, so those rules need no "not".
            let own = conditions.get(rule);
            let overlaps = |earlier: &&Value| match (
                own.and_then(|own| own.get("const")),
                earlier.get("const"),
            ) {
                (Some(Value::String(own)), Some(Value::String(other))) => own == other,
                _ => true,
            };
            let earlier: Vec<Value> = conditions[..rule].iter().filter(overlaps).cloned().collect();
            let tests = own
                .cloned()
                .into_iter()
                .chain((!earlier.is_empty()).then(|| json!({"not": any_of(earlier)})));
            let tests: Vec<Value> = tests.collect();
            if !tests.is_empty() && self.decides(index, next) {
                taken["properties"] = json!({&key: combined("allOf", tests)});
            }
            (next, taken)
        };
        self.flow.edges(index).filter(|&(_, next)| next < self.questions.len()).map(way).collect()
    }
}

fn any_of(schemas: Vec<Value>) -> Value {
    combined("anyOf", schemas)
}

fn combined(keyword: &str, mut schemas: Vec<Value>) -> Value {
    schemas.dedup();
    if schemas.len() == 1 { schemas.remove(0) } else { json!({keyword: schemas}) }
}

/// The schema of the valid answers that meet a condition.
fn meets(question: &Question, condition: &Condition) -> Value {
    let test = |(comparison, operand): (Comparison, &Operand)| {
        let number = || json!(operand.as_f64().map(|number| number.clamp(f64::MIN, f64::MAX)));
        let from = |date| json!({"pattern": dates::from(date)});
        let after = |date| json!({"allOf": [from(date), {"not": {"const": date}}]});
        match (comparison, operand.as_str()) {
            _ if !answer::applies(question, comparison, operand) => json!(false),
            (Comparison::Includes, text) => json!({"contains": {"const": text}}),
            (Comparison::GreaterThan, Some(date)) => after(date),
            (Comparison::AtLeast, Some(date)) => from(date),
            (Comparison::LessThan, Some(date)) => json!({"not": from(date)}),
            (Comparison::AtMost, Some(date)) => json!({"not": after(date)}),
            (_, Some(text)) => json!({"const": text}),
            (Comparison::GreaterThan, None) => json!({"exclusiveMinimum": number()}),
            (Comparison::AtLeast, None) => json!({"minimum": number()}),
            (Comparison::LessThan, None) => json!({"exclusiveMaximum": number()}),
            (Comparison::AtMost, None) => json!({"maximum": number()}),
            (_, None) => json!({"const": number()}),
        }
    };
    combined("allOf", condition.comparisons().map(test).collect())
}
