//! Carries one step's answers into the fields of its struct, and back.

use std::collections::HashSet;

use cuddler_rules::naming;
use serde_json::{Map, Value};

use super::{FieldInfo, Held, Names, Shape, StepInfo};
use crate::Id;

/// What the groups around a question put ahead of its id and its key.
#[derive(Clone, Default)]
struct Prefix(String);

impl Prefix {
    fn id(&self, names: Names) -> String {
        if self.0.is_empty() { names.id.into() } else { format!("{}-{}", self.0, names.id) }
    }

    fn key(&self, names: Names) -> String {
        if self.0.is_empty() {
            return names.key.into();
        }
        naming::nested_key(&naming::output_key(&self.0), names.key)
    }

    fn inside(&self, group: Names, round: Option<usize>) -> Self {
        match round {
            Some(number) => Self(format!("{}-{number}", self.id(group))),
            None => Self(self.id(group)),
        }
    }
}

/// The ids of the questions that `optional` guards.
pub(crate) fn optional_ids(step: &StepInfo) -> HashSet<String> {
    let (mut ids, mut pending) = (HashSet::new(), vec![(step, Prefix::default(), false)]);
    while let Some((step, prefix, is_in_optional)) = pending.pop() {
        for field in step.fields {
            let is_optional = is_in_optional || field.first.is_some();
            match field.shape {
                Shape::Asked if is_optional => ids.extend([prefix.id(field.names)]),
                Shape::Asked => {}
                Shape::Flattened(step) => {
                    pending.push((step, prefix.inside(field.names, None), is_optional))
                }
                Shape::Repeated { step, max } => {
                    pending.extend(
                        (1..=max).map(|round| {
                            (step, prefix.inside(field.names, Some(round)), is_optional)
                        }),
                    );
                }
            }
        }
    }
    ids
}

/// Answers that fit their step.
#[derive(Clone)]
pub struct Reader<'a> {
    step: &'a Id,
    /// By question id, not by output key, which fields on different branches may share. `None` if
    /// the step was skipped.
    answers: Option<&'a Map<String, Value>>,
    prefix: Prefix,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(step: &'a Id, answers: Option<&'a Map<String, Value>>) -> Self {
        Self { step, answers, prefix: Prefix::default() }
    }

    pub(super) fn step_id(&self) -> &Id {
        self.step
    }

    pub(super) fn is_skipped(&self) -> bool {
        self.answers.is_none()
    }

    pub(super) fn answer(&self, names: Names) -> Option<&'a Value> {
        self.answers?.get(&self.prefix.id(names))
    }

    pub(super) fn is_yes(&self, names: Names) -> bool {
        self.answer(names).is_some_and(|answer| answer == "yes")
    }

    pub(super) fn key(&self, names: Names) -> String {
        self.prefix.key(names)
    }

    pub(super) fn inside(&self, group: Names, round: Option<usize>) -> Self {
        Self { prefix: self.prefix.inside(group, round), ..*self }
    }

    pub(super) fn emptied(&self) -> Self {
        Self { answers: None, ..self.clone() }
    }

    /// Whether any question that the field stands for has an answer.
    pub(super) fn has_entered(&self, field: &FieldInfo) -> bool {
        if field.first.is_some_and(|first| self.answer(first).is_some()) {
            return true;
        }
        let (step, inside) = match field.shape {
            Shape::Asked => return self.answer(field.names).is_some(),
            Shape::Flattened(step) => (step, self.inside(field.names, None)),
            Shape::Repeated { step, .. } => (step, self.inside(field.names, Some(1))),
        };
        (field.rounds() > 1 && inside.answer(Names::AGAIN).is_some())
            || step.fields.iter().any(|field| inside.has_entered(field))
    }
}

/// One step's outputs, as its struct has them.
#[derive(Default)]
pub struct Writer {
    pub(crate) outputs: Map<String, Value>,
    /// The keys of first questions that are "no" if they were asked at all, which `None` does not say.
    pub(crate) implied: Vec<String>,
    /// Those of them that alone show that their group was asked.
    pub(crate) needed: Vec<String>,
    /// The field cannot be `None`, so it holds answers even if its step is skipped.
    pub(crate) may_be_skipped: bool,
    prefix: Prefix,
}

impl Writer {
    pub(super) fn answer(&mut self, names: Names, value: Value) {
        self.outputs.insert(self.prefix.key(names), value);
    }

    /// Answers the question that `optional` asks first, if the field has one.
    pub(super) fn first(&mut self, field: &FieldInfo, is_given: bool) {
        let Some(first) = field.first else { return };
        self.answer(first, is_given.write());
        if !is_given {
            self.implied.push(self.prefix.key(first));
        }
    }

    pub(super) fn inside(
        &mut self,
        group: Names,
        round: Option<usize>,
        write: impl FnOnce(&mut Self),
    ) {
        let inner = self.prefix.inside(group, round);
        let outer = std::mem::replace(&mut self.prefix, inner);
        let (outputs, implied) = (self.outputs.len(), self.implied.len());
        write(self);
        if self.outputs.len() - outputs == self.implied.len() - implied {
            self.needed.extend_from_slice(&self.implied[implied..]);
        }
        self.prefix = outer;
    }
}
