//! Reads Rust patterns, and refuses those that cannot be analysed.

use cuddler_rules::Comparison;
use cuddler_rules::flow::view::Operand;
use proc_macro2::{Delimiter, TokenTree};
use quote::{ToTokens, quote};
use syn::parse::{ParseStream, Parser};
use syn::{Error, Expr, ExprPath, ExprRange, Lit, Pat, Path, RangeLimits, Token, Type, UnOp};

use super::constants::{Bound, Constants};
use super::operator::Operator;
use super::{Alternative, Literal, Pattern};
use crate::tokens::spelled;

pub(crate) fn parse(input: ParseStream<'_>) -> syn::Result<Vec<Alternative>> {
    input.parse::<Option<Token![|]>>()?;
    let mut all = alternatives(&single(input)?)?;
    while !input.peek(Token![||]) && input.parse::<Option<Token![|]>>()?.is_some() {
        all.extend(alternatives(&single(input)?)?);
    }
    Ok(all)
}

/// The value of `range = …`: a range, or a constant that is one.
pub(crate) fn range(value: &Expr) -> syn::Result<Alternative> {
    let pattern = match value {
        Expr::Group(group) => return range(&group.expr),
        Expr::Paren(paren) => return range(&paren.expr),
        Expr::Range(range) if range.start.is_some() || range.end.is_some() => bounds(range)?,
        Expr::Path(_) => Pattern::Constants(Box::new(Constants::whole(value.clone()))),
        _ => {
            let message =
                "`range` takes a range with a bound; write it like `1..=10`, `0.5..` or `..=MAX`";
            return Err(Error::new_spanned(value, message));
        }
    };
    Ok(Alternative { pattern, at: value.to_token_stream() })
}

fn bounds(range: &ExprRange) -> syn::Result<Pattern> {
    let is_closed = matches!(range.limits, RangeLimits::Closed(_));
    let bound = |expr: &Option<Box<Expr>>| match expr.as_deref() {
        Some(expr) if literal(expr).is_some() => Ok(Some(Bound::literal(operand(expr)?, expr))),
        Some(expr) => syn::Result::Ok(Some(Bound::constant(expr))),
        None => Ok(None),
    };
    let (low, high) = (bound(&range.start)?, bound(&range.end)?);
    if low.iter().chain(&high).any(|bound| bound.literal.is_none()) {
        return Ok(Pattern::Constants(Box::new(Constants::between(low, high, is_closed)?)));
    }
    let upper = if is_closed { Comparison::AtMost } else { Comparison::LessThan };
    let mut tests = Vec::new();
    for (comparison, bound) in [(Comparison::AtLeast, low), (upper, high)] {
        if let Some(Bound { literal: Some(literal), .. }) = bound {
            tests.push((comparison, literal));
        }
    }
    Ok(Pattern::Literals(tests))
}

/// A macro's `$pattern` is parsed by itself, or else `1..` and the `=>` after it read as `1..=`.
fn single(input: ParseStream<'_>) -> syn::Result<Pat> {
    let ahead = input.fork();
    match ahead.parse() {
        Ok(TokenTree::Group(group))
            if group.delimiter() == Delimiter::None
                && (ahead.is_empty() || ahead.peek(Token![=>]) || ahead.peek(Token![|])) =>
        {
            input.parse::<TokenTree>()?;
            Pat::parse_multi_with_leading_vert.parse2(group.stream())
        }
        _ => match Operator::peek(input) {
            Some(operator) => Err(operator.in_pattern()),
            None => Pat::parse_single(input),
        },
    }
}

fn alternatives(pattern: &Pat) -> syn::Result<Vec<Alternative>> {
    let refuse = |message: &str| Err(Error::new_spanned(pattern, message));
    let parsed = match pattern {
        Pat::Or(or) => {
            let nested = or.cases.iter().map(alternatives).collect::<syn::Result<Vec<_>>>()?;
            return Ok(nested.into_iter().flatten().collect());
        }
        Pat::Paren(inner) => return alternatives(&inner.pat),
        Pat::Wild(_) => Pattern::Wildcard,
        Pat::Lit(literal) => match &literal.lit {
            Lit::Bool(truth) => Pattern::Bool(truth.value),
            _ => {
                Pattern::Literals(vec![(Comparison::Equals, operand(&Expr::Lit(literal.clone()))?)])
            }
        },
        Pat::Range(range) => bounds(range)?,
        Pat::Path(path) => variant(path).ok_or_else(|| constant(pattern))?,
        Pat::Ident(bare) if is_constant_name(&bare.ident.to_string()) => {
            return Err(constant(pattern));
        }
        Pat::Ident(bare) => {
            return refuse(&format!(
                "a bare name like `{0}` would match every answer; write a variant in full, as \
                 `Enum::{0}`, or write a literal or `_`",
                bare.ident
            ));
        }
        Pat::TupleStruct(call) if call.path.is_ident("Some") => {
            return refuse(
                "a pattern sees only answers that were given, so leave out `Some(…)`; to test whether one was \
                 given, ask that in a `bool` field",
            );
        }
        _ => return refuse("expected a variant, `true`, `false`, a literal, a range or `_`"),
    };
    Ok(vec![Alternative { pattern: parsed, at: pattern.to_token_stream() }])
}

fn variant(ExprPath { qself, path, .. }: &ExprPath) -> Option<Pattern> {
    let mut segments: Vec<_> = path.segments.iter().cloned().collect();
    let name = segments.pop()?.ident;
    let of = match qself {
        None => {
            Path { leading_colon: path.leading_colon, segments: segments.into_iter().collect() }
        }
        Some(qself) if segments.is_empty() => type_path(&qself.ty)?.clone(),
        Some(_) => return None,
    };
    let owner = of.segments.last()?.ident.to_string();
    let is_limit =
        matches!(owner.as_str(), "Percentage" | "Date") && (name == "MIN" || name == "MAX");
    (owner.starts_with(char::is_uppercase) && !is_limit).then_some(Pattern::Variant { of, name })
}

fn type_path(ty: &Type) -> Option<&Path> {
    match ty {
        Type::Group(group) => type_path(&group.elem),
        Type::Path(path) if path.qself.is_none() => Some(&path.path),
        _ => None,
    }
}

fn is_constant_name(name: &str) -> bool {
    name.contains(char::is_uppercase) && !name.contains(char::is_lowercase)
}

fn constant(at: impl ToTokens) -> Error {
    let name = spelled(&at);
    let message = format!(
        "a constant alone cannot be told from a mistyped variant; write it as a range, such as \
         `{name}..` or `{name}..={name}`"
    );
    Error::new_spanned(at, message)
}

/// A literal, with its sign.
fn literal(expr: &Expr) -> Option<(&'static str, &Lit)> {
    match expr {
        Expr::Group(group) => literal(&group.expr),
        Expr::Lit(literal) => Some(("", &literal.lit)),
        Expr::Unary(unary) if matches!(unary.op, UnOp::Neg(_)) => match literal(&unary.expr)? {
            ("", number @ (Lit::Int(_) | Lit::Float(_))) => Some(("-", number)),
            _ => None,
        },
        _ => None,
    }
}

fn operand(expr: &Expr) -> syn::Result<Literal> {
    let (sign, literal) = literal(expr).ok_or_else(|| constant(expr))?;
    let digits = match literal {
        Lit::Str(text) => {
            return Ok(Literal {
                value: Operand::Text(text.value().into()),
                whole: None,
                tokens: quote!(#text),
            });
        }
        Lit::Int(integer) => format!("{sign}{}", integer.base10_digits()),
        Lit::Float(float) => format!("{sign}{}", float.base10_digits()),
        _ => return Err(Error::new_spanned(expr, "expected a number, or text in double quotes")),
    };
    let number = digits.parse::<f64>().ok().filter(|number| number.is_finite());
    let number =
        number.ok_or_else(|| Error::new_spanned(expr, "this number is too large for JSON"))?;
    let tokens = match (digits.parse::<i64>(), digits.parse::<u64>()) {
        (Ok(integer), _) => quote!(#integer),
        (_, Ok(integer)) => quote!(#integer),
        _ if matches!(literal, Lit::Int(_)) => {
            return Err(Error::new_spanned(
                expr,
                "this integer needs more than 64 bits, so it would lose digits",
            ));
        }
        // As bits, or Clippy would take the author's `3.14` for a rough π.
        _ => {
            let bits = number.to_bits();
            quote!(::core::primitive::f64::from_bits(#bits))
        }
    };
    let rounded = || (number.fract() == 0.0).then(|| format!("{number:.0}").parse().ok())?;
    let whole = digits.parse().ok().or_else(rounded);
    Ok(Literal { value: Operand::Number(number), whole, tokens })
}
