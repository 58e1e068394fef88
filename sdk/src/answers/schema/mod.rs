//! A step's flow as JSON Schema: an answer is present exactly when the answers before it lead to it.

mod asked;
mod claim;
mod dates;
mod reach;
mod routes;
mod strict;

use std::collections::HashMap;

use serde_json::{Map, Value, json};

use super::value;
use crate::{AnswerType, Question, Step};
use claim::{Claim, Definitions, any_of, object};
pub(super) use dates::ANY as ANY_DATE;
use reach::Reach;
use routes::Routes;

/// # Its answers
impl Step {
    /// The JSON Schema (Draft 2020-12) of the step's answers, for a validator. Conditionals say
    /// what each answer makes required, and what it rules out. Model APIs refuse those, so give them
    /// [`strict_output_schema`](Self::strict_output_schema).
    ///
    /// An answer that always leads back, such as one out of bounds, is ruled out. Otherwise only
    /// types and required answers are stated inside a loop. Gates have no output, and one that reads
    /// another step may go either way. The standard has one number type, so a derived step's integer
    /// field is a `number` here.
    ///
    /// ```
    #[doc = crate::examples::set_up!(step)]
    /// let schema = review.build()?.output_schema();
    /// assert_eq!(schema["required"], serde_json::json!(["amount", "approved"]));
    /// assert_eq!(schema["properties"]["reason"]["type"], "string");
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    pub fn output_schema(&self) -> Value {
        let paths = self.flow.paths();
        let mut reach = Reach::of(self);
        let mut required = Vec::new();
        let mut conditionals = Vec::new();
        let mut outputs: Vec<Output> = Vec::new();
        let mut positions = HashMap::new();
        for (index, question) in self.questions.iter().enumerate() {
            if !paths.is_reachable(index) || self.flow.gate(index).is_some() {
                continue;
            }
            let key = question.output_key();
            let answer = last_answer(self, index, &mut reach.definitions);
            let arrival = reach.arrival(index);
            if paths.is_always_asked(index) {
                required.push(key.clone());
            } else if *arrival.sure() != false {
                let mut then = json!({"required": [key]});
                if reach.is_shared(index) {
                    then["properties"] = object(&key, answer.clone());
                }
                let mut conditional = object("if", arrival.sure().clone());
                conditional["then"] = then;
                conditionals.push(conditional);
            }
            let position = *positions.entry(key).or_insert(outputs.len());
            if position == outputs.len() {
                outputs.push(Output { first: index, answers: Vec::new(), arrivals: Vec::new() });
            }
            outputs[position].answers.push(answer);
            outputs[position].arrivals.push(arrival);
        }

        let (mut properties, mut dependencies) = (Map::new(), Map::new());
        for Output { first, answers, arrivals } in outputs {
            let question = &self.questions[first];
            let mut property = any_of(answers);
            property["description"] = question.title().into();
            properties.insert(question.output_key().into(), property);
            let possible = Claim::possible_by_any(arrivals);
            if possible != true {
                dependencies.insert(question.output_key().into(), possible);
            }
        }

        let mut schema = json!({
            "$schema": "https://json-schema.org/draft/2020-12/schema",
            "title": self.title(),
            "type": "object",
            "additionalProperties": false,
        });
        schema["properties"] = properties.into();
        schema["required"] = json!(required);
        if !conditionals.is_empty() {
            schema["allOf"] = conditionals.into();
        }
        for (keyword, members) in
            [("dependentSchemas", dependencies), ("$defs", reach.definitions.0)]
        {
            if !members.is_empty() {
                schema[keyword] = members.into();
            }
        }
        schema
    }
}

/// The questions of one output key.
struct Output {
    first: usize,
    answers: Vec<Value>,
    arrivals: Vec<Claim>,
}

/// The valid answers to a question that are in its range.
pub(crate) fn bounded(question: &Question) -> Value {
    let mut schema = value::schema(question);
    let Some(range) = question.range() else { return schema };
    if question.answer_type == AnswerType::Date {
        schema["allOf"] = vec![routes::meets(question, range)].into();
        return schema;
    }
    // Plain `minimum` and `maximum` are what forms and models understand.
    for test in range.view() {
        if let Value::Object(keywords) = routes::passes(&test, question.answer_type) {
            for (keyword, limit) in keywords {
                schema[keyword] = limit;
            }
        }
    }
    schema
}

/// The valid answers to a question, less those after which it is sure to be asked again.
fn last_answer(step: &Step, index: usize, definitions: &mut Definitions) -> Value {
    let question = &step.questions[index];
    let mut schema = bounded(question);
    let can_be_last = |target| step.flow.paths().can_be_last(index, target);
    let bounds = question.measure.route_count();
    if step.flow.edges(index).all(|edge| edge.route < bounds || can_be_last(edge.target)) {
        return schema;
    }
    let routes = Routes::of(question);
    let mut ways_on = Vec::new();
    for edge in step.flow.edges(index) {
        if can_be_last(edge.target) {
            ways_on.push(routes.taking(edge, definitions));
        }
    }
    schema["allOf"] = vec![any_of(ways_on)].into();
    schema
}
