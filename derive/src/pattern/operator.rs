//! Comparisons such as `> 500`, which are no patterns. The error shows the pattern that was meant.

use proc_macro2::{Spacing, TokenStream, TokenTree};
use syn::parse::ParseStream;
use syn::{Error, Pat, Token};

use crate::tokens::spelled;

pub(crate) struct Operator {
    sign: String,
    /// What it compares with, as it was written.
    operand: String,
    at: TokenStream,
}

impl Operator {
    /// The comparison that comes next, if one does.
    pub(crate) fn peek(input: ParseStream<'_>) -> Option<Self> {
        // `<Enum>::Variant` starts like one.
        if input.peek(Token![<]) && Pat::parse_single(&input.fork()).is_ok() {
            return None;
        }
        let ahead = input.fork();
        let (mut sign, mut at) = (String::new(), TokenStream::new());
        while let Ok(TokenTree::Punct(punct)) = ahead.fork().parse()
            && matches!(punct.as_char(), '<' | '>' | '=' | '!')
        {
            sign.push(punct.as_char());
            at.extend(ahead.parse::<TokenTree>());
            if punct.spacing() == Spacing::Alone {
                break;
            }
        }
        if !["<", "<=", ">", ">=", "==", "!="].contains(&sign.as_str()) {
            return None;
        }
        let mut operand = TokenStream::new();
        let ends = |at: ParseStream<'_>| {
            at.is_empty() || at.peek(Token![,]) || at.peek(Token![=>]) || at.peek(Token![|]) || at.peek(Token![&])
        };
        while !ends(&ahead) {
            operand.extend(ahead.parse::<TokenTree>());
        }
        Some(Self { sign, operand: spelled(operand), at })
    }

    /// At the start of a pattern.
    pub(crate) fn in_pattern(&self) -> Error {
        let (operand, bound) = (&self.operand, self.bound());
        let advice = match self.sign.as_str() {
            ">" => format!(
                "write `{bound}..` for {operand} or more, or put `..={bound}` first and leave the rest to `_`"
            ),
            "!=" => format!("give `{operand}` an arm of its own, and leave the rest to `_`"),
            _ => format!("write `{}`", self.pattern()),
        };
        self.error(&advice)
    }

    /// After `range =`.
    pub(crate) fn in_range(&self) -> Error {
        let bound = self.bound();
        self.error(&format!("write `{bound}..` for at least {0}, or `..={bound}` for at most {0}", self.operand))
    }

    /// After the name in a condition.
    pub(crate) fn after(&self, name: &str) -> Error {
        let (operand, bound) = (&self.operand, self.bound());
        let advice = match self.sign.as_str() {
            ">" => format!(
                "write `{name} = {bound}..` for {operand} or more, and add `not({name} = {bound})` to \
                 leave out {operand} itself"
            ),
            "!=" => format!("write `not({name} = {operand})`"),
            _ => format!("write `{name} = {}`", self.pattern()),
        };
        self.error(&advice)
    }

    fn error(&self, advice: &str) -> Error {
        let message = format!("an answer is tested with a value or a range, not with `{}`; {advice}", self.sign);
        Error::new_spanned(&self.at, message)
    }

    fn pattern(&self) -> String {
        match self.sign.as_str() {
            "<" => format!("..{}", self.bound()),
            "<=" => format!("..={}", self.bound()),
            ">=" => format!("{}..", self.bound()),
            _ => self.operand.clone(),
        }
    }

    /// `500.0` suits a field of any number type.
    fn bound(&self) -> String {
        let digits = self.operand.trim_start_matches('-');
        let is_integer = !digits.is_empty() && digits.chars().all(|c| c.is_ascii_digit() || c == '_');
        if is_integer { format!("{}.0", self.operand) } else { self.operand.clone() }
    }
}
