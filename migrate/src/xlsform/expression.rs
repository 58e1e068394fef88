//! Parses the part of XPath that conditions can be compiled from.

use super::cell::yes_or_no;
use crate::pattern::{Pattern, compiled};

#[derive(Debug)]
pub(super) enum Expression<'a> {
    Text(&'a str),
    Number(f64),
    Field(&'a str),
    /// `../name`: a field of the same group.
    Sibling(&'a str),
    /// `.`: the answer that a constraint tests.
    Own,
    Call(&'a str, Vec<Self>),
    Any(Vec<Self>),
    All(Vec<Self>),
    Compare(Operator, Box<[Self; 2]>),
}

/// The orderings that a comparison accepts. `!=` alone also holds for what has no order.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Operator {
    pub(super) less: bool,
    pub(super) equal: bool,
    pub(super) greater: bool,
}

impl Operator {
    pub(super) const EQUAL: Self = Self { less: false, equal: true, greater: false };
    pub(super) const UNEQUAL: Self = Self { less: true, equal: false, greater: true };

    fn named(token: &str) -> Option<Self> {
        let [less, equal, greater] = ['<', '=', '>'].map(|sign| token.contains(sign));
        match token {
            "!=" => Some(Self::UNEQUAL),
            "=" | "<" | "<=" | ">" | ">=" => Some(Self { less, equal, greater }),
            _ => None,
        }
    }

    pub(super) fn mirrored(self) -> Self {
        Self { less: self.greater, greater: self.less, ..self }
    }
}

const MAX_DEPTH: usize = 32;

static TOKEN: Pattern = Pattern::new(|| {
    compiled(
        r#"\$\{[^}]*\}|\.\./[\w.-]+|'[^']*'|"[^"]*"|[0-9.]+|[a-zA-Z][a-zA-Z0-9:_-]*|[<>!]=|\S"#,
    )
});

/// `None` if it uses arithmetic or longer paths, or is malformed.
pub(super) fn parse(text: &str) -> Option<Expression<'_>> {
    if let Some(truth) = yes_or_no(text) {
        return Some(Expression::Call(if truth { "true" } else { "false" }, Vec::new()));
    }
    let tokens: Vec<&str> = TOKEN.find_iter(text).map(|token| token.as_str()).collect();
    let mut parser = Parser(&tokens);
    parser.any(MAX_DEPTH).filter(|_| parser.0.is_empty())
}

/// A number as XPath reads it: no exponent, and no plus sign.
pub(super) fn number(text: &str) -> Option<f64> {
    let text = text.trim();
    let is_plain = text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b'-'));
    text.parse().ok().filter(|_| is_plain)
}

struct Parser<'t, 'a>(&'t [&'a str]);

impl<'a> Parser<'_, 'a> {
    fn eat(&mut self, token: &str) -> bool {
        self.0.first() == Some(&token) && self.0.split_off_first().is_some()
    }

    fn list(
        &mut self,
        separator: &str,
        element: impl Fn(&mut Self) -> Option<Expression<'a>>,
    ) -> Option<Vec<Expression<'a>>> {
        let mut list = vec![element(self)?];
        while self.eat(separator) {
            list.push(element(self)?);
        }
        Some(list)
    }

    fn any(&mut self, depth: usize) -> Option<Expression<'a>> {
        let depth = depth.checked_sub(1)?;
        let mut any = self.list("or", |parser| {
            let mut all = parser.list("and", |parser| parser.comparison(depth))?;
            if all.len() == 1 { all.pop() } else { Some(Expression::All(all)) }
        })?;
        if any.len() == 1 { any.pop() } else { Some(Expression::Any(any)) }
    }

    fn comparison(&mut self, depth: usize) -> Option<Expression<'a>> {
        let left = self.operand(depth)?;
        let Some(operator) = self.0.first().and_then(|token| Operator::named(token)) else {
            return Some(left);
        };
        self.0.split_off_first();
        Some(Expression::Compare(operator, Box::new([left, self.operand(depth)?])))
    }

    fn operand(&mut self, depth: usize) -> Option<Expression<'a>> {
        let token = *self.0.split_off_first()?;
        let between = |open, close| token.strip_prefix(open)?.strip_suffix(close);
        if let Some(name) = between("${", "}") {
            Some(Expression::Field(name.trim()))
        } else if let Some(text) = between("'", "'").or(between("\"", "\"")) {
            // XML may turn these into spaces on the way to a player.
            if text.contains(['\n', '\t']) { None } else { Some(Expression::Text(text)) }
        } else if let Some(name) = token.strip_prefix("../") {
            Some(Expression::Sibling(name))
        } else if token == "." {
            Some(Expression::Own)
        } else if token == "(" {
            self.any(depth).filter(|_| self.eat(")"))
        } else if token == "-" {
            Some(Expression::Number(-number(self.0.split_off_first()?)?))
        } else if !self.eat("(") {
            number(token).map(Expression::Number)
        } else if self.eat(")") {
            Some(Expression::Call(token, Vec::new()))
        } else {
            let arguments = self.list(",", |parser| parser.any(depth))?;
            self.eat(")").then_some(Expression::Call(token, arguments))
        }
    }
}
