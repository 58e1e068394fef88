//! Reads Rust patterns, and refuses those that cannot be analysed.

use cuddler_rules::Comparison;
use cuddler_rules::flow::view::Operand;
use proc_macro2::{Delimiter, TokenTree};
use quote::{ToTokens, quote};
use syn::parse::{ParseStream, Parser};
use syn::{Error, Expr, ExprPath, Lit, Pat, Path, RangeLimits, Token, Type, UnOp};

use super::{Alternative, Literal, Pattern};

pub(crate) fn parse(input: ParseStream<'_>) -> syn::Result<Vec<Alternative>> {
    input.parse::<Option<Token![|]>>()?;
    let mut all = alternatives(&single(input)?)?;
    while input.parse::<Option<Token![|]>>()?.is_some() {
        all.extend(alternatives(&single(input)?)?);
    }
    Ok(all)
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
        _ => Pat::parse_single(input),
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
        Pat::Range(range) => {
            let is_closed = matches!(range.limits, RangeLimits::Closed(_));
            let upper = if is_closed { Comparison::AtMost } else { Comparison::LessThan };
            let bounds = [(Comparison::AtLeast, &range.start), (upper, &range.end)].into_iter();
            let bounds = bounds
                .filter_map(|(test, bound)| Some(operand(bound.as_ref()?).map(|o| (test, o))));
            Pattern::Literals(bounds.collect::<syn::Result<_>>()?)
        }
        Pat::Path(path) => variant(path).ok_or_else(|| constant(pattern))?,
        Pat::Ident(bare) => {
            return refuse(&format!(
                "a bare name like `{0}` would match every answer; write a variant in full, as \
                 `Enum::{0}`, or write a literal or `_`",
                bare.ident
            ));
        }
        Pat::TupleStruct(call) if call.path.is_ident("Some") => {
            return refuse("a route sees only answers that were given; leave out `Some(…)`");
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

fn constant(at: impl ToTokens) -> Error {
    Error::new_spanned(at, "a constant cannot be checked here; write its value as a literal")
}

fn operand(expr: &Expr) -> syn::Result<Literal> {
    let (sign, literal) = match expr {
        Expr::Group(group) => return operand(&group.expr),
        Expr::Lit(literal) => ("", &literal.lit),
        Expr::Unary(unary) => match (&unary.op, &*unary.expr) {
            (UnOp::Neg(_), Expr::Lit(literal)) => ("-", &literal.lit),
            _ => return Err(constant(expr)),
        },
        _ => return Err(constant(expr)),
    };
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
