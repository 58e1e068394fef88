//! The simple comparisons among a case's expressions. Anything else is not understood, and no code is run.

#[derive(Clone, PartialEq)]
pub(super) enum Literal {
    Text(String),
    Number(f64),
    Flag(bool),
}

impl Literal {
    pub(super) fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let quoted = ['"', '\''].into_iter().find_map(|quote| {
            let inner = text.strip_prefix(quote)?.strip_suffix(quote)?;
            (!inner.contains([quote, '\\'])).then(|| Self::Text(inner.into()))
        });
        quoted
            .or_else(|| text.parse().ok().map(Self::Flag))
            .or_else(|| text.parse().ok().filter(|n: &f64| n.is_finite()).map(Self::Number))
    }
}

pub(super) enum Expression {
    All(Vec<Expression>),
    Any(Vec<Expression>),
    Compare { variable: String, operator: Operator, literal: Literal },
}

#[derive(Clone, Copy)]
pub(super) enum Operator {
    Equal,
    Unequal,
    Less,
    AtMost,
    More,
    AtLeast,
}

const MAX_DEPTH: usize = 16;
const OPERATORS: [(&str, Operator); 8] = [
    ("===", Operator::Equal),
    ("!==", Operator::Unequal),
    ("==", Operator::Equal),
    ("!=", Operator::Unequal),
    ("<=", Operator::AtMost),
    (">=", Operator::AtLeast),
    ("<", Operator::Less),
    (">", Operator::More),
];

impl Expression {
    /// All of `sources` together.
    pub(super) fn parse(sources: &[String]) -> Option<Self> {
        let parse = |source: &String| Self::parse_at(code(source), 0);
        sources.iter().map(parse).collect::<Option<_>>().map(Self::All)
    }

    fn parse_at(text: &str, depth: usize) -> Option<Self> {
        let text = text.trim();
        if depth > MAX_DEPTH {
            return None;
        }
        for (separator, join) in [("||", Self::Any as fn(_) -> _), ("&&", Self::All)] {
            let parts = split(text, separator)?;
            if parts.len() > 1 {
                let parts = parts.into_iter().map(|part| Self::parse_at(part, depth + 1));
                return parts.collect::<Option<_>>().map(join);
            }
        }
        if let Some(inner) = text.strip_prefix('(') {
            return Self::parse_at(inner.strip_suffix(')')?, depth + 1);
        }
        let rest = text.strip_prefix("vars.")?;
        let (variable, rest) = rest.split_at(rest.find(|c| !is_name_char(c)).unwrap_or(rest.len()));
        let (operator, literal) = match rest.trim_start() {
            "" => (Operator::Equal, Literal::Flag(true)),
            rest => OPERATORS.into_iter().find_map(|(sign, operator)| {
                Some((operator, Literal::parse(rest.strip_prefix(sign)?)?))
            })?,
        };
        Some(Self::Compare { variable: variable.into(), operator, literal })
    }

    pub(super) fn variables(&self) -> Vec<&str> {
        match self {
            Self::All(parts) | Self::Any(parts) => parts.iter().flat_map(Self::variables).collect(),
            Self::Compare { variable, .. } => vec![variable],
        }
    }

    /// `None` if these values do not settle it without JavaScript's conversions.
    pub(super) fn holds(&self, values: &[(String, Literal)]) -> Option<bool> {
        match self {
            Self::All(parts) => parts.iter().try_fold(true, |all, p| Some(p.holds(values)? && all)),
            Self::Any(parts) => {
                parts.iter().try_fold(false, |any, p| Some(p.holds(values)? || any))
            }
            Self::Compare { variable, operator, literal } => {
                let (_, value) = values.iter().find(|(name, _)| name == variable)?;
                let is_alike = std::mem::discriminant(value) == std::mem::discriminant(literal);
                match (operator, value, literal) {
                    (Operator::Equal, ..) if is_alike => Some(value == literal),
                    (Operator::Unequal, ..) if is_alike => Some(value != literal),
                    (Operator::Less, Literal::Number(a), Literal::Number(b)) => Some(a < b),
                    (Operator::AtMost, Literal::Number(a), Literal::Number(b)) => Some(a <= b),
                    (Operator::More, Literal::Number(a), Literal::Number(b)) => Some(a > b),
                    (Operator::AtLeast, Literal::Number(a), Literal::Number(b)) => Some(a >= b),
                    _ => None,
                }
            }
        }
    }
}

pub(super) fn is_name_char(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Whether it says anything: `=js:true` and a dash do not.
pub(super) fn is_condition(source: &str) -> bool {
    !matches!(
        code(source),
        "" | "true" | "(true)" | "—" | "–" | "-" | "N/A" | "n/a" | "None" | "none"
    )
}

fn code(source: &str) -> &str {
    let source = source.trim();
    source.strip_prefix("=js:").or(source.strip_prefix('=')).unwrap_or(source).trim()
}

/// Splits outside quotes and brackets. `None` if those do not pair up.
pub(super) fn split<'a>(text: &'a str, separator: &str) -> Option<Vec<&'a str>> {
    let (mut parts, mut start, mut depth, mut quote) = (Vec::new(), 0, 0_usize, None);
    for (index, c) in text.char_indices() {
        match (quote, c) {
            (Some(open), _) => quote = quote.filter(|_| c != open),
            (None, '"' | '\'') => quote = Some(c),
            (None, '(') => depth += 1,
            (None, ')') => depth = depth.checked_sub(1)?,
            _ if depth == 0 && index >= start && text[index..].starts_with(separator) => {
                parts.push(&text[start..index]);
                start = index + separator.len();
            }
            _ => {}
        }
    }
    parts.push(&text[start..]);
    (depth == 0 && quote.is_none()).then_some(parts)
}
