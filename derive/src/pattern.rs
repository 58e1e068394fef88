//! The patterns of `#[route]` and `only_if`.

use cuddler_rules::Comparison;
use cuddler_rules::routing::{Test, Value};
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use syn::ext::IdentExt;
use syn::parse::{ParseStream, Parser};
use syn::spanned::Spanned;
use syn::{Error, Expr, ExprPath, Ident, Lit, Pat, Path, RangeLimits, Token, Type, UnOp};

/// One `|` alternative.
pub(crate) struct Alternative {
    pub(crate) pattern: Pattern,
    pub(crate) at: TokenStream,
}

pub(crate) enum Pattern {
    Wildcard,
    Bool(bool),
    Variant {
        of: Path,
        name: Ident,
    },
    /// A literal or a range.
    Literals(Vec<(Comparison, Operand)>),
}

pub(crate) struct Operand {
    pub(crate) value: Value<'static>,
    /// Its exact value, if that is a whole number.
    pub(crate) whole: Option<i128>,
    /// The literal for the builder. An integer stays one, so that no digit is lost.
    tokens: TokenStream,
}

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

fn operand(expr: &Expr) -> syn::Result<Operand> {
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
            return Ok(Operand {
                value: Value::Text(text.value().into()),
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
    Ok(Operand { value: Value::Number(number), whole, tokens })
}

impl Pattern {
    /// For the analysis. A variant stands in for its value under its own name.
    pub(crate) fn tests(&self, select: Comparison) -> Vec<Test<'static>> {
        let option = |name: String| vec![(select, Value::Text(name.into()))];
        match self {
            Self::Wildcard => Vec::new(),
            Self::Bool(truth) => option(truth.to_string()),
            Self::Variant { name, .. } => option(name.unraw().to_string()),
            Self::Literals(tests) => {
                tests.iter().map(|(test, operand)| (*test, operand.value.clone())).collect()
            }
        }
    }

    /// For the builder. `field` is the answer's `FieldInfo`, which knows each variant's value.
    pub(crate) fn condition(&self, sdk: &TokenStream, field: &TokenStream) -> TokenStream {
        match self {
            Self::Wildcard => TokenStream::new(),
            Self::Bool(truth) => quote!(#truth),
            Self::Variant { name, .. } => {
                let name = name.unraw().to_string();
                quote!(#field.value_of(#name))
            }
            Self::Literals(tests) => {
                let mut calls = tests.iter().map(|(comparison, Operand { tokens, .. })| {
                    let comparison = format_ident!("{}", format!("{comparison:?}"));
                    quote!((#sdk::Comparison::#comparison, #tokens))
                });
                let first = calls.next();
                quote!(#sdk::Condition::new #first #(.and #calls)*)
            }
        }
    }

    /// The Rust name of the option that it stands for.
    pub(crate) fn option(&self) -> Option<String> {
        match self {
            Self::Bool(truth) => Some(truth.to_string()),
            Self::Variant { name, .. } => Some(name.unraw().to_string()),
            Self::Wildcard | Self::Literals(_) => None,
        }
    }

    /// The enum or `bool` that it belongs to.
    pub(crate) fn select_type(&self) -> Option<TokenStream> {
        match self {
            Self::Bool(_) => Some(quote!(::core::primitive::bool)),
            Self::Variant { of, .. } => Some(quote!(#of)),
            Self::Wildcard | Self::Literals(_) => None,
        }
    }
}

/// Type aliases, and the patterns for a real `match`. With one alias for each enum, a mistyped name
/// is one error. Braces make a pattern name a variant, never an associated constant.
pub(crate) fn for_match<'a>(
    patterns: impl IntoIterator<Item = &'a Pattern>,
) -> (TokenStream, Vec<TokenStream>) {
    let (mut aliases, mut enums) = (TokenStream::new(), Vec::new());
    let convert = |pattern: &Pattern| match pattern {
        Pattern::Bool(truth) => quote!(#truth),
        Pattern::Variant { of, name } => {
            let path = spelled(of);
            let index = enums.iter().position(|known| *known == path).unwrap_or(enums.len());
            let alias = format_ident!("__CuddlerEnum{index}", span = of.span());
            if index == enums.len() {
                enums.push(path);
                aliases.extend(quote!(type #alias = #of;));
            }
            quote!(#alias::#name {})
        }
        Pattern::Wildcard | Pattern::Literals(_) => quote!(_),
    };
    let patterns = patterns.into_iter().map(convert).collect();
    (aliases, patterns)
}

/// Tokens as an author would write them, for a message.
pub(crate) fn spelled(tokens: impl ToTokens) -> String {
    let spell = |token| match token {
        TokenTree::Group(group) => {
            let inside = spelled(group.stream());
            match group.delimiter() {
                Delimiter::Parenthesis => format!("({inside})"),
                Delimiter::Bracket => format!("[{inside}]"),
                Delimiter::Brace => format!("{{{inside}}}"),
                Delimiter::None => inside,
            }
        }
        other => other.to_string(),
    };
    tokens.into_token_stream().into_iter().map(spell).collect()
}
