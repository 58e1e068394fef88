//! Reduces `relevant` expressions, and the calculations that they name, to formulas over answers.

use std::collections::HashMap;

use cuddler::AnswerType;

use super::compare::{Value, answered, compare, selected};
use super::expression::{Expression, Operator, parse};
use super::field::{Content, Field, Kind};
use super::gated;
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
    is_never_shown: Vec<bool>,
    /// The position of each field's guard, if the formulas are for gates. Those read more than routes.
    guards: Option<&'a [Option<usize>]>,
    relevances: HashMap<usize, Option<Formula>>,
    depth: usize,
    pub(super) logic: Logic,
}

/// The fields that no answers can make relevant. They are empty, which can decide later conditions.
pub(super) fn never_shown(fields: &[Field<'_>]) -> Vec<usize> {
    let (mut conditions, mut found) = (Conditions::for_routes(fields), Vec::new());
    for (index, field) in fields.iter().enumerate() {
        if field.parent.is_some_and(|group| conditions.is_never_shown[group])
            || field.kind != Kind::End && conditions.relevance(index) == Some(Logic::FALSE)
        {
            conditions.is_never_shown[index] = true;
            found.push(index);
        }
    }
    found
}

impl<'a> Conditions<'a> {
    pub(super) fn for_routes(fields: &'a [Field<'a>]) -> Self {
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
            is_never_shown: fields.iter().map(|field| field.is_never_shown).collect(),
            guards: None,
            relevances: HashMap::new(),
            depth: 0,
            logic: Logic::default(),
        }
    }

    pub(super) fn for_gates(fields: &'a [Field<'a>], guards: &'a [Option<usize>]) -> Self {
        Self {
            guards: Some(guards),
            logic: Logic::for_rows(fields.len()),
            ..Self::for_routes(fields)
        }
    }

    /// A field's own condition. `None` if that is more than a comparison of answers with literals.
    pub(super) fn relevance(&mut self, index: usize) -> Option<Formula> {
        if self.guards.is_none() {
            return self.read_relevance(index);
        } else if let Some(&known) = self.relevances.get(&index) {
            return known;
        }
        // A condition that depends on itself finds this.
        self.relevances.insert(index, None);
        let formula = self.read_relevance(index);
        self.relevances.insert(index, formula);
        formula
    }

    fn read_relevance(&mut self, index: usize) -> Option<Formula> {
        let field = &self.fields[index];
        match &field.relevant {
            Some(text) => self.within(field.parent, |conditions| conditions.truth(&parse(text)?)),
            None if field.is_other => {
                let select = self.field(index - 1)?;
                self.any(&select, |logic, value| selected(logic, value, Value::Text("other")))
            }
            None => Some(Logic::TRUE),
        }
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
            Value::Answer(question, ask) => answered(logic, question, ask),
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
        use Expression::{All, Any, Call, Compare, Field, Number, Own, Sibling, Text};
        let is_for_gates = self.guards.is_some();
        let formula = match expression {
            Own => None,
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
                // `>= 1` and `< 1` ask the same.
                [Call("string-length" | "count-selected", of), Number(1.0)]
                    if is_for_gates
                        && operator.equal == operator.greater
                        && operator.less != operator.greater =>
                {
                    let [of] = &of[..] else { return None };
                    let operator = if operator.less { Operator::EQUAL } else { Operator::UNEQUAL };
                    self.relate([of, &Text("")], |logic, a, b| compare(logic, a, operator, b))
                }
                [left, right] => self.relate([left, right], |logic, a, b| {
                    match compare(logic, a, *operator, b) {
                        None if is_for_gates => gated::compare(logic, a, *operator, b),
                        formula => formula,
                    }
                }),
            },
            Call(name, arguments) => match (*name, &arguments[..]) {
                ("true", []) => Some(Logic::TRUE),
                ("false", []) => Some(Logic::FALSE),
                ("boolean", [inner]) => self.truth(inner),
                ("not", [inner]) => self.truth(inner).and_then(|inner| self.logic.not(inner)),
                ("selected", [list, choice]) => {
                    self.relate([list, choice], |logic, a, b| match selected(logic, a, b) {
                        None if is_for_gates => gated::selected(logic, a, b),
                        formula => formula,
                    })
                }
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
        match (&field.kind, &field.content) {
            (Kind::Begin { .. }, _) => None,
            _ if self.is_never_shown[index] => Some(always(Value::Text(""))),
            (_, Content::Text(text)) if text.is_empty() => Some(always(Value::Text(""))),
            (Kind::Ask(ask), Content::Answer) => Some(always(Value::Answer(field.position, ask))),
            _ if self.guards.is_some() => {
                let content = self.once(index, |conditions| conditions.content(field))?;
                self.if_relevant(index, content)
            }
            _ => self.once(index, |conditions| {
                let content = conditions.content(field)?;
                conditions.if_relevant(index, content)
            }),
        }
    }

    fn once(
        &mut self,
        field: usize,
        calculate: impl FnOnce(&mut Self) -> Option<Cases<'a>>,
    ) -> Option<Cases<'a>> {
        if let Some(known) = self.calculated.get(&field) {
            return known.clone();
        }
        // A calculation that names itself finds this.
        self.calculated.insert(field, None);
        let cases = calculate(self);
        self.calculated.insert(field, cases.clone());
        cases
    }

    /// What a field holds that no person fills in.
    fn content(&mut self, field: &'a Field<'a>) -> Option<Cases<'a>> {
        match &field.content {
            Content::Answer | Content::Unknown => None,
            Content::Text(text) => Some(always(Value::Text(text))),
            Content::Number(number) => Some(always(Value::Number(*number))),
            Content::Calculation { expression, is_whole } => {
                let expression = parse(expression)?;
                let cases =
                    self.within(field.parent, |conditions| conditions.cases(&expression))?;
                if *is_whole && cases.iter().any(|(_, value)| value.may_have_fraction()) {
                    return None;
                }
                Some(cases)
            }
        }
    }

    /// A field is empty unless its condition holds, and those of all the groups around it.
    fn if_relevant(&mut self, field: usize, mut cases: Cases<'a>) -> Option<Cases<'a>> {
        // For gates, the groups around the expression that names the field are known to be shown.
        let around = std::iter::successors(self.group, |&group| self.fields[group].parent);
        let shown: Vec<usize> = around.filter(|_| self.guards.is_some()).collect();
        let mut next = Some(field);
        while let Some(index) = next.filter(|index| !shown.contains(index)) {
            if self.fields[index].kind == (Kind::Begin { is_repeat: true }) {
                return None;
            }
            let relevant = match self.relevance(index) {
                Some(formula) => formula,
                None => self.logic.test(self.guards?[index]?, Test::confirmed())?,
            };
            cases = self.either(relevant, cases, always(Value::Text("")))?;
            next = self.fields[index].parent;
        }
        Some(cases)
    }
}

fn always(value: Value<'_>) -> Cases<'_> {
    vec![(Logic::TRUE, value)]
}
