//! What a schema is lowered to: Rust types, and the checks that those do not carry.

use std::collections::BTreeMap;

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};

use crate::place::Place;

pub(crate) type Definitions = BTreeMap<Ident, Definition>;

/// One named Rust type.
pub(crate) struct Definition {
    pub(crate) shape: Shape,
    /// Only a newtype or a struct has any.
    pub(crate) checks: Vec<Check>,
}

/// A constraint that the Rust type does not carry.
pub(crate) struct Check {
    /// A `bool` expression over `self`.
    pub(crate) holds: TokenStream,
    pub(crate) place: Place,
}

pub(crate) enum Shape {
    /// The caller's own type.
    Replaced(TokenStream),
    Newtype(Type),
    Strings(Vec<String>),
    /// One variant for each JSON type.
    Union(Vec<Variant>),
    Struct {
        /// In the schema's order.
        fields: Vec<Field>,
        /// The map of the keys that are no field, unless the object is closed.
        others: Option<Type>,
    },
}

pub(crate) struct Field {
    pub(crate) key: String,
    pub(crate) value: Type,
    pub(crate) is_required: bool,
}

pub(crate) struct Variant {
    pub(crate) name: Ident,
    pub(crate) value: Type,
}

/// A type where it is used.
pub(crate) enum Type {
    Any,
    String,
    Number,
    Integer,
    Boolean,
    List(Box<Type>),
    Map(Box<Type>),
    Named(Ident),
}

impl From<Shape> for Definition {
    fn from(shape: Shape) -> Self {
        Self { shape, checks: Vec::new() }
    }
}

impl Shape {
    /// The types that a value of this shape holds.
    pub(crate) fn parts(&self) -> Vec<&Type> {
        match self {
            Self::Replaced(_) | Self::Strings(_) => Vec::new(),
            Self::Newtype(inner) => vec![inner],
            Self::Union(variants) => variants.iter().map(|variant| &variant.value).collect(),
            Self::Struct { fields, .. } => fields.iter().map(|field| &field.value).collect(),
        }
    }
}

impl Type {
    /// The type for a value of the keyword `type`, unless that is an array or an object.
    pub(crate) fn scalar(kind: &str) -> Option<Self> {
        match kind {
            "string" => Some(Self::String),
            "number" => Some(Self::Number),
            "integer" => Some(Self::Integer),
            "boolean" => Some(Self::Boolean),
            _ => None,
        }
    }
}

impl ToTokens for Type {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(match self {
            Self::Any => quote!(::serde_json::Value),
            Self::String => quote!(::std::string::String),
            Self::Number => quote!(f64),
            Self::Integer => quote!(i64),
            Self::Boolean => quote!(bool),
            Self::List(item) => quote!(::std::vec::Vec<#item>),
            Self::Map(value) => quote!(::std::collections::BTreeMap<::std::string::String, #value>),
            Self::Named(name) => quote!(#name),
        });
    }
}
