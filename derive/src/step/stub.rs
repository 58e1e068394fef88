//! Stands in for a generic step, so that a workflow that lists it adds no error.

use cuddler_rules::naming;
use proc_macro2::TokenStream;
use quote::quote;
use syn::DeriveInput;

use crate::context::Context;
use crate::settings::Settings;

pub(crate) fn stub(context: &mut Context, input: &DeriveInput) -> TokenStream {
    Settings::read_outer(context, &input.attrs);
    let (sdk, name, id) = (&context.sdk, &input.ident, input.ident.to_string());
    let fingerprint = naming::fingerprint(&[&id]);
    let (parameters, arguments, bounds) = input.generics.split_for_impl();
    let never = quote!({ ::core::unreachable!() });
    quote! {
        impl #parameters #sdk::StepDefinition for #name #arguments #bounds {
            const __IDENTITY: ::core::primitive::u128 = #fingerprint;
            const __INFO: #sdk::__private::StepInfo = #sdk::__private::StepInfo {
                name: #id,
                identity: #fingerprint,
                id: #id,
                fingerprint: #fingerprint,
                has_script: false,
                fields: &[],
                needs: &[],
                is_stub: true,
                draft: |_, _| #never,
            };
            fn step() -> #sdk::Step #never
            fn __cache() -> &'static #sdk::__private::StepCache #never
            fn __read(_: &#sdk::__private::Reader<'_>) -> ::core::result::Result<Self, #sdk::Error> #never
            fn __write(&self, _: &mut #sdk::__private::Writer) {}
        }
    }
}
