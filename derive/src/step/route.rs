//! `#[route(pattern => target, …)]`.

use cuddler_rules::AnswerType;
use quote::quote;
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::{Attribute, Error, Ident, Token};

use super::fit;
use crate::context::Context;
use crate::pattern::operator::Operator;
use crate::pattern::{self, Alternative, Pattern};
use crate::written_type::WrittenType;

/// With no arms, the field goes on to the next.
#[derive(Default)]
pub(super) struct Route {
    pub(super) arms: Vec<Arm>,
    /// The type that the patterns are for; `None` if there is only `_`.
    pub(super) answer: Option<AnswerType>,
    /// It could not be read, so nothing is known about where the field leads.
    pub(super) is_faulty: bool,
}

pub(super) struct Arm {
    pub(super) alternatives: Vec<Alternative>,
    pub(super) target: Ident,
}

impl Parse for Arm {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        // `amount > 500 =>` names the field, which a pattern never does.
        let ahead = input.fork();
        if ahead.parse::<Ident>().is_ok()
            && let Some(operator) = Operator::peek(&ahead)
        {
            return Err(operator.in_pattern());
        }
        let alternatives = pattern::parse(input)?;
        if input.peek(Token![if]) {
            return Err(input
                .error("a route cannot have an `if` guard; use a range, or a follow-up question"));
        }
        if input.peek(Token![||]) {
            let message = "patterns are joined with one `|`, as in `Kind::A | Kind::B`";
            return Err(Error::new_spanned(input.parse::<Token![||]>()?, message));
        }
        if !input.peek(Token![=>]) {
            return Err(input.error(
                "an arm is written `pattern => field`; to test other answers, use `only_if(…)`",
            ));
        }
        input.parse::<Token![=>]>()?;
        if input.peek(Ident) && input.peek2(Token![.]) {
            let group: Ident = input.parse()?;
            let message =
                format!("a route enters a flattened step at its start; write `=> {group}`");
            return Err(Error::new_spanned(group, message));
        }
        let target =
            input.parse::<Ident>().ok().filter(|_| input.is_empty() || input.peek(Token![,]));
        let target = target
            .ok_or_else(|| input.error("expected a field's name or `complete`, then a comma"))?;
        Ok(Self { alternatives, target })
    }
}

impl Arm {
    /// The field that it leads to, or `None` to complete. `r#complete` is a field.
    pub(super) fn field(&self) -> Option<String> {
        (self.target != "complete").then(|| self.target.unraw().to_string())
    }
}

impl Route {
    /// `written` is `None` for a group, which has no answer of its own.
    pub(super) fn read(
        context: &mut Context,
        attributes: &[Attribute],
        name: &Ident,
        written: Option<&WrittenType>,
        constant: &Ident,
    ) -> Self {
        let mut attributes =
            attributes.iter().filter(|attribute| attribute.path().is_ident("route"));
        let Some(attribute) = attributes.next() else { return Self::default() };
        let route = match attributes.next() {
            Some(second) => Err(Error::new_spanned(
                second,
                "a field has one `#[route]`; put all its arms there",
            )),
            None => Self::parse(attribute, name, written),
        };
        let route = match route {
            // A `Vec<String>` is the real fault, and the failure of its constant silences this check.
            Err(error) if written.is_some_and(|it| it.is_list && it.named_type().is_some()) => {
                let (message, at) = (error.to_string(), Ident::new("route", error.span()));
                let check = context.call(quote!(require), quote!(false, #message), at);
                context.check(quote!(let _ = &#constant; #check));
                None
            }
            route => context.ok(route),
        };
        route.unwrap_or(Self { is_faulty: true, ..Self::default() })
    }

    fn parse(
        attribute: &Attribute,
        name: &Ident,
        written: Option<&WrittenType>,
    ) -> syn::Result<Self> {
        let arms = attribute.parse_args_with(Punctuated::<Arm, Token![,]>::parse_terminated)?;
        let mut route = Self { arms: arms.into_iter().collect(), ..Self::default() };
        let Some(last) = route.arms.last() else {
            return Err(Error::new_spanned(
                attribute,
                "this route has no arms; write `pattern => field`",
            ));
        };
        let ends_in_wildcard =
            matches!(last.alternatives[..], [Alternative { pattern: Pattern::Wildcard, .. }]);
        let mut tested: Vec<&Alternative> =
            route.alternatives().map(|(alternative, _)| alternative).collect();
        tested.truncate(tested.len() - usize::from(ends_in_wildcard));
        if let Some(early) = tested.iter().find(|each| matches!(each.pattern, Pattern::Wildcard)) {
            return Err(Error::new_spanned(
                &early.at,
                "`_` matches every answer, so it must be the last arm, alone",
            ));
        }
        let Some(first) = tested.first() else { return Ok(route) };
        let Some(written) = written else {
            let message = format!(
                "`{name}` is several questions, so its route can only be `_ => …`; to branch, put \
                 `only_if({name}.field = …)` on a later field"
            );
            return Err(Error::new_spanned(&first.at, message));
        };

        let answer = fit::check(first, &tested, name, written)?;
        if answer != AnswerType::SelectOne && !ends_in_wildcard {
            let message = format!(
                "the route of `{name}` must end in `_ => …`, for the answers that no other arm matches"
            );
            return Err(Error::new_spanned(&last.target, message));
        }
        route.answer = Some(answer);
        Ok(route)
    }

    pub(super) fn alternatives(&self) -> impl Iterator<Item = (&Alternative, &Arm)> {
        self.arms.iter().flat_map(|arm| arm.alternatives.iter().map(move |each| (each, arm)))
    }

    pub(super) fn wildcard(&self) -> Option<&Alternative> {
        self.alternatives()
            .map(|(each, _)| each)
            .find(|each| matches!(each.pattern, Pattern::Wildcard))
    }
}
