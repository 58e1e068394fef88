//! Lets the `jsonschema` crate validate a parsed document where it lies, with no second tree.

use std::borrow::Cow;
use std::cell::Cell;

use cuddler_rules::json::{self, Document, Kind, Node, Writer};
use jsonschema::JsonType;
use jsonschema::json::{self as api, NodeIdentity};
use serde_json::{Number, Value};

/// The validator collects all errors before it returns any, so a huge wrong file must be cut short.
pub(crate) const MOST_ERRORS: usize = 10_000;

pub(crate) struct Parsed;

#[derive(Clone, Copy)]
pub(crate) struct Instance<'a> {
    pub(crate) node: Node<'a>,
    /// How many errors the validator has made. Past the limit, containers seem to end.
    pub(crate) errors: &'a Cell<usize>,
}

impl<'a> Instance<'a> {
    #[inline]
    fn child(self, node: Node<'a>) -> Option<Self> {
        (self.errors.get() <= MOST_ERRORS).then_some(Self { node, ..self })
    }

    #[inline]
    fn of_kind(self, kind: Kind) -> Option<Self> {
        (self.node.kind() == kind).then_some(self)
    }
}

impl api::Json for Parsed {
    type Node<'a> = Instance<'a>;
    type PreparedKey = String;
    type StringBuffer = ();

    // A lookup here is itself a pass over the members.
    const KEYS_PER_LOOKUP: usize = 64;
    const MEMBERS_PER_PROPERTY: usize = 64;
    const ACYCLIC: bool = true;

    fn prepare_key(key: &str) -> String {
        key.into()
    }

    fn with_string_node<T>((): &mut (), string: &str, f: impl FnOnce(Instance<'_>) -> T) -> T {
        let mut writer = Writer::new(String::new());
        writer.string(string);
        let text = writer.finish();
        let document = Document::parse(&text).expect("the writer writes JSON");
        f(Instance { node: document.root(), errors: &Cell::new(0) })
    }
}

impl<'a> api::Node<'a, Parsed> for Instance<'a> {
    type Object = Self;
    type Array = Self;
    type Number = Self;

    #[inline]
    fn as_object(&self) -> Option<Self> {
        self.of_kind(Kind::Object)
    }

    #[inline]
    fn as_array(&self) -> Option<Self> {
        self.of_kind(Kind::Array)
    }

    #[inline]
    fn as_number(&self) -> Option<Self> {
        self.of_kind(Kind::Number)
    }

    #[inline]
    fn as_string(&self) -> Option<Cow<'a, str>> {
        self.node.as_str()
    }

    fn as_boolean(&self) -> Option<bool> {
        self.of_kind(Kind::Boolean).map(|_| self.node.spelling() == "true")
    }

    fn is_null(&self) -> bool {
        self.node.kind() == Kind::Null
    }

    #[inline]
    fn json_type(&self) -> JsonType {
        match self.node.kind() {
            Kind::Null => JsonType::Null,
            Kind::Boolean => JsonType::Boolean,
            Kind::Number => JsonType::Number,
            Kind::String => JsonType::String,
            Kind::Array => JsonType::Array,
            Kind::Object => JsonType::Object,
        }
    }

    #[inline]
    fn string_length_within(&self, least: u64, most: u64) -> Option<bool> {
        let bytes = self.of_kind(Kind::String)?.node.span().len() as u64 - 2;
        // No character takes more than the twelve bytes of an escaped surrogate pair.
        if bytes.div_ceil(12) >= least && bytes <= most {
            return Some(true);
        }
        self.string_length().map(|length| (least..=most).contains(&length))
    }

    fn equals_value(&self, expected: &Value) -> bool {
        match expected {
            Value::String(text) => self.node.is(text),
            _ => {
                JsonType::from(expected) == self.json_type()
                    && api::cmp::equal(&self.to_value(), expected)
            }
        }
    }

    fn to_value(&self) -> Cow<'a, Value> {
        Cow::Owned(to_value(self.node))
    }

    fn lazy_value(&self) -> jsonschema_value::LazyInstance<'a> {
        // Our messages are made from the document, so the error need not copy the value.
        self.errors.set(self.errors.get() + 1);
        jsonschema_value::LazyInstance::Ready(Cow::Owned(Value::Null))
    }

    #[inline]
    fn identity(&self) -> Option<NodeIdentity> {
        Some(NodeIdentity::new(self.node.spelling().as_ptr().addr()))
    }
}

pub(crate) fn to_value(node: Node<'_>) -> Value {
    match node.kind() {
        Kind::Null => Value::Null,
        Kind::Boolean => (node.spelling() == "true").into(),
        Kind::Number => to_number(node).into(),
        Kind::String => node.as_str().into(),
        Kind::Array => node.elements().map(to_value).collect(),
        Kind::Object => node
            .members()
            .map(|(key, value)| (key.as_str().unwrap_or_default(), to_value(value)))
            .collect(),
    }
}

/// `1e400` is a JSON number too; the nearest one that fits stands in for it.
fn to_number(node: Node<'_>) -> Number {
    let nearest = || Number::from_f64(node.as_f64()?.clamp(f64::MIN, f64::MAX));
    node.spelling().parse().ok().or_else(nearest).unwrap_or(0.into())
}

impl api::JsonNumber for Instance<'_> {
    fn as_u64(&self) -> Option<u64> {
        self.node.spelling().parse().ok()
    }

    fn as_i64(&self) -> Option<i64> {
        self.node.spelling().parse().ok()
    }

    fn as_f64(&self) -> Option<f64> {
        self.node.as_f64().map(|number| number.clamp(f64::MIN, f64::MAX))
    }

    fn as_str(&self) -> Cow<'_, str> {
        self.node.spelling().into()
    }

    fn to_number(&self) -> Cow<'_, Number> {
        Cow::Owned(to_number(self.node))
    }
}

pub(crate) struct Children<'a, I>(Instance<'a>, I);

impl<'a> Iterator for Children<'a, json::Elements<'a>> {
    type Item = Instance<'a>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.0.child(self.1.next()?)
    }
}

impl<'a> Iterator for Children<'a, json::Members<'a>> {
    type Item = (Cow<'a, str>, Instance<'a>);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let (key, value) = self.1.next()?;
        Some((key.as_str()?, self.0.child(value)?))
    }
}

impl<'a> api::Object<'a, Parsed> for Instance<'a> {
    type Node = Self;
    type MemberName = Cow<'a, str>;
    type MembersIter = Children<'a, json::Members<'a>>;

    fn len(&self) -> usize {
        self.node.members().count()
    }

    #[inline]
    fn get(&self, key: &String) -> Option<Self> {
        self.node.get(key).map(|node| Self { node, ..*self })
    }

    #[inline]
    fn members(&self) -> Self::MembersIter {
        Children(*self, self.node.members())
    }
}

impl<'a> api::Array<'a, Parsed> for Instance<'a> {
    type Node = Self;
    type ElementsIter = Children<'a, json::Elements<'a>>;

    fn len(&self) -> usize {
        self.node.elements().count()
    }

    #[inline]
    fn elements(&self) -> Self::ElementsIter {
        Children(*self, self.node.elements())
    }
}
