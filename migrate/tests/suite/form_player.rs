//! Plays a form by its own conditions, beside the catalog that it became. It shares no code with
//! the importer: it evaluates each expression on the answers so far.

use std::collections::{HashMap, HashSet};

use cuddler::run::Session;
use cuddler::{AnswerType, Catalog, Question, Step};
use cuddler_migrate::report::{Place, Report, Status};

#[derive(Debug, Clone, Default)]
pub(crate) struct Row {
    pub(crate) number: usize,
    pub(crate) kind: String,
    pub(crate) name: String,
    pub(crate) relevant: String,
    pub(crate) calculation: String,
    pub(crate) default: String,
    pub(crate) is_required: bool,
    pub(crate) is_read_only: bool,
}

pub(crate) struct Random(pub(crate) u64);

impl Random {
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        self.0 =
            self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % bound
    }
}

/// For the row of each condition, whether it is reported as exact.
pub(crate) fn conditions(report: &Report) -> HashMap<usize, bool> {
    let items =
        report.files()[0].items().iter().filter(|item| item.text().starts_with("relevant: "));
    let entry = |item: &cuddler_migrate::report::Item| match *item.place() {
        Place::Row { row, .. } => (row, item.status() == Status::Mapped),
        _ => unreachable!(),
    };
    items.map(entry).collect()
}

/// What walking a form beside its catalog has shown.
#[derive(Default)]
pub(crate) struct Walked {
    /// The rows whose conditions the catalog leaves to a person.
    pub(crate) left_to_a_person: HashSet<usize>,
    /// The rows whose conditions use only the operators that can be exact, on answers.
    pub(crate) supported: HashSet<usize>,
    /// The rows whose conditions the walks have seen hold, and those that they have seen fail.
    pub(crate) held: HashSet<usize>,
    pub(crate) failed: HashSet<usize>,
}

/// Requires that the form and a session of the catalog ask the same questions in the same order.
pub(crate) fn compare(rows: &[Row], catalog: &Catalog, walks: u64) -> Walked {
    let workflow = &catalog.workflows()[0];
    let (mut parents, mut open, mut ends) = (Vec::new(), Vec::new(), HashMap::new());
    for (index, row) in rows.iter().enumerate() {
        parents.push(open.last().copied());
        if row.kind.starts_with("begin") {
            open.push(index);
        } else if row.kind.starts_with("end") && row.kind != "end" {
            ends.insert(open.pop().unwrap(), index);
        }
    }
    let questions = workflow.steps().iter().flat_map(Step::questions);
    let asked = Vec::from_iter(questions.filter(|question| question.gate().is_none()));
    let keys: HashSet<_> = asked.iter().map(|question| question.output_key()).collect();
    let titles: HashSet<_> = asked.iter().map(|question| question.title()).collect();
    let mut walked = Walked::default();
    for row in rows.iter().filter(|row| !row.relevant.is_empty()) {
        let condition = Vec::from_iter(row.relevant.split_whitespace()).join(" ");
        if titles.contains(&*format!("Does this condition for {} hold? {condition}", row.name)) {
            walked.left_to_a_person.insert(row.number);
        }
        if is_supported(&row.relevant, rows, 0) {
            walked.supported.insert(row.number);
        }
    }
    let mut literals: HashMap<&str, Vec<&str>> = HashMap::new();
    for text in rows.iter().flat_map(|row| [&row.relevant, &row.calculation]) {
        for (name, after) in text.split("${").filter_map(|part| part.split_once('}')) {
            let literal = after.trim_start_matches([' ', '=', '!', '<', '>', ',', '\'', '"']);
            literals
                .entry(name)
                .or_default()
                .extend(literal.split([' ', ')', ',', '\'', '"']).next());
        }
    }
    for seed in 0..walks {
        let mut player = Player {
            rows,
            parents: &parents,
            ends: &ends,
            literals: &literals,
            keys: &keys,
            answers: HashMap::new(),
            confirmed: HashSet::new(),
            random: Random(seed),
            session: Session::new(workflow),
            walked: &mut walked,
        };
        player.play(0, rows.len(), false);
        let more = player.session.current().map(|(_, question)| question.id());
        assert_eq!(more, None, "the catalog asks more, seed {seed}");
    }
    walked
}

/// Whether it is made of comparisons of answers with literals, `selected`, `and`, `or`, `not`,
/// tests for emptiness, and calculations of these.
fn is_supported(text: &str, rows: &[Row], depth: usize) -> bool {
    let text = text.trim();
    let is = |part: &str| is_supported(part, rows, depth);
    let is_literal = |part: &str| !part.contains("${") && !part.contains("../") && is(part);
    if let Some((left, right)) = ["or", "and"].iter().find_map(|word| split(text, word)) {
        return is(left) && is(right);
    } else if let Some((left, right)) = OPERATORS.iter().find_map(|sign| split(text, sign)) {
        if let Some(("string-length" | "count-selected", of)) = call(left.trim()) {
            return right.trim() == "0" && of.into_iter().all(is);
        }
        return is(left) && is_literal(right) || is_literal(left) && is(right);
    } else if text.replace(' ', "").parse::<f64>().is_ok() {
        return true;
    } else if ["+", "-", "*", "div", "mod"].iter().any(|sign| split(text, sign).is_some()) {
        return false;
    } else if let Some(name) = field_name(text) {
        let Some(row) = rows.iter().find(|row| row.name == name) else { return false };
        let is_part = |part: &str| part.is_empty() || is_supported(part, rows, depth + 1);
        if row.calculation.is_empty() {
            let is_unasked = ["calculate", "hidden", "today", "start", "deviceid", "begin"];
            return !is_unasked.iter().any(|kind| row.kind.starts_with(kind));
        }
        return depth < 20 && is_part(&row.calculation) && is_part(&row.relevant);
    }
    match call(text) {
        _ if text.starts_with(['\'', '"']) => true,
        Some(("true" | "false", _)) => true,
        Some(("date", arguments)) => arguments.into_iter().all(is_literal),
        Some(("" | "not" | "boolean" | "if" | "selected", arguments)) => {
            arguments.into_iter().all(is)
        }
        _ => false,
    }
}

const OPERATORS: [&str; 8] = ["or", "and", "!=", "<=", ">=", "=", "<", ">"];

fn field_name(text: &str) -> Option<&str> {
    let braced = || Some(text.strip_prefix("${")?.strip_suffix('}')?.trim());
    text.strip_prefix("../").or_else(braced)
}

/// A function and its arguments. Plain brackets are a function without a name.
fn call(text: &str) -> Option<(&str, Vec<&str>)> {
    let (function, mut rest) = text.strip_suffix(')')?.split_once('(')?;
    let mut arguments = Vec::new();
    while let Some((argument, after)) = split(rest, ",") {
        arguments.push(argument);
        rest = after;
    }
    arguments.push(rest);
    Some((function.trim(), arguments))
}

struct Player<'a> {
    rows: &'a [Row],
    parents: &'a [Option<usize>],
    ends: &'a HashMap<usize, usize>,
    literals: &'a HashMap<&'a str, Vec<&'a str>>,
    keys: &'a HashSet<std::borrow::Cow<'a, str>>,
    answers: HashMap<&'a str, Value>,
    /// The rows of which a person has said that their conditions hold.
    confirmed: HashSet<usize>,
    random: Random,
    session: Session<'a>,
    walked: &'a mut Walked,
}

fn key_of(name: &str) -> String {
    let key = name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    if key.starts_with(char::is_alphabetic) { key } else { format!("field_{key}") }
}

impl<'a> Player<'a> {
    fn asks(&self, row: &Row, is_conditional: bool) -> bool {
        match &*row.kind {
            kind if (kind == "note" || row.is_read_only) && !is_conditional => false,
            "calculate" | "hidden" => false,
            kind => {
                !kind.starts_with("begin")
                    && !kind.starts_with("end")
                    && self.keys.contains(&*key_of(&row.name))
            }
        }
    }

    /// Whether a row or group has a question that the answers so far make relevant.
    fn shows_a_question(&self, first: usize) -> bool {
        let last = *self.ends.get(&first).unwrap_or(&first);
        (first..=last).any(|index| {
            let row = &self.rows[index];
            let kind = row.kind.split([' ', '_']).next();
            matches!(kind, Some("text" | "integer" | "decimal" | "date" | "select"))
                && !row.is_read_only
                && row.calculation.is_empty()
                && self.around(index).all(|row| self.is_unknown(row) || self.holds(row))
        })
    }

    /// The groups that a row is in, from the outermost, and then the row.
    fn around(&self, index: usize) -> impl Iterator<Item = &Row> {
        let indices = Vec::from_iter(std::iter::successors(Some(index), |&at| self.parents[at]));
        indices.into_iter().rev().map(|at| &self.rows[at])
    }

    fn is_left_to_a_person(&self, row: &Row) -> bool {
        self.walked.left_to_a_person.contains(&row.number)
    }

    /// The player cannot evaluate the row's condition.
    fn is_unknown(&self, row: &Row) -> bool {
        !row.relevant.is_empty() && !self.walked.supported.contains(&row.number)
    }

    fn holds(&self, row: &Row) -> bool {
        if self.is_unknown(row) {
            return self.confirmed.contains(&row.number);
        }
        row.relevant.is_empty() || self.evaluate(&row.relevant).truth()
    }

    /// Whether the form shows a row. A person who is asked answers truly where the player can tell.
    fn decide(&mut self, row: &Row) -> bool {
        if self.is_left_to_a_person(row) && self.random.below(3) > 0 {
            self.confirmed.insert(row.number);
        }
        assert!(self.is_left_to_a_person(row) || !self.is_unknown(row), "nobody decides {row:?}");
        let holds = self.holds(row);
        if self.is_left_to_a_person(row) {
            self.expect(row, "_applies");
            self.session.answer(if holds { "yes" } else { "no" }).unwrap();
        }
        let seen = if holds { &mut self.walked.held } else { &mut self.walked.failed };
        seen.insert(row.number);
        holds
    }

    fn play(&mut self, mut index: usize, end: usize, is_conditional: bool) {
        while index < end {
            let (row, first) = (&self.rows[index], index);
            let last = *self.ends.get(&index).unwrap_or(&index);
            index = last + 1;
            let is_conditional = is_conditional || !row.relevant.is_empty();
            let may_ask = |row: &Row| self.asks(row, is_conditional || !row.relevant.is_empty());
            if !self.rows[first..=last].iter().any(may_ask) {
                // What the catalog leaves out, the form must not show.
                assert!(!self.shows_a_question(first), "{row:?} is not in the catalog");
                continue;
            }
            let is_shown = row.relevant.is_empty() || self.decide(row);
            if is_shown && last == first {
                let answer = self.answer(row, "");
                if row.kind.ends_with("other")
                    && answer.text().split(' ').any(|each| each == "other")
                {
                    self.answer(row, "_other");
                }
                self.answers.insert(&row.name, answer);
            } else if is_shown {
                self.play(first + 1, last, is_conditional);
                while row.kind.contains("repeat") && self.answer(row, "_another").text() == "yes" {
                    for inner in &self.rows[first + 1..last] {
                        self.answers.remove(&*inner.name);
                        self.confirmed.remove(&inner.number);
                    }
                    self.play(first + 1, last, is_conditional);
                }
            }
        }
    }

    /// The session's question, which must be that of this row.
    fn expect(&self, row: &Row, suffix: &str) -> &'a Question {
        let Some((_, question)) = self.session.current() else {
            panic!("the catalog ends before {row:?}")
        };
        let (key, expected) = (question.output_key(), key_of(&row.name) + suffix);
        let is_namesake = || self.rows.iter().filter(|other| other.name == row.name).count() > 1;
        assert!(
            key == expected || key.starts_with(&expected) && is_namesake(),
            "{key} is asked at {row:?}"
        );
        question
    }

    fn answer(&mut self, row: &Row, suffix: &str) -> Value {
        let question = self.expect(row, suffix);
        // Answers near those that the conditions name reach deep into a form.
        let named = self.literals.get(&*row.name).filter(|_| self.random.below(4) > 0);
        let named = named.map_or("", |all| all[self.random.below(all.len())]);
        let options: Vec<&str> = question.options().iter().map(|option| option.value()).collect();
        let is_left_empty = !row.is_required && self.random.below(5) == 0;
        let answer = match question.answer_type() {
            AnswerType::SelectMany | AnswerType::ShortText if is_left_empty => {
                Value::Text(String::new())
            }
            AnswerType::SelectOne if options.contains(&named) => Value::Text(named.into()),
            AnswerType::SelectOne => Value::Text(options[self.random.below(options.len())].into()),
            AnswerType::SelectMany => {
                let (one, odds) =
                    (options[self.random.below(options.len())], 2 + self.random.below(8));
                let some =
                    options.into_iter().filter(|&each| each == one || self.random.below(odds) == 0);
                Value::Text(some.collect::<Vec<_>>().join(" "))
            }
            AnswerType::Number => Value::Number(
                named.parse().unwrap_or(self.random.below(40) as f64) + self.random.below(3) as f64
                    - 1.0,
            ),
            AnswerType::Date => {
                Value::Text(["2020-02-28", "2020-02-29", "2020-03-01"][self.random.below(3)].into())
            }
            _ => Value::Text(if named.is_empty() { "words" } else { named }.into()),
        };
        let text = answer.text();
        let given: serde_json::Value = match question.answer_type() {
            AnswerType::SelectMany => text.split_whitespace().collect(),
            AnswerType::Number => answer.number().into(),
            _ => text.into(),
        };
        self.session.answer(given).unwrap();
        answer
    }

    fn field(&self, name: &str) -> Value {
        let index = self.rows.iter().position(|row| row.name == name).unwrap();
        let row = &self.rows[index];
        let empty = Value::Text(String::new());
        if row.calculation.is_empty() && !row.is_read_only {
            return self.answers.get(name).cloned().unwrap_or(empty);
        }
        if row.calculation.is_empty() && row.default.is_empty()
            || !self.around(index).all(|row| self.holds(row))
        {
            empty
        } else if row.calculation.is_empty() {
            Value::Text(row.default.clone())
        } else {
            self.evaluate(&row.calculation)
        }
    }

    /// Splits at the weakest operator outside quotes and brackets.
    fn evaluate(&self, text: &str) -> Value {
        let text = text.trim();
        for operator in OPERATORS {
            let Some((left, right)) = split(text, operator) else { continue };
            let (left, right) = (self.evaluate(left), self.evaluate(right));
            let (a, b) = (left.number(), right.number());
            let is_equal = match (&left, &right) {
                (Value::Text(left), Value::Text(right)) => left == right,
                _ => a == b,
            };
            return Value::Bool(match operator {
                "or" => left.truth() || right.truth(),
                "and" => left.truth() && right.truth(),
                "=" => is_equal,
                "!=" => !is_equal,
                "<" => a < b,
                "<=" => a <= b,
                ">" => a > b,
                _ => a >= b,
            });
        }
        if let Some(name) = field_name(text) {
            return self.field(name);
        }
        match call(text) {
            _ if text.starts_with(['\'', '"']) => Value::Text(text[1..text.len() - 1].into()),
            None => Value::Number(text.replace(' ', "").parse().expect(text)),
            Some((function, arguments)) => {
                let value = |index: usize| self.evaluate(arguments[index]);
                match function {
                    "" | "date" => value(0),
                    "true" | "false" => Value::Bool(function == "true"),
                    "boolean" => Value::Bool(value(0).truth()),
                    "not" => Value::Bool(!value(0).truth()),
                    "if" => value(if value(0).truth() { 1 } else { 2 }),
                    "selected" => Value::Bool(
                        value(0).text().split(' ').any(|each| each == value(1).text().trim()),
                    ),
                    "string-length" => Value::Number(value(0).text().len() as f64),
                    "count-selected" => {
                        Value::Number(value(0).text().split_whitespace().count() as f64)
                    }
                    _ => panic!("{text} is taken for exact"),
                }
            }
        }
    }
}

fn split<'a>(text: &'a str, operator: &str) -> Option<(&'a str, &'a str)> {
    let (mut depth, mut quote) = (0, None);
    for (at, c) in text.char_indices() {
        match (quote, c) {
            (Some(open), _) if open == c => quote = None,
            (Some(_), _) => {}
            (_, '\'' | '"') => quote = Some(c),
            (_, '(' | '{') => depth += 1,
            (_, ')' | '}') => depth -= 1,
            _ if c.is_alphabetic()
                && text[..at].ends_with(|c: char| c.is_alphabetic() || "_/".contains(c)) => {}
            _ if depth == 0 && text[at..].starts_with(operator) => {
                return Some((&text[..at], &text[at + operator.len()..]));
            }
            _ => {}
        }
    }
    None
}

#[derive(Clone)]
enum Value {
    Bool(bool),
    Number(f64),
    Text(String),
}

impl Value {
    fn text(&self) -> String {
        match self {
            Self::Bool(value) => value.to_string(),
            Self::Number(value) => value.to_string(),
            Self::Text(text) => text.clone(),
        }
    }

    fn number(&self) -> f64 {
        match self {
            Self::Bool(value) => f64::from(*value),
            Self::Number(value) => *value,
            Self::Text(text) if text.parse::<cuddler::Date>().is_ok() => {
                text.replace('-', "").parse().unwrap()
            }
            Self::Text(text) => text.trim().parse().unwrap_or(f64::NAN),
        }
    }

    fn truth(&self) -> bool {
        if let Self::Text(text) = self { !text.is_empty() } else { self.number() != 0.0 }
    }
}
