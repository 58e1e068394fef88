//! The ledger of one schema node: which of its keywords no pass has taken yet.

use cuddler_rules::json::{Kind, Node};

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
    left: Vec<(String, Node<'a>)>,
    pub(crate) place: Place,
}

impl<'a> Keywords<'a> {
    pub(crate) fn of(schema: Node<'a>, place: &Place) -> Result<Self, Error> {
        let mut left = match members(schema) {
            Some(members) => members,
            None if boolean(schema) == Some(true) => Vec::new(),
            None => return Err(place.error("expected a schema here: an object, or `true`")),
        };
        left.retain(|(key, _)| !ANNOTATIONS.contains(&key.as_str()));
        // Below the root these two would change how references resolve.
        if place.pointer.is_empty() {
            left.retain(|(key, _)| key != "$schema" && key != "$id");
        }
        Ok(Self { left, place: place.clone() })
    }

    pub(crate) fn take(&mut self, keyword: &str) -> Option<Node<'a>> {
        let index = self.left.iter().position(|(key, _)| key == keyword)?;
        Some(self.left.remove(index).1)
    }

    /// Takes a keyword whose value `read` must understand.
    pub(crate) fn take_as<T>(
        &mut self,
        keyword: &str,
        expected: &str,
        read: impl FnOnce(Node<'a>) -> Option<T>,
    ) -> Result<Option<T>, Error> {
        let Some(value) = self.take(keyword) else { return Ok(None) };
        let error = || self.place.child(keyword).error(format!("`{keyword}` must be {expected}"));
        read(value).map(Some).ok_or_else(error)
    }

    pub(crate) fn take_count(&mut self, keyword: &str) -> Result<Option<usize>, Error> {
        self.take_as(keyword, "a whole number", |value| value.spelling().parse().ok())
    }

    pub(crate) fn take_number(&mut self, keyword: &str) -> Result<Option<f64>, Error> {
        self.take_as(keyword, "a number", |value| value.as_f64().filter(|it| it.is_finite()))
    }

    pub(crate) fn take_string(&mut self, keyword: &str) -> Result<Option<String>, Error> {
        self.take_as(keyword, "a string", string)
    }

    pub(crate) fn take_strings(&mut self, keyword: &str) -> Result<Option<Vec<String>>, Error> {
        self.take_as(keyword, "a list of strings", |value| match value.kind() {
            Kind::Array => value.elements().map(string).collect(),
            _ => None,
        })
    }

    pub(crate) fn take_schemas(&mut self, keyword: &str) -> Result<Option<Vec<Node<'a>>>, Error> {
        self.take_as(keyword, "a list of schemas", |value| {
            Some(Vec::from_iter(value.elements())).filter(|schemas| !schemas.is_empty())
        })
    }

    /// The keys and schemas of `properties`, in order.
    pub(crate) fn take_properties(&mut self) -> Result<Vec<(String, Node<'a>)>, Error> {
        Ok(self.take_as("properties", "an object", members)?.unwrap_or_default())
    }

    /// `const` or `enum`.
    pub(crate) fn take_allowed_strings(&mut self) -> Result<Option<Vec<String>>, Error> {
        match self.take_as("const", "a string here", string)? {
            Some(constant) => Ok(Some(vec![constant])),
            None => self.take_strings("enum"),
        }
    }

    /// Whether the keywords that are left equal the members of `schema`.
    pub(crate) fn are_those_of(&self, schema: Node<'_>) -> bool {
        has_exactly(schema, &self.left)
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

pub(crate) fn members(value: Node<'_>) -> Option<Vec<(String, Node<'_>)>> {
    match value.kind() {
        Kind::Object => value.members().map(|(key, value)| Some((string(key)?, value))).collect(),
        _ => None,
    }
}

pub(crate) fn boolean(value: Node<'_>) -> Option<bool> {
    value.spelling().parse().ok()
}

fn string(value: Node<'_>) -> Option<String> {
    value.as_str().map(String::from)
}

fn has_exactly(object: Node<'_>, members: &[(String, Node<'_>)]) -> bool {
    object.members().count() == members.len()
        && members.iter().all(|(key, value)| object.get(key).is_some_and(|it| equal(it, *value)))
}

fn equal(one: Node<'_>, other: Node<'_>) -> bool {
    match (one.kind(), other.kind()) {
        (Kind::Object, Kind::Object) => has_exactly(one, &members(other).unwrap_or_default()),
        (Kind::Array, Kind::Array) => {
            one.elements().count() == other.elements().count()
                && one.elements().zip(other.elements()).all(|(one, other)| equal(one, other))
        }
        (Kind::String, Kind::String) => one.as_str() == other.as_str(),
        _ => one.spelling() == other.spelling(),
    }
}
