use cuddler_rules::naming;
use proc_macro2::TokenStream;
use quote::quote;
use syn::DeriveInput;

use crate::container::{self, Header};
use crate::context::Context;
use crate::only_if::OnlyIf;
use crate::settings::Settings;
use crate::tokens::spelled;

pub(crate) fn expand(context: &mut Context, input: &DeriveInput) -> TokenStream {
    let settings = Settings::read_outer(context, &input.attrs);
    let Header { id, calls } = Header::read(context, input, settings, "workflow");
    let steps = container::children(context, input, "workflow", "step");
    let infos = container::declare(context, &steps, quote!(StepDefinition), quote!(StepInfo));

    let names: Vec<String> = steps.iter().map(|step| spelled(&step.ty)).collect();
    let mut gated = Vec::new();
    for (index, step) in steps.iter().enumerate() {
        let mut settings = Settings::read(context, &step.attrs);
        let mut gates = TokenStream::new();
        for (_, tokens) in settings.lists(context, "only_if") {
            let only_if = context.ok(syn::parse2::<OnlyIf>(tokens));
            gates.extend(only_if.map(|only_if| only_if.expand(context, &names, index, &infos)));
        }
        settings.finish(context, "a step in a workflow");
        gated.extend((!gates.is_empty()).then(|| quote!((#index, |__step| __step #gates))));
    }

    let sdk = &context.sdk;
    let is_stub = context.error_count() > 0;
    let build = if is_stub {
        quote!(::core::unreachable!())
    } else {
        quote!(#sdk::__private::proved(
            #sdk::Workflow::builder(#sdk::__private::id(#id))
                #calls
                .steps(#sdk::__private::steps(#infos, &[#(#gated),*]))
                .build()
        ))
    };
    let (name, fingerprint) = (&input.ident, naming::fingerprint(&[&id]));
    let (type_name, uses) = (name.to_string(), container::mark_used(input));
    quote! {
        #uses
        #[automatically_derived]
        impl #sdk::WorkflowDefinition for #name {
            const __INFO: #sdk::__private::WorkflowInfo = #sdk::__private::WorkflowInfo {
                name: ::core::concat!(::core::module_path!(), "::", #type_name),
                id: #id,
                fingerprint: #fingerprint,
                steps: #infos,
                build: <Self as #sdk::WorkflowDefinition>::workflow,
            };
            fn workflow() -> #sdk::Workflow { #build }
        }
    }
}
