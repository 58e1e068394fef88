//! Reads `name = pattern`, `any(…)`, `all(…)` and `not(…)`.

use cuddler_rules::flow::logic::Logic;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::parse::{ParseStream, Parser};
use syn::{Error, Ident, Path, Token, token};

use super::{Name, Test};
use crate::pattern;
use crate::pattern::operator::Operator;
use crate::tokens::spelled;

/// What stands in the parentheses after `key`. All of it must hold.
pub(crate) fn parse(key: &Ident, tokens: TokenStream) -> syn::Result<Logic<Test>> {
    Ok(Logic::all((|input: ParseStream<'_>| list(key, input)).parse2(tokens)?))
}

fn list(key: &Ident, input: ParseStream<'_>) -> syn::Result<Vec<Logic<Test>>> {
    if input.is_empty() {
        return Err(Error::new_spanned(key, format!("`{key}` is empty; write `{key}(name = pattern)`")));
    }
    let mut parts = Vec::new();
    while !input.is_empty() {
        parts.push(one(input)?);
        refuse_operators(input)?;
        if !input.is_empty() && input.parse::<Token![,]>().is_err() {
            return Err(input.error("expected a comma, and then the next `name = pattern`"));
        }
    }
    Ok(parts)
}

fn refuse_operators(input: ParseStream<'_>) -> syn::Result<()> {
    if let Some(or) = input.parse::<Option<Token![||]>>()? {
        let message = "conditions are not joined with `||`; write `any(a = …, b = …)`, or `a = X | Y` for one answer";
        return Err(Error::new_spanned(or, message));
    }
    if let Some(and) = input.parse::<Option<Token![&&]>>()? {
        let message = "conditions are not joined with `&&`; put a comma between them, or write `all(a = …, b = …)`";
        return Err(Error::new_spanned(and, message));
    }
    Ok(())
}

fn one(input: ParseStream<'_>) -> syn::Result<Logic<Test>> {
    if let Some(not) = input.parse::<Option<Token![!]>>()? {
        return Err(Error::new_spanned(not, "a condition is not negated with `!`; write `not(name = pattern)`"));
    }
    if !(input.peek(Ident) && input.peek2(token::Paren)) {
        return Ok(Logic::test(test(input)?));
    }
    let (key, content): (Ident, _) = (input.parse()?, {
        let content;
        syn::parenthesized!(content in input);
        content
    });
    if !["any", "all", "not"].iter().any(|known| key == known) {
        let message = format!("`{key}(…)` is no condition; use `any(…)`, `all(…)`, `not(…)` or `name = pattern`");
        return Err(Error::new_spanned(key, message));
    }
    let parts = list(&key, &content)?;
    if key == "any" {
        Ok(Logic::any(parts))
    } else if key == "all" {
        Ok(Logic::all(parts))
    } else if parts.len() == 1 {
        Ok(Logic::all(parts).negated())
    } else {
        Err(Error::new_spanned(key, "`not` takes one condition; write `not(any(…))` or `not(all(…))`"))
    }
}

fn test(input: ParseStream<'_>) -> syn::Result<Test> {
    let name = name(input)?;
    let written = spelled(&name.at);
    if let Some(operator) = Operator::peek(input) {
        return Err(operator.after(&written));
    }
    refuse_operators(input)?;
    if input.peek(Token![=>]) || input.parse::<Token![=]>().is_err() {
        let message = format!("a condition says which answer counts; write it like `{written} = true`");
        return Err(Error::new_spanned(&name.at, message));
    }
    if let Some(operator) = Operator::peek(input) {
        return Err(operator.after(&written));
    }
    Ok(Test { name, any_of: pattern::parse(input)? })
}

fn name(input: ParseStream<'_>) -> syn::Result<Name> {
    let start = input.span();
    let usage = || Error::new(start, "expected `name = pattern`, where the name is an earlier field");
    let path = Path::parse_mod_style(input).map_err(|_| usage())?;
    let mut at = path.to_token_stream();
    let mut segments: Vec<_> = path.segments.into_iter().collect();
    let mut fields = vec![segments.pop().ok_or_else(usage)?.ident];
    while let Some(dot) = input.parse::<Option<Token![.]>>()? {
        let field: Ident = input.parse()?;
        if input.peek(token::Paren) {
            let message = format!("a condition cannot call `{field}`; write `{} = pattern`", spelled(&at));
            return Err(Error::new_spanned(field, message));
        }
        at.extend(quote!(#dot #field));
        fields.push(field);
    }
    if input.peek(token::Bracket) {
        return Err(input.error("no name leads into a `repeat`; ask a question after it, and test that"));
    }
    let leading_colon = path.leading_colon;
    let step = (!segments.is_empty()).then(|| Path { leading_colon, segments: segments.into_iter().collect() });
    Ok(Name { step, fields, at })
}
