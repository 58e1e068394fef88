use std::collections::HashMap;

use cuddler_rules::naming;
use proc_macro2::TokenStream;
use quote::quote;
use syn::ext::IdentExt;
use syn::{Data, DeriveInput, Variant};

use crate::context::Context;
use crate::docs::Docs;
use crate::settings::{Literal, Settings};
use crate::text;

pub(crate) fn expand(context: &mut Context, input: &DeriveInput) -> TokenStream {
    let name = &input.ident;
    Settings::read_outer(context, &input.attrs).finish(context, "a `Choice` enum");
    let variants: Vec<&Variant> = match &input.data {
        Data::Enum(data) if data.variants.is_empty() => {
            context.error(name, format!("`{name}` has no options; add a variant"));
            Vec::new()
        }
        Data::Enum(data) => data.variants.iter().collect(),
        _ => {
            context.error(name, "`Choice` needs an enum, with a variant for each option");
            Vec::new()
        }
    };
    let mut first_uses = HashMap::new();
    let options: Vec<_> =
        variants.iter().map(|variant| option(context, variant, &mut first_uses)).collect();

    let sdk = &context.sdk;
    let (index, from_index) = if context.error_count() > 0 {
        (quote!(::core::unreachable!()), quote!(::core::unreachable!()))
    } else {
        let (names, indices): (Vec<_>, Vec<_>) =
            variants.iter().map(|v| &v.ident).zip(0_usize..).unzip();
        (
            quote!(match *self { #(Self::#names {} => #indices,)* }),
            quote!(match __index {
                #(#indices => ::core::option::Option::Some(Self::#names {}),)*
                _ => ::core::option::Option::None,
            }),
        )
    };
    let identity = format!("::{name}");
    let is_stub = context.error_count() > 0;
    quote! {
        #[automatically_derived]
        impl #sdk::Choice for #name {
            const __INFO: #sdk::__private::ChoiceInfo = #sdk::__private::ChoiceInfo {
                identity: ::core::concat!(::core::module_path!(), #identity, ::core::line!()),
                options: &[#(#options),*],
                is_stub: #is_stub,
            };
            fn __index(&self) -> ::core::primitive::usize { #index }
            fn __from_index(__index: ::core::primitive::usize) -> ::core::option::Option<Self> { #from_index }
        }
        #[automatically_derived]
        #[doc(hidden)]
        impl #sdk::__private::Held for #name {
            type Root = Self;
            const TYPE: #sdk::AnswerType = #sdk::AnswerType::SelectOne;
            const CHOICE: #sdk::__private::ChoiceInfo = <Self as #sdk::Choice>::__INFO;
            fn parse(__value: &#sdk::__private::Value) -> ::core::result::Result<Self, #sdk::__private::Unfit> {
                #sdk::__private::parse_choice(__value)
            }
            fn write(&self) -> #sdk::__private::Value { #sdk::__private::write_choice(self) }
        }
    }
}

fn option(
    context: &mut Context,
    variant: &Variant,
    first_uses: &mut HashMap<String, String>,
) -> TokenStream {
    let name = variant.ident.unraw().to_string();
    if !variant.fields.is_empty() {
        let message =
            format!("the option `{name}` cannot hold data; ask for it in a field of the step");
        context.error(&variant.fields, message);
    }
    let mut settings = Settings::read(context, &variant.attrs);
    let docs = Docs::read(context, &variant.attrs, &settings, &["label"]);
    let value = settings.literal(context, "value", |_| None);
    let Literal { text: value, at } = value.unwrap_or_else(|| Literal {
        text: naming::kebab_case(&name),
        at: quote::ToTokens::to_token_stream(&variant.ident),
    });
    if value.is_empty() {
        context.error(
            at,
            "an option's value cannot be empty; set one with `#[cuddler(value = \"…\")]`",
        );
    } else if let Some(first) = first_uses.insert(value.clone(), name.clone()) {
        let message = format!(
            "`{name}` and `{first}` both have the value {value:?}; give one another with `#[cuddler(value = \"…\")]`"
        );
        context.error(at, message);
    }
    let by_name = Some(naming::sentence_case(&name)).filter(|label| !label.is_empty());
    let label = text::setting(
        context,
        &mut settings,
        "label",
        docs.first.or(by_name).or(Some(name.clone())),
    );
    settings.finish(context, "an option");
    let sdk = &context.sdk;
    quote!(#sdk::__private::OptionInfo { name: #name, value: #value, label: #label })
}
