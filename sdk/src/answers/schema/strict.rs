//! Answers in the part of JSON Schema that the OpenAI, Anthropic and Gemini clients all take.
//!
//! That part has no conditionals and no bounds, so descriptions say those. `.ci/model-clients` puts
//! the result through each client.

use std::collections::{HashMap, HashSet};

use serde_json::{Map, Value, json};

use super::asked::Asked;
use super::claim::{any_of, object};
use crate::answers::value;
use crate::model::default_output;
use crate::{Question, Step};

/// # Its answers, for a model
impl Step {
    /// The JSON Schema of the step's answers, in the form that model APIs take for structured output:
    /// one flat, closed object in which every key is required.
    ///
    /// A question that can be skipped also takes `null`, which
    /// [`from_outputs`](crate::StepDefinition::from_outputs) reads as "not asked". Gates have no key.
    /// Bounds, and when to give `null`, are only in the descriptions, so a reply that fits this schema
    /// still has to pass `from_outputs` or, without its nulls, [`output_schema`](Self::output_schema).
    ///
    /// ```
    /// use cuddler::prelude::*;
    ///
    /// /// Review
    /// #[derive(Step)]
    /// struct Review {
    ///     /// Is it approved?
    ///     approved: bool,
    ///     /// Why not?
    ///     #[cuddler(only_if(approved = false))]
    ///     reason: Option<String>,
    /// }
    ///
    /// let schema = Review::step().strict_output_schema();
    /// assert_eq!(schema["required"][1], "reason");
    /// assert_eq!(schema["properties"]["reason"]["anyOf"][1]["type"], "null");
    ///
    /// let review = Review::from_outputs(r#"{"approved": "yes", "reason": null}"#)?;
    /// assert_eq!(review.reason, None);
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    pub fn strict_output_schema(&self) -> Value {
        let mut by_key: Vec<Vec<usize>> = Vec::new();
        let mut positions = HashMap::new();
        for (index, question) in self.questions.iter().enumerate() {
            if self.flow.paths().is_reachable(index) && self.flow.gate(index).is_none() {
                let position = *positions.entry(question.output_key()).or_insert(by_key.len());
                if position == by_key.len() {
                    by_key.push(Vec::new());
                }
                by_key[position].push(index);
            }
        }

        let asked = Asked::of(self);
        let mut properties = Vec::new();
        for sharers in by_key {
            let questions = Vec::from_iter(sharers.iter().map(|&index| &self.questions[index]));
            let key = questions[0].output_key().into_owned();
            properties.push((key, property(&questions, asked.when_null(&sharers))));
        }
        let mut schema = closed_object(properties);
        schema["title"] = self.title().into();
        if let Some(summary) = self.summary() {
            schema["description"] = summary.into();
        }
        schema
    }
}

/// # Its answer, for a model
impl Question {
    /// Like [`Step::strict_output_schema`], for this answer alone. Model APIs want an object at the
    /// root, so it is one whose only key is the [output key](Self::output_key). It never takes `null`.
    ///
    /// ```
    /// use cuddler::prelude::*;
    ///
    /// let step = Step::builder(id!("deliver"))
    ///     .title("Deliver")
    ///     .ask(Question::date(id!("delivered-on"), "When was it delivered?"))
    ///     .build()?;
    /// let schema = step.questions()[0].strict_output_schema();
    /// assert_eq!(schema["properties"]["deliveredOn"]["format"], "date");
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    pub fn strict_output_schema(&self) -> Value {
        closed_object(vec![(self.output_key().into_owned(), property(&[self], None))])
    }
}

fn closed_object(properties: Vec<(String, Value)>) -> Value {
    let required = Vec::from_iter(properties.iter().map(|(key, _)| key));
    let mut schema = json!({"type": "object", "required": required, "additionalProperties": false});
    schema["properties"] = Map::from_iter(properties).into();
    schema
}

/// For the questions of one output key.
fn property(questions: &[&Question], when_null: Option<String>) -> Value {
    let (mut types, mut descriptions) = (Vec::new(), Vec::new());
    let (mut known_types, mut known_descriptions) = (HashSet::new(), HashSet::new());
    for question in questions {
        let (answer, words) = (answer_type(question), description(question));
        if known_types.insert(answer.to_string()) {
            types.push(answer);
        }
        if known_descriptions.insert(words.clone()) {
            descriptions.push(words);
        }
    }
    let mut description = descriptions.join("\nOr, where the other answers lead to this instead: ");
    if let Some(sentence) = when_null {
        // Gemini's `Schema` takes neither a list of types nor null in an enum.
        types.push(object("type", "null".into()));
        description.extend(["\n", &sentence]);
    }
    let mut property = any_of(types);
    property["description"] = description.into();
    property
}

fn answer_type(question: &Question) -> Value {
    let mut schema = value::schema(question);
    if let Value::Object(keywords) = &mut schema {
        keywords.retain(|keyword, _| ["type", "enum", "items", "format"].contains(&&**keyword));
    }
    schema
}

fn description(question: &Question) -> String {
    let usual = default_output(question);
    let mut lines = vec![question.title(), &usual];
    lines.extend(question.for_ai.as_deref().filter(|own| *own != usual));
    lines.extend(question.hints().iter().map(String::as_str));
    lines.join("\n")
}
