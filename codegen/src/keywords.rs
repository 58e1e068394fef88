//! The ledger of one schema node: which of its keywords no pass has taken yet.

use serde_json::Value;

use crate::Error;
use crate::place::Place;

/// Keywords that constrain no instance. `$defs` is reached through `$ref`.
const ANNOTATIONS: &[&str] = &[
    "$comment",
    "$defs",
    "default",
    "deprecated",
    "description",
    "examples",
    "for-ai",
    "readOnly",
    "title",
    "writeOnly",
    "x-provisional",
];

pub(crate) struct Keywords<'a> {
    left: Vec<(&'a str, &'a Value)>,
    pub(crate) place: Place,
}

impl<'a> Keywords<'a> {
    pub(crate) fn of(schema: &'a Value, place: &Place) -> Result<Self, Error> {
        // Below the root these two would change how references resolve.
        let names_the_file = |key| place.pointer.is_empty() && matches!(key, "$schema" | "$id");
        let left = match schema {
            Value::Object(members) => members
                .iter()
                .map(|(key, value)| (key.as_str(), value))
                .filter(|&(key, _)| !ANNOTATIONS.contains(&key) && !names_the_file(key))
                .collect(),
            Value::Bool(true) => Vec::new(),
            _ => return Err(place.error("expected a schema here: an object, or `true`")),
        };
        Ok(Self { left, place: place.clone() })
    }

    pub(crate) fn take(&mut self, keyword: &str) -> Option<&'a Value> {
        let index = self.left.iter().position(|&(key, _)| key == keyword)?;
        Some(self.left.remove(index).1)
    }

    /// Takes a keyword whose value `read` must understand.
    pub(crate) fn take_as<T>(
        &mut self,
        keyword: &str,
        expected: &str,
        read: impl FnOnce(&'a Value) -> Option<T>,
    ) -> Result<Option<T>, Error> {
        let Some(value) = self.take(keyword) else { return Ok(None) };
        let error = || self.place.child(keyword).error(format!("`{keyword}` must be {expected}"));
        read(value).map(Some).ok_or_else(error)
    }

    pub(crate) fn take_count(&mut self, keyword: &str) -> Result<Option<usize>, Error> {
        self.take_as(keyword, "a whole number", |value| value.as_u64()?.try_into().ok())
    }

    pub(crate) fn take_strings(&mut self, keyword: &str) -> Result<Option<Vec<&'a str>>, Error> {
        let read = |value: &'a Value| value.as_array()?.iter().map(Value::as_str).collect();
        self.take_as(keyword, "a list of strings", read)
    }

    pub(crate) fn to_value(&self) -> Value {
        self.left.iter().map(|&(key, value)| (key, value.clone())).collect()
    }

    pub(crate) fn finish(self) -> Result<(), Error> {
        match self.left.first() {
            None => Ok(()),
            Some((keyword, _)) => Err(self.place.child(keyword).error(format!(
                "nothing accounts for the keyword `{keyword}` here, so the generated types would \
                 ignore it; remove it, or add a lowering pass for it"
            ))),
        }
    }
}
