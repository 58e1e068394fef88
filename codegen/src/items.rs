//! Writes each lowered definition as a Rust type with its serde code.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use crate::lower::{Check, Definitions, Field, Shape, Type, Variant};
use crate::names::{field_name, variant_name};

pub(crate) struct Module<'a> {
    pub(crate) definitions: &'a Definitions,
    pub(crate) is_readable: bool,
}

impl Module<'_> {
    pub(crate) fn items(&self) -> TokenStream {
        let mut items = TokenStream::new();
        for (name, definition) in self.definitions {
            let checks = &definition.checks;
            items.extend(match &definition.shape {
                Shape::Replaced(path) => quote!(pub type #name = #path;),
                Shape::Newtype(inner) => self.newtype(name, inner, checks),
                Shape::Strings(values) => self.strings(name, values),
                Shape::Union(variants) => self.union(name, variants),
                Shape::Struct { fields, others } => {
                    self.record(name, fields, others.as_ref(), checks)
                }
            });
        }
        items
    }

    fn derives(&self) -> TokenStream {
        let deserialize = self.if_readable(quote!(::serde::Deserialize));
        quote!(#[derive(Clone, Debug, PartialEq, ::serde::Serialize, #deserialize)])
    }

    fn if_readable(&self, tokens: TokenStream) -> Option<TokenStream> {
        self.is_readable.then_some(tokens)
    }

    fn newtype(&self, name: &Ident, inner: &Type, checks: &[Check]) -> TokenStream {
        let inner = self.held_by(name, inner);
        let serde = self.checked_serde(
            name,
            checks,
            quote!(::serde::Serialize::serialize(&self.0, output)),
            quote!(Self(::serde::Deserialize::deserialize(input)?)),
        );
        quote! {
            #[derive(Clone, Debug, PartialEq)]
            pub struct #name(pub #inner);
            impl ::std::ops::Deref for #name {
                type Target = #inner;
                fn deref(&self) -> &#inner { &self.0 }
            }
            impl From<#inner> for #name {
                fn from(value: #inner) -> Self { Self(value) }
            }
            impl From<#name> for #inner {
                fn from(value: #name) -> Self { value.0 }
            }
            #serde
        }
    }

    fn strings(&self, name: &Ident, values: &[String]) -> TokenStream {
        let derives = self.derives();
        let variants = Vec::from_iter(values.iter().map(|value| variant_name(value)));
        let mut items = quote! {
            #derives
            #[derive(Copy, Eq)]
            pub enum #name { #(#[serde(rename = #values)] #variants),* }
        };
        // For a `const`, callers then need no variant that is named after its value.
        if let [only] = variants.as_slice() {
            items.extend(quote!(impl Default for #name { fn default() -> Self { Self::#only } }));
        }
        items
    }

    fn union(&self, name: &Ident, variants: &[Variant]) -> TokenStream {
        let derives = self.derives();
        let names = variants.iter().map(|variant| &variant.name);
        let types = variants.iter().map(|variant| self.held_by(name, &variant.value));
        quote!(#derives #[serde(untagged)] pub enum #name { #(#names(#types)),* })
    }

    fn record(
        &self,
        name: &Ident,
        fields: &[Field],
        others: Option<&Type>,
        checks: &[Check],
    ) -> TokenStream {
        let mut members = Vec::new();
        for Field { key, value, is_required } in fields {
            let (field, value) = (field_name(key), self.held_by(name, value));
            members.push(if *is_required {
                quote!(#[serde(rename = #key)] pub #field: #value)
            } else {
                quote! {
                    #[serde(rename = #key, skip_serializing_if = "Option::is_none")]
                    #[serde(default, deserialize_with = "super::support::present")]
                    pub #field: Option<#value>
                }
            });
        }
        let mut closed = quote!(#[serde(deny_unknown_fields)]);
        if let Some(others) = others {
            let mut extra = format_ident!("extra");
            while fields.iter().any(|field| field_name(&field.key) == extra) {
                extra = format_ident!("{extra}_");
            }
            members.push(quote!(#[serde(flatten)] pub #extra: #others));
            closed = TokenStream::new();
        }
        let derives = self.derives();
        // `remote = "Self"` turns the derived code into inherent functions, for the checks to wrap.
        let serde = self.checked_serde(
            name,
            checks,
            quote!(Self::serialize(self, output)),
            quote!(Self::deserialize(super::support::ObjectOnly(input))?),
        );
        quote!(#derives #closed #[serde(remote = "Self")] pub struct #name { #(#members),* } #serde)
    }

    /// `Serialize` and `Deserialize`, which run the checks before `write` and after `read`.
    fn checked_serde(
        &self,
        name: &Ident,
        checks: &[Check],
        write: TokenStream,
        read: TokenStream,
    ) -> TokenStream {
        let mut body = TokenStream::new();
        for Check { holds, place } in checks {
            let message = format!("the value breaks {}#{}", place.file, place.pointer);
            body.extend(quote!(let holds = #holds; if !holds { return Err(#message); }));
        }
        let deserialize = self.if_readable(quote! {
            impl<'de> ::serde::Deserialize<'de> for #name {
                fn deserialize<D: ::serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                    let value = #read;
                    value.check().map_err(::serde::de::Error::custom)?;
                    Ok(value)
                }
            }
        });
        quote! {
            impl #name {
                fn check(&self) -> Result<(), &'static str> { #body Ok(()) }
            }
            impl ::serde::Serialize for #name {
                fn serialize<S: ::serde::Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
                    self.check().map_err(::serde::ser::Error::custom)?;
                    #write
                }
            }
            #deserialize
        }
    }

    /// `value` as a part of `owner`: in a `Box` if `owner` would otherwise contain itself.
    fn held_by(&self, owner: &Ident, value: &Type) -> TokenStream {
        let mut seen = Vec::new();
        let mut queue = vec![value];
        while let Some(part) = queue.pop() {
            let Type::Named(name) = part else { continue };
            if name == owner {
                return quote!(::std::boxed::Box<#value>);
            }
            if !seen.contains(&name) {
                seen.push(name);
                queue.extend(self.definitions[name].shape.parts());
            }
        }
        quote!(#value)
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
                        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf
                        option unit unit_struct newtype_struct seq tuple tuple_struct map struct
                        enum identifier ignored_any
                    }
                }
            }
        }
    }
}
