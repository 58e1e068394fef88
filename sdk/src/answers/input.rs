use std::borrow::Cow;

use cuddler_rules::json::Document;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::Error;

/// The answers of a step or a workflow as JSON: a `serde_json::Value` or `Map`, or text.
///
/// It is sealed: no other crate can implement it.
pub trait Outputs {
    #[doc(hidden)]
    fn to_map(&self, _: Token) -> Result<Cow<'_, Map<String, Value>>, Error>;
}

mod sealed {
    pub struct Token;
}
pub(super) use sealed::Token;

impl Outputs for Map<String, Value> {
    fn to_map(&self, _: Token) -> Result<Cow<'_, Self>, Error> {
        Ok(Cow::Borrowed(self))
    }
}

impl Outputs for Value {
    fn to_map(&self, _: Token) -> Result<Cow<'_, Map<String, Value>>, Error> {
        self.as_object()
            .map(Cow::Borrowed)
            .ok_or_else(|| Error::invalid("the answers must be a JSON object"))
    }
}

impl Outputs for str {
    fn to_map(&self, _: Token) -> Result<Cow<'_, Map<String, Value>>, Error> {
        parse(self)
            .map(Cow::Owned)
            .map_err(|cause| Error::invalid(format!("the answers are not a JSON object: {cause}")))
    }
}

/// serde_json alone would keep the last of two values under one key.
pub(crate) fn parse<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    Document::parse(text).map_err(|fault| fault.to_string())?;
    serde_json::from_str(text).map_err(|fault| fault.to_string())
}

impl Outputs for String {
    fn to_map(&self, _: Token) -> Result<Cow<'_, Map<String, Value>>, Error> {
        self.as_str().to_map(Token)
    }
}

impl<T: Outputs + ?Sized> Outputs for &T {
    fn to_map(&self, _: Token) -> Result<Cow<'_, Map<String, Value>>, Error> {
        T::to_map(self, Token)
    }
}
