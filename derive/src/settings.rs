//! `#[cuddler(…)]`: each derive takes the settings that it knows, and the rest are errors.

use cuddler_rules::{naming, path, suggest, syntax};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::{Attribute, Expr, Ident, Token};

use crate::context::Context;
use crate::literal::constant_text;
use crate::pattern::operator::Operator;

pub(crate) struct Settings {
    left: Vec<Setting>,
    known: Vec<&'static str>,
    /// Something could not be understood. It may be what seems to be missing, so say nothing of that.
    is_faulty: bool,
}

pub(crate) struct Setting {
    pub(crate) key: Ident,
    value: Value,
}

enum Value {
    Assigned(Box<Expr>),
    List(TokenStream),
    Absent,
}

/// The text of a literal, and the tokens to blame for it.
pub(crate) struct Literal {
    pub(crate) text: String,
    pub(crate) at: TokenStream,
}

impl Literal {
    pub(crate) fn check_file_name(&self, context: &mut Context, suffix: &str) {
        if let Some(fault) = path::windows_fault(&format!("{}{suffix}", self.text)) {
            context.error(&self.at, format!("{fault}; choose another id with `#[cuddler(id = \"…\")]`"));
        }
    }
}

impl Parse for Setting {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let key = Ident::parse_any(input)
            .map_err(|e| syn::Error::new(e.span(), "expected `key = value`"))?;
        let value = if input.parse::<Option<Token![=]>>()?.is_some() {
            match Operator::peek(input) {
                Some(operator) if key == "range" => return Err(operator.in_range()),
                _ => Value::Assigned(input.parse()?),
            }
        } else if input.peek(syn::token::Paren) {
            let content;
            syn::parenthesized!(content in input);
            Value::List(content.parse()?)
        } else {
            Value::Absent
        };
        Ok(Self { key, value })
    }
}

impl Setting {
    pub(crate) fn assigned(self, context: &mut Context) -> Option<Expr> {
        let Value::Assigned(value) = self.value else {
            let value = if self.key == "optional" { "\"Is there one?\"" } else { "…" };
            context.error(&self.key, format!("`{0}` needs a value: write `{0} = {value}`", self.key));
            return None;
        };
        Some(*value)
    }
}

impl Settings {
    pub(crate) fn read(context: &mut Context, attributes: &[Attribute]) -> Self {
        let mut all = Self { left: Vec::new(), known: Vec::new(), is_faulty: false };
        for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident("cuddler"))
        {
            let list = context.ok(attribute.meta.require_list());
            let part =
                list.map(|list| Self::parse(context, context.without_self(list.tokens.clone())));
            all.is_faulty |= part.as_ref().is_none_or(|part| part.is_faulty);
            all.left.extend(part.into_iter().flat_map(|part| part.left));
        }
        all
    }

    /// Like [`read`](Self::read), on the type itself, where `crate = path` may stand.
    pub(crate) fn read_outer(context: &mut Context, attributes: &[Attribute]) -> Self {
        let mut settings = Self::read(context, attributes);
        if let Some(path) = settings.value(context, "crate") {
            let quoted = constant_text(&path).and_then(|text| text.parse().ok());
            context.sdk = quoted.unwrap_or_else(|| path.to_token_stream());
        }
        settings.known.clear();
        settings
    }

    pub(crate) fn parse(context: &mut Context, tokens: TokenStream) -> Self {
        let parsed =
            syn::parse::Parser::parse2(Punctuated::<Setting, Token![,]>::parse_terminated, tokens);
        let parsed = context.ok(parsed);
        Self {
            is_faulty: parsed.is_none(),
            left: parsed.into_iter().flatten().collect(),
            known: Vec::new(),
        }
    }

    pub(crate) fn has(&self, key: &str) -> bool {
        self.left.iter().any(|setting| setting.key == key)
    }

    /// Every use of any of the keys, in written order.
    pub(crate) fn all(&mut self, keys: &[&'static str]) -> Vec<Setting> {
        self.known.extend(keys);
        self.left.extract_if(.., |setting| keys.iter().any(|key| setting.key == key)).collect()
    }

    /// `key = value`, at most once.
    pub(crate) fn value(&mut self, context: &mut Context, key: &'static str) -> Option<Expr> {
        let mut uses = self.all(&[key]).into_iter();
        let first = uses.next()?.assigned(context);
        self.is_faulty |= first.is_none();
        uses.for_each(|again| {
            context.error(&again.key, format!("`{key}` is set twice; remove one"))
        });
        first
    }

    /// `key` alone.
    pub(crate) fn flag(&mut self, context: &mut Context, key: &'static str) -> Option<Ident> {
        let setting = self.all(&[key]).into_iter().next()?;
        if !matches!(setting.value, Value::Absent) {
            context.error(&setting.key, format!("`{key}` takes no value: write `{key}` alone"));
        }
        Some(setting.key)
    }

    /// `key(…)`, any number of times.
    pub(crate) fn lists(
        &mut self,
        context: &mut Context,
        key: &'static str,
    ) -> Vec<(Ident, TokenStream)> {
        let content = |setting: Setting| match setting.value {
            Value::List(tokens) => Some((setting.key, tokens)),
            _ => {
                context.error(&setting.key, format!("`{key}` takes parentheses: write `{key}(…)`"));
                None
            }
        };
        self.all(&[key]).into_iter().filter_map(content).collect()
    }

    /// `key = "literal"`, which `fault` must accept.
    pub(crate) fn literal(
        &mut self,
        context: &mut Context,
        key: &'static str,
        fault: impl FnOnce(&str) -> Option<String>,
    ) -> Option<Literal> {
        let value = self.value(context, key)?;
        let Some(text) = constant_text(&value) else {
            context.error(value, format!("`{key}` must be a string literal"));
            self.is_faulty = true;
            return None;
        };
        fault(&text).into_iter().for_each(|fault| context.error(&value, fault));
        Some(Literal { text, at: value.into_token_stream() })
    }

    /// The `id` setting, or else the Rust name in kebab-case.
    pub(crate) fn id(&mut self, context: &mut Context, name: &Ident) -> Literal {
        self.literal(context, "id", syntax::id_fault).unwrap_or_else(|| {
            let text = naming::kebab_case(&name.unraw().to_string());
            if !syntax::is_id(&text) && !self.is_faulty {
                let message =
                    format!("`{name}` gives no valid id; set one with `#[cuddler(id = \"…\")]`");
                context.error(name, message);
            }
            Literal { text, at: quote!(#name) }
        })
    }

    /// Like [`id`](Self::id), for an id that names a file or a folder.
    pub(crate) fn file_id(&mut self, context: &mut Context, name: &Ident, suffix: &str) -> String {
        let id = self.id(context, name);
        id.check_file_name(context, suffix);
        id.text
    }

    /// Reports the settings that nothing took. Returns whether all were understood.
    pub(crate) fn finish(self, context: &mut Context, place: &str) -> bool {
        for Setting { key, .. } in &self.left {
            let advice = match key.to_string().as_str() {
                "only_if" | "stop_if" => "put it on the step's field in the workflow".into(),
                "owner" | "due" => "put it on the step's struct".into(),
                _ if self.known.is_empty() => "remove it".into(),
                key => suggest::advice(key, self.known.iter().copied()),
            };
            context.error(key, format!("{place} has no setting `{key}`; {advice}"));
        }
        self.left.is_empty() && !self.is_faulty
    }
}
