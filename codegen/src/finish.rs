//! Runs typify on lowered definitions, then restores field order and attaches the checks.

use std::panic::{AssertUnwindSafe, catch_unwind};

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Field, Fields, Item, ItemStruct, parse_quote};
use typify::{TypeSpace, TypeSpaceSettings};

use crate::Error;
use crate::lower::{Definition, Definitions};
use crate::names::field_name;
use crate::place::Place;

pub(crate) fn module(file: &str, definitions: &Definitions) -> Result<Vec<Item>, Error> {
    let fail = |cause: String| Place::root(file).error(cause);
    // Lowering removes every input known to panic typify; this is the net for unknown ones.
    let tokens = catch_unwind(AssertUnwindSafe(|| run_typify(definitions)))
        .unwrap_or_else(|_| Err("it panicked".into()))
        .map_err(|cause| fail(format!("typify refused the lowered schema: {cause}")))?;
    let mut items = syn::parse2::<syn::File>(tokens).map_err(|e| fail(e.to_string()))?.items;

    for (name, definition) in definitions {
        if definition.checks.is_empty() && definition.properties.is_none() {
            continue;
        }
        let item = items.iter_mut().find_map(|item| match item {
            Item::Struct(item) if item.ident == name => Some(item),
            _ => None,
        });
        let item = item.ok_or_else(|| fail(format!("typify made no struct `{name}` to check")))?;
        if let Some(keys) = &definition.properties {
            restore_fields(item, keys).map_err(fail)?;
        }
        let impls = checked_serde(item, definition);
        items.extend(impls.items);
    }
    // typify's `Default` impls could make a value that fails a check.
    items.retain(|item| !is_default_impl(item));
    let constants: Vec<Item> = items.iter().filter_map(default_for_constant).collect();
    items.extend(constants);
    Ok(items)
}

/// Lets callers write `Default::default()` for a `const`, not a variant named after its value.
fn default_for_constant(item: &Item) -> Option<Item> {
    let Item::Enum(item) = item else { return None };
    let only = item.variants.first().filter(|v| item.variants.len() == 1 && v.fields.is_empty())?;
    let (name, variant) = (&item.ident, &only.ident);
    Some(parse_quote!(impl Default for #name { fn default() -> Self { Self::#variant } }))
}

fn run_typify(definitions: &Definitions) -> Result<TokenStream, String> {
    let mut settings = TypeSpaceSettings::default();
    settings.with_derive("PartialEq".into());
    let mut schemas = Vec::new();
    for (name, definition) in definitions {
        if let Some(rust_type) = &definition.replacement {
            settings.with_replacement(name, rust_type, std::iter::empty());
        }
        let schema: schemars08::schema::Schema =
            serde_json::from_value(definition.schema.clone()).map_err(|e| e.to_string())?;
        schemas.push((name, schema));
    }
    let mut types = TypeSpace::new(&settings);
    types.add_ref_types(schemas).map_err(|e| e.to_string())?;
    Ok(types.to_stream())
}

/// Puts the fields in the schema's order, under their JSON keys.
fn restore_fields(item: &mut ItemStruct, keys: &[String]) -> Result<(), String> {
    let Fields::Named(fields) = &mut item.fields else { return Ok(()) };
    let mut left: Vec<Field> = std::mem::take(&mut fields.named).into_iter().collect();
    for key in keys {
        let found = left.iter().position(|field| field.ident == Some(field_name(key)));
        let mut field = left.remove(found.ok_or(format!("typify made no field for `{key}`"))?);
        field.attrs = vec![parse_quote!(#[serde(rename = #key)])];
        if is_option(&field) {
            field.attrs.push(parse_quote!(#[serde(
                default,
                deserialize_with = "super::support::present",
                skip_serializing_if = "Option::is_none"
            )]));
        }
        fields.named.push(field);
    }
    fields.named.extend(left);
    item.attrs.retain(|attribute| !attribute.path().is_ident("derive"));
    item.attrs.insert(
        0,
        parse_quote!(#[derive(::serde::Deserialize, ::serde::Serialize, Clone, Debug, PartialEq)]),
    );
    Ok(())
}

fn is_option(field: &Field) -> bool {
    matches!(&field.ty, syn::Type::Path(ty) if ends_in(&ty.path, "Option"))
}

fn is_default_impl(item: &Item) -> bool {
    matches!(item, Item::Impl(item) if item.trait_.as_ref().is_some_and(|t| ends_in(&t.0, "Default")))
}

fn ends_in(path: &syn::Path, name: &str) -> bool {
    path.segments.last().is_some_and(|segment| segment.ident == name)
}

/// Wraps the derived serde code, which `remote = "Self"` turns into inherent functions.
fn checked_serde(item: &mut ItemStruct, definition: &Definition) -> syn::File {
    item.attrs.push(parse_quote!(#[serde(remote = "Self")]));
    let name = &item.ident;
    let checks = definition.checks.iter().map(|check| {
        let holds = &check.holds;
        let message = format!("the value breaks {}#{}", check.place.file, check.place.pointer);
        quote!(let holds = #holds; if !holds { return Err(#message); })
    });
    let input = match definition.properties {
        Some(_) => quote!(super::support::ObjectOnly(input)),
        None => quote!(input),
    };
    parse_quote! {
        impl #name {
            fn check(&self) -> Result<(), &'static str> {
                #(#checks)*
                Ok(())
            }
        }
        impl ::serde::Serialize for #name {
            fn serialize<S: ::serde::Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
                self.check().map_err(::serde::ser::Error::custom)?;
                Self::serialize(self, output)
            }
        }
        impl<'de> ::serde::Deserialize<'de> for #name {
            fn deserialize<D: ::serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                let value = Self::deserialize(#input)?;
                value.check().map_err(::serde::de::Error::custom)?;
                Ok(value)
            }
        }
    }
}

/// The helpers that the generated modules share.
pub(crate) fn support() -> TokenStream {
    quote! {
        mod support {
            use ::serde::{Deserialize, Deserializer, Serialize, de::Visitor};

            pub fn count(tests: &[bool]) -> usize {
                tests.iter().filter(|&&holds| holds).count()
            }

            pub fn is_one_of(value: &impl Serialize, allowed: &[&str]) -> bool {
                ::serde_json::to_value(value)
                    .is_ok_and(|value| allowed.iter().any(|&text| value == text))
            }

            /// serde alone would take `null` for an absent key.
            pub fn present<'de, T, D>(input: D) -> Result<Option<T>, D::Error>
            where
                T: Deserialize<'de>,
                D: Deserializer<'de>,
            {
                T::deserialize(input).map(Some)
            }

            /// serde alone would take an array for a struct.
            pub struct ObjectOnly<D>(pub D);

            impl<'de, D: Deserializer<'de>> Deserializer<'de> for ObjectOnly<D> {
                type Error = D::Error;

                fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
                    self.0.deserialize_map(visitor)
                }

                ::serde::forward_to_deserialize_any! {
                    bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option
                    unit unit_struct newtype_struct seq tuple tuple_struct map struct enum
                    identifier ignored_any
                }
            }
        }
    }
}
