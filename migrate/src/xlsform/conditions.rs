//! Reduces `relevant` expressions, and the calculations that they name, to formulas over answers.

use std::collections::HashMap;

use cuddler::AnswerType;

use super::compare::{Value, compare, selected};
use super::expression::{Expression, Operator, parse};
use super::survey::{Field, Kind};
use crate::show_if::{Formula, Logic, Test};

/// Every value that an expression can have, each with the answers that give it.
type Cases<'a> = Vec<(Formula, Value<'a>)>;

const MAX_DEPTH: usize = 100;
const MAX_CASES: usize = 64;

pub(super) struct Conditions<'a> {
    fields: &'a [Field<'a>],
    /// `None` for a name that several fields have.
    names: HashMap<&'a str, Option<usize>>,
    siblings: HashMap<(Option<usize>, &'a str), Option<usize>>,
    /// The group of the field whose expression is being read.
    group: Option<usize>,
    calculated: HashMap<usize, Option<Cases<'a>>>,
    depth: usize,
    pub(super) logic: Logic,
}

impl<'a> Conditions<'a> {
    pub(super) fn new(fields: &'a [Field<'a>]) -> Self {
        let (mut names, mut siblings) = (HashMap::new(), HashMap::new());
        for (index, field) in fields.iter().enumerate().filter(|(_, field)| field.kind != Kind::End)
        {
            siblings
                .entry((field.parent, &*field.name))
                .and_modify(|known| *known = None)
                .or_insert(Some(index));
            names.entry(&*field.name).and_modify(|known| *known = None).or_insert(Some(index));
        }
        Self {
            fields,
            names,
            siblings,
            group: None,
            calculated: HashMap::new(),
            depth: 0,
            logic: Logic::default(),
        }
    }

    /// `None` if it depends on more than a comparison of answers with literals.
    pub(super) fn formula(&mut self, text: &'a str, group: Option<usize>) -> Option<Formula> {
        self.within(group, |conditions| conditions.truth(&parse(text)?))
    }

    fn within<T>(&mut self, group: Option<usize>, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.group, group);
        let result = read(self);
        self.group = outer;
        result
    }

    fn truth(&mut self, expression: &Expression<'a>) -> Option<Formula> {
        let cases = self.cases(expression)?;
        self.any(&cases, |logic, value| match value {
            Value::Bool(value) => Some(value.into()),
            Value::Number(value) => Some((value != 0.0).into()),
            Value::Text(text) => Some((!text.is_empty()).into()),
            Value::Date(_) => None,
            // Form players disagree on whether an answer of 0 is true.
            Value::Answer(_, ask) if ask.answer == AnswerType::Number => None,
            Value::Answer(question, _) => logic.test(question, Test::Answered),
        })
    }

    fn any(
        &mut self,
        cases: &Cases<'a>,
        test: impl Fn(&mut Logic, Value<'a>) -> Option<Formula>,
    ) -> Option<Formula> {
        cases.iter().try_fold(Logic::FALSE, |any, &(case, value)| {
            let holds = test(&mut self.logic, value)?;
            let both = self.logic.and(case, holds)?;
            self.logic.or(any, both)
        })
    }

    fn relate(
        &mut self,
        [left, right]: [&Expression<'a>; 2],
        test: impl Fn(&mut Logic, Value<'a>, Value<'a>) -> Option<Formula>,
    ) -> Option<Formula> {
        let (left, right) = (self.cases(left)?, self.cases(right)?);
        right.into_iter().try_fold(Logic::FALSE, |any, (case, right)| {
            let holds = self.any(&left, |logic, left| test(logic, left, right))?;
            let both = self.logic.and(case, holds)?;
            self.logic.or(any, both)
        })
    }

    fn either(&mut self, condition: Formula, yes: Cases<'a>, no: Cases<'a>) -> Option<Cases<'a>> {
        let mut cases = Vec::new();
        for (side, values) in [(condition, yes), (self.logic.not(condition)?, no)] {
            for (case, value) in values {
                cases.push((self.logic.and(side, case)?, value));
            }
        }
        cases.retain(|case| case.0 != Logic::FALSE);
        (cases.len() <= MAX_CASES).then_some(cases)
    }

    fn cases(&mut self, expression: &Expression<'a>) -> Option<Cases<'a>> {
        self.depth += 1;
        let cases = if self.depth < MAX_DEPTH { self.reduce(expression) } else { None };
        self.depth -= 1;
        cases
    }

    fn reduce(&mut self, expression: &Expression<'a>) -> Option<Cases<'a>> {
        use Expression::{All, Any, Call, Compare, Field, Number, Sibling, Text};
        let formula = match expression {
            Text(text) => return Some(always(Value::Text(text))),
            Number(number) => return Some(always(Value::Number(*number))),
            Field(name) => return self.field((*self.names.get(name)?)?),
            Sibling(name) => return self.field((*self.siblings.get(&(self.group, *name))?)?),
            All(parts) => parts.iter().try_fold(Logic::TRUE, |all, part| {
                self.truth(part).and_then(|part| self.logic.and(all, part))
            }),
            Any(parts) => parts.iter().try_fold(Logic::FALSE, |any, part| {
                self.truth(part).and_then(|part| self.logic.or(any, part))
            }),
            Compare(operator, sides) => match &**sides {
                // A common way to ask whether there is an answer.
                [Call("string-length" | "count-selected", of), Number(0.0)]
                    if !operator.less || *operator == Operator::UNEQUAL =>
                {
                    let ([of], false) = (&of[..], operator.equal && operator.greater) else {
                        return None;
                    };
                    let operator = if operator.equal { Operator::EQUAL } else { Operator::UNEQUAL };
                    self.relate([of, &Text("")], |logic, a, b| compare(logic, a, operator, b))
                }
                [left, right] => {
                    self.relate([left, right], |logic, a, b| compare(logic, a, *operator, b))
                }
            },
            Call(name, arguments) => match (*name, &arguments[..]) {
                ("true", []) => Some(Logic::TRUE),
                ("false", []) => Some(Logic::FALSE),
                ("boolean", [inner]) => self.truth(inner),
                ("not", [inner]) => self.truth(inner).and_then(|inner| self.logic.not(inner)),
                ("selected", [list, choice]) => self.relate([list, choice], selected),
                ("if", [condition, yes, no]) => {
                    let (condition, yes, no) =
                        (self.truth(condition)?, self.cases(yes)?, self.cases(no)?);
                    return self.either(condition, yes, no);
                }
                ("date", [Text(text)]) => {
                    return text.parse::<cuddler::Date>().ok().map(|_| always(Value::Date(text)));
                }
                _ => None,
            },
        };
        self.either(formula?, always(Value::Bool(true)), always(Value::Bool(false)))
    }

    fn field(&mut self, index: usize) -> Option<Cases<'a>> {
        let field = &self.fields[index];
        match (&field.kind, field.calculation) {
            (Kind::Ask(ask), None) => Some(always(Value::Answer(field.position, ask))),
            (Kind::Unasked, Some(calculation)) => {
                if let Some(known) = self.calculated.get(&index) {
                    return known.clone();
                }
                // A calculation that names itself finds this.
                self.calculated.insert(index, None);
                let (fields, calculation) = (self.fields, parse(calculation)?);
                let mut cases =
                    self.within(field.parent, |conditions| conditions.cases(&calculation))?;
                for field in std::iter::successors(Some(field), |field| fields.get(field.parent?)) {
                    if matches!(field.kind, Kind::Begin { is_repeat: true }) {
                        return None;
                    } else if let Some(relevant) = field.relevant {
                        let relevant = self.formula(relevant, field.parent)?;
                        cases = self.either(relevant, cases, always(Value::Text("")))?;
                    }
                }
                self.calculated.insert(index, Some(cases.clone()));
                Some(cases)
            }
            _ => None,
        }
    }
}

fn always(value: Value<'_>) -> Cases<'_> {
    vec![(Logic::TRUE, value)]
}
