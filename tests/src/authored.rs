//! Random procedures in the authoring language: as builder calls, and evaluated directly.

use std::collections::HashMap;

use cuddler::builder::{StepBuilder, WorkflowBuilder};
use cuddler::prelude::*;
use cuddler::{Group, When};
use serde_json::{Value, json};

use crate::plan::Dice;
use crate::sample::{empty_step, id, workflow};

const OPTIONS: [&str; 3] = ["a", "b", "c"];
/// A walk that is longer than this is taken never to end.
const MOST_ANSWERS: usize = 200;

#[derive(Debug, Clone)]
pub struct Procedure(Vec<Stage>);

#[derive(Debug, Clone)]
struct Stage {
    fields: Vec<Field>,
    only_if: Option<Formula>,
    stop_if: Option<Formula>,
}

#[derive(Debug, Clone)]
struct Field {
    shape: Shape,
    only_if: Option<Formula>,
    is_optional: bool,
}

#[derive(Debug, Clone)]
enum Shape {
    Ask(Kind),
    /// A yes/no question whose "yes" leads to the field with this index, or past the last.
    Jump(usize),
    Flatten(Vec<Field>),
    Repeat(usize, Vec<Field>),
}

#[derive(Debug, Clone, Copy)]
enum Kind {
    One,
    Many,
    Number,
    /// A number from 1 to 3.
    Bounded,
}

#[derive(Debug, Clone)]
struct Name {
    /// `None` among the fields that the formula stands in.
    step: Option<usize>,
    question: String,
    kind: Kind,
}

#[derive(Debug, Clone)]
enum Formula {
    Is(Name, usize),
    Not(Box<Formula>),
    All(Vec<Formula>),
    Any(Vec<Formula>),
}

impl Procedure {
    pub fn roll(dice: &mut Dice) -> Self {
        let (mut stages, mut known) = (Vec::new(), Vec::new());
        for step in 0..=dice.below(3) {
            let only_if = roll_condition(dice, &known, 3);
            let (fields, own) = roll_fields(dice, &known, 2);
            known.extend(own.into_iter().map(|name| Name { step: Some(step), ..name }));
            stages.push(Stage { fields, only_if, stop_if: roll_condition(dice, &known, 4) });
        }
        Self(stages)
    }

    pub fn builder(&self) -> WorkflowBuilder {
        let mut steps = Vec::new();
        for (index, Stage { fields, only_if, stop_if }) in self.0.iter().enumerate() {
            let mut step = step_of(&format!("s{index}"), fields);
            if let Some(formula) = only_if {
                step = step.only_when(formula.when());
            }
            if let Some(formula) = stop_if {
                step = step.stop_when(formula.when());
            }
            steps.push(step);
        }
        workflow("flow", steps)
    }

    /// What the conditions say is asked, with random answers. `None` if that goes on too long.
    pub fn evaluate(&self, dice: &mut Dice) -> Option<Vec<Asked>> {
        let mut walk = Walk { dice, step: 0, asked: Vec::new(), last: HashMap::new() };
        for (step, stage) in self.0.iter().enumerate() {
            walk.step = step;
            if stage.only_if.as_ref().is_none_or(|formula| walk.holds(formula, "")) {
                walk.fields(&stage.fields, "")?;
            }
            if stage.stop_if.as_ref().is_some_and(|formula| walk.holds(formula, "")) {
                break;
            }
        }
        Some(walk.asked)
    }
}

/// Also returns the names that later conditions may use.
fn roll_fields(dice: &mut Dice, outside: &[Name], depth: usize) -> (Vec<Field>, Vec<Name>) {
    let (mut fields, mut own) = (Vec::<Field>::new(), Vec::new());
    let count = 1 + dice.below(2 + 2 * depth);
    for index in 0..count {
        let mut only_if = roll_condition(dice, &[outside, &own].concat(), 2);
        if let Some(before) = fields.last().filter(|_| dice.one_in(5)) {
            only_if = before.only_if.clone();
        }
        let shape = match dice.below(9) {
            8 if depth > 0 => Shape::Repeat(1 + dice.below(3), roll_fields(dice, outside, depth - 1).0),
            7 if depth > 0 => {
                let (inner, names) = roll_fields(dice, outside, depth - 1);
                let nested = |name: Name| Name { question: format!("f{index}-{}", name.question), ..name };
                own.extend(names.into_iter().map(nested));
                Shape::Flatten(inner)
            }
            6 => Shape::Jump(dice.below(count + 1)),
            other => {
                let kind = [Kind::One, Kind::Many, Kind::Number, Kind::Bounded][other % 4];
                own.push(Name { step: None, question: format!("f{index}"), kind });
                Shape::Ask(kind)
            }
        };
        fields.push(Field { shape, only_if, is_optional: dice.one_in(6) });
    }
    (fields, own)
}

fn roll_condition(dice: &mut Dice, names: &[Name], one_in: usize) -> Option<Formula> {
    (!names.is_empty() && dice.one_in(one_in)).then(|| roll_formula(dice, names, 3))
}

fn roll_formula(dice: &mut Dice, names: &[Name], depth: usize) -> Formula {
    let parts = |dice: &mut Dice| (0..2 + dice.below(2)).map(|_| roll_formula(dice, names, depth - 1)).collect();
    match dice.below(if depth == 0 { 1 } else { 7 }) {
        6 => Formula::All(parts(dice)),
        5 => Formula::Any(parts(dice)),
        4 => Formula::Not(Box::new(roll_formula(dice, names, depth - 1))),
        _ => {
            // The question just before is the one whose routes may take the condition.
            let back = if dice.one_in(2) { dice.below(names.len()) } else { 0 };
            Formula::Is(names[names.len() - 1 - back].clone(), dice.below(3))
        }
    }
}

fn step_of(name: &str, fields: &[Field]) -> StepBuilder {
    let mut step = empty_step(name);
    for (index, Field { shape, only_if, is_optional }) in fields.iter().enumerate() {
        let (name, title) = (id(format!("f{index}")), format!("Question {index}?"));
        let ask = |answer_type| Question::of_type(answer_type, name.clone(), &title);
        let options = OPTIONS.map(|value| (value, value));
        let question = match shape {
            Shape::Ask(Kind::One) => ask(AnswerType::SelectOne).options(options),
            Shape::Ask(Kind::Many) => ask(AnswerType::SelectMany).options(options),
            Shape::Ask(Kind::Number) => ask(AnswerType::Number),
            Shape::Ask(Kind::Bounded) => ask(AnswerType::Number).range(1..=3).unit("kg").whole(),
            Shape::Jump(to) => {
                let next = if *to < fields.len() { Next::goto(id(format!("f{to}"))) } else { Next::Complete };
                ask(AnswerType::SelectOne).options([("yes", "Yes"), ("no", "No")]).when(true, next)
            }
            Shape::Flatten(inner) | Shape::Repeat(_, inner) => {
                let mut group = Group::new(name, step_of("inner", inner));
                if let Shape::Repeat(max, _) = shape {
                    group = group.repeat(*max, "Again?");
                }
                group = only_if.iter().fold(group, |group, formula| group.only_when(formula.when()));
                step = step.ask(if *is_optional { group.optional("Any?") } else { group });
                continue;
            }
        };
        let question = only_if.iter().fold(question, |question, formula| question.only_when(formula.when()));
        step = step.ask(if *is_optional { question.optional("Any?") } else { question });
    }
    step
}

impl Formula {
    fn when(&self) -> When {
        match self {
            Self::Not(inner) => !inner.when(),
            Self::All(parts) => When::all(parts.iter().map(Self::when)),
            Self::Any(parts) => When::any(parts.iter().map(Self::when)),
            Self::Is(Name { step, question, kind }, value) => {
                let condition = match kind {
                    Kind::One => Condition::new(Comparison::Equals, OPTIONS[*value]),
                    Kind::Many => Condition::new(Comparison::Includes, OPTIONS[*value]),
                    Kind::Number | Kind::Bounded => Condition::new(Comparison::AtLeast, value + 1),
                };
                match step {
                    Some(step) => When::answer_in(id(format!("s{step}")), id(question), condition),
                    None => When::answer(id(question), condition),
                }
            }
        }
    }
}

/// One question that a person is asked.
#[derive(Debug, Clone, PartialEq)]
pub struct Asked {
    pub step: String,
    pub question: String,
    pub answer: Value,
}

struct Walk<'a> {
    dice: &'a mut Dice,
    step: usize,
    asked: Vec<Asked>,
    last: HashMap<(usize, String), Value>,
}

impl Walk<'_> {
    fn holds(&self, formula: &Formula, prefix: &str) -> bool {
        match formula {
            Formula::Not(inner) => !self.holds(inner, prefix),
            Formula::All(parts) => parts.iter().all(|part| self.holds(part, prefix)),
            Formula::Any(parts) => parts.iter().any(|part| self.holds(part, prefix)),
            Formula::Is(Name { step, question, .. }, value) => {
                let place = step.map_or((self.step, format!("{prefix}{question}")), |step| (step, question.clone()));
                match self.last.get(&place) {
                    Some(Value::Array(values)) => values.contains(&OPTIONS[*value].into()),
                    Some(Value::Number(number)) => number.as_u64() > Some(*value as u64),
                    other => other.is_some_and(|answer| answer == OPTIONS[*value]),
                }
            }
        }
    }

    fn answer(&mut self, question: String, answer: Value) -> Option<Value> {
        self.last.insert((self.step, question.clone()), answer.clone());
        self.asked.push(Asked { step: format!("s{}", self.step), question, answer: answer.clone() });
        (self.asked.len() < MOST_ANSWERS).then_some(answer)
    }

    fn says_yes(&mut self, question: String) -> Option<bool> {
        let answer = if self.dice.one_in(2) { "yes" } else { "no" };
        Some(self.answer(question, answer.into())? == "yes")
    }

    fn fields(&mut self, fields: &[Field], prefix: &str) -> Option<()> {
        let mut next = 0;
        while let Some(Field { shape, only_if, is_optional }) = fields.get(next) {
            let (index, name) = (next, format!("{prefix}f{next}"));
            next += 1;
            if only_if.as_ref().is_some_and(|formula| !self.holds(formula, prefix))
                || (*is_optional && !self.says_yes(format!("{prefix}has-f{index}"))?)
            {
                continue;
            }
            match shape {
                Shape::Ask(kind) => self.ask(*kind, name)?,
                Shape::Jump(to) if self.says_yes(name.clone())? => next = *to,
                Shape::Jump(_) => {}
                Shape::Flatten(inner) => self.fields(inner, &format!("{name}-"))?,
                Shape::Repeat(max, inner) => {
                    for round in 1..=*max {
                        self.fields(inner, &format!("{name}-{round}-"))?;
                        if round < *max && !self.says_yes(format!("{name}-{round}-again"))? {
                            break;
                        }
                    }
                }
            }
        }
        Some(())
    }

    fn ask(&mut self, kind: Kind, question: String) -> Option<()> {
        let answer = match kind {
            Kind::One => json!(OPTIONS[self.dice.below(3)]),
            Kind::Many => OPTIONS.into_iter().filter(|_| self.dice.one_in(2)).collect(),
            Kind::Number | Kind::Bounded => json!((1 + self.dice.below(5)) % 5),
        };
        let answer = self.answer(question.clone(), answer)?;
        let is_out_of_range = matches!(kind, Kind::Bounded) && (answer == 0 || answer == 4);
        if is_out_of_range { self.ask(kind, question) } else { Some(()) }
    }
}
