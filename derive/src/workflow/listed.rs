//! One field of a workflow: one use of a step.

use cuddler_rules::flow::logic::Logic;
use cuddler_rules::{naming, syntax};
use proc_macro2::TokenStream;
use quote::quote;
use syn::ext::IdentExt;
use syn::{Ident, Member, Type};

use crate::condition::{self, Test};
use crate::context::Context;
use crate::settings::{Literal, Settings};
use crate::text;
use crate::tokens::spelled;
use crate::written_type::argument_of;

pub(super) struct Listed<'a> {
    pub(super) member: Member,
    /// The field's name, or its number.
    pub(super) name: String,
    pub(super) ty: &'a Type,
    /// The step's type as it is written, without `Option`.
    pub(super) type_name: String,
    /// Its `Field<T>`: the one place where the type must be a step, so that is said once.
    pub(super) constant: Ident,
    pub(super) id: Option<Literal>,
    pub(super) title: Option<TokenStream>,
    pub(super) only_if: Vec<Logic<Test>>,
    pub(super) stop_if: Vec<Logic<Test>>,
    pub(super) is_understood: bool,
    /// It has a `stop_if`, or a faulty setting that may have meant one.
    pub(super) may_stop: bool,
    may_be_skipped: bool,
}

impl<'a> Listed<'a> {
    pub(super) fn read(context: &mut Context, field: &'a syn::Field, index: usize) -> Self {
        let ty = &field.ty;
        let (member, name) = match &field.ident {
            Some(name) => (Member::from(name.clone()), name.unraw().to_string()),
            None => (Member::from(index), index.to_string()),
        };
        let mut settings = Settings::read(context, &field.attrs);
        let (has_only_if, has_stop_if) = (settings.has("only_if"), settings.has("stop_if"));
        let only_if = condition::read(context, &mut settings, "only_if");
        let stop_if = condition::read(context, &mut settings, "stop_if");
        let id = settings.literal(context, "id", syntax::id_fault);
        if let Some(id) = &id {
            id.check_file_name(context, ".process.json");
        }
        let title = text::setting(context, &mut settings, "title", None);
        let is_understood = settings.finish(context, "a step in a workflow");

        let sdk = context.sdk.clone();
        let constant =
            context.constant(quote!(#sdk::__private::Field<#ty>), quote!(#sdk::__private::listed::<#ty>(#name)));
        Self {
            member,
            name,
            ty,
            type_name: spelled(argument_of("Option", ty).unwrap_or(ty)),
            constant,
            id,
            title,
            only_if,
            stop_if,
            is_understood,
            may_stop: has_stop_if || !is_understood,
            may_be_skipped: has_only_if || !is_understood,
        }
    }

    /// Its `StepInfo`.
    pub(super) fn info(&self) -> TokenStream {
        let constant = &self.constant;
        let Some(Literal { text: id, .. }) = &self.id else { return quote!(#constant.info.listed_step()) };
        let fingerprint = naming::fingerprint(&[id]);
        quote!(#constant.info.listed_step().with_id(#id, #fingerprint))
    }

    pub(super) fn used_twice(&self) -> String {
        let id = Some(naming::kebab_case(&self.name)).filter(|id| syntax::is_id(id));
        format!(
            "`{}` is used twice, and two steps cannot share its id; give this use its own with `#[cuddler(id = \"{}\")]`",
            self.type_name,
            id.as_deref().unwrap_or("…"),
        )
    }

    /// For a step that no earlier one can stop. A skipped step need not be an `Option`, as release
    /// 0.1.0 had none.
    pub(super) fn check_option(&self, context: &mut Context) {
        if !self.may_be_skipped && argument_of("Option", self.ty).is_some() {
            let message = format!(
                "every run has the step `{}`, so its type must not be an `Option`; remove that, or add \
                 `#[cuddler(only_if(…))]`",
                self.type_name
            );
            context.error(self.ty, message);
        }
    }
}
