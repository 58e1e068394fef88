//! One field of a step: one question, or the questions of another step.

use cuddler_rules::flow::logic::Logic;
use cuddler_rules::{naming, syntax};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::{Expr, Ident, Type};

use super::group::Group;
use super::prompts;
use super::route::Route;
use crate::condition::{self, Test};
use crate::context::Context;
use crate::docs::Docs;
use crate::pattern::{self, Alternative, Subject};
use crate::settings::{Literal, Settings};
use crate::text;
use crate::written_type::WrittenType;

pub(super) struct Field<'a> {
    pub(super) name: &'a Ident,
    pub(super) ty: &'a Type,
    pub(super) written: WrittenType,
    pub(super) id: Literal,
    pub(super) output_key: Literal,
    /// `None` for one question.
    pub(super) group: Option<Group>,
    pub(super) route: Route,
    pub(super) range: Option<Alternative>,
    pub(super) only_if: Vec<Logic<Test>>,
    /// The `optional` question that is asked first.
    pub(super) first: Option<Names>,
    /// It has `only_if` or `optional`, though perhaps a faulty one.
    pub(super) is_guarded: bool,
    /// It has a range or a unit.
    pub(super) is_measured: bool,
    /// If not, a setting may have meant anything, so what depends on its settings stays silent.
    pub(super) is_understood: bool,
    /// Its `Field<T>`: the one place where the type must be an answer, so that is said once.
    pub(super) constant: Ident,
    pub(super) title: Option<TokenStream>,
    /// Builder calls for its other settings.
    pub(super) calls: TokenStream,
}

#[derive(Clone)]
pub(super) struct Names {
    pub(super) id: String,
    pub(super) key: String,
}

impl<'a> Field<'a> {
    pub(super) fn read(context: &mut Context, field: &'a syn::Field) -> Option<Self> {
        let (name, ty) = (field.ident.as_ref()?, &field.ty);
        let mut settings = Settings::read(context, &field.attrs);
        let docs = Docs::read(context, &field.attrs, &settings, &["title"]);
        let written = WrittenType::of(ty);
        let id = settings.id(context, name);
        let title = text::setting(context, &mut settings, "title", docs.first);
        let is_guarded = settings.has("only_if") || settings.has("optional");
        let only_if = condition::read(context, &mut settings, "only_if");
        let (mut calls, mut first) = (TokenStream::new(), None);
        if let Some(question) = text::setting(context, &mut settings, "optional", None) {
            calls.extend(quote!(.optional(#question)));
            let id = naming::has_id(&id.text);
            first = Some(Names { key: naming::output_key(&id), id });
        }

        let group = Group::read(context, &mut settings, ty, &written);
        let mut output_key = Literal { text: naming::output_key(&id.text), at: id.at.clone() };
        let (mut range, mut unit) = (None, None);
        if group.is_none() {
            if let Some(key) = settings.literal(context, "output_key", syntax::output_key_fault) {
                let text = &key.text;
                calls.extend(quote!(.output_key(#text)));
                output_key = key;
            }
            range = settings.value(context, "range").and_then(|value| context.ok(pattern::range(&value)));
            unit = settings.value(context, "unit");
            calls.extend(prompts::read(context, &mut settings));
        }
        let place = group.as_ref().map_or("a question", Group::noun);
        let is_understood = settings.finish(context, place) && !matches!(group, Some(Group::Faulty));
        if is_understood && group.is_none() && title.is_none() && !docs.is_faulty {
            let or_flatten = if written.answer_type().is_none() { ", or add `#[cuddler(flatten)]` if it is a step" } else { "" };
            let message = format!("`{name}` has no question text; write it as the field's doc comment{or_flatten}");
            context.error(name, message);
        }

        let (sdk, rust_name) = (context.sdk.clone(), name.unraw().to_string());
        let (id_text, key) = (&id.text, &output_key.text);
        let mut value = match &group {
            _ if !is_understood || (group.is_none() && title.is_none()) => quote!(stub::<#ty>(#rust_name)),
            Some(Group::Repeated { max, .. }) => quote!(repeated::<#ty>(#rust_name, #id_text, #key, #max)),
            Some(_) => quote!(flattened::<#ty>(#rust_name, #id_text, #key)),
            None => quote!(asked::<#ty>(#rust_name, #id_text, #key)),
        };
        if let Some(Names { id, key }) = &first {
            value.extend(quote!(.asking_first(#id, #key)));
        }
        let constant = context.constant(quote!(#sdk::__private::Field<#ty>), quote!(#sdk::__private::#value));
        let route = Route::read(context, &field.attrs, name, group.is_none().then_some(&written), &constant);
        let mut field = Self {
            name,
            ty,
            written,
            id,
            output_key,
            group,
            route,
            is_measured: range.is_some() || unit.is_some(),
            range,
            only_if,
            first,
            is_guarded,
            is_understood: is_understood && !docs.is_faulty,
            constant,
            title,
            calls,
        };
        field.measure(context, unit);
        Some(field)
    }

    /// Its `FieldInfo`.
    pub(super) fn info(&self) -> TokenStream {
        let constant = &self.constant;
        quote!(#constant.info)
    }

    pub(super) fn subject(&self) -> Subject<'_> {
        Subject { name: self.name.to_string(), info: self.info(), written: Some(&self.written) }
    }

    /// Checks its range and unit, and adds their calls. A faulty range is forgotten.
    fn measure(&mut self, context: &mut Context, unit: Option<Expr>) {
        let (info, mut checks) = (self.info(), TokenStream::new());
        if let Some(range) = self.range.take() {
            let check = range.confirm(context, &self.subject());
            let Some(check) = context.ok(check) else { return };
            let condition = range.pattern.condition(context, &info);
            checks.extend(quote!(#check;));
            self.calls.extend(quote!(.range(#condition)));
            self.range = Some(range);
        }
        if let Some(unit) = unit {
            let text = text::checked(context, "unit", &unit);
            checks.extend(context.call(quote!(can_have_unit), quote!(&#info), unit.to_token_stream()));
            self.calls.extend(quote!(.unit(#text)));
        }
        if !checks.is_empty() {
            context.check(checks);
        }
    }

    /// Whether a constant in its range or its route hides from the macro what is live.
    pub(super) fn has_constant(&self) -> bool {
        let patterns = self.route.alternatives().map(|(each, _)| each).chain(&self.range);
        patterns.into_iter().any(|each| each.pattern.has_constant())
    }
}
