//! Statements about a run, as schemas of its outputs.

use serde_json::{Map, Value, json};

/// Something that is true or false of a run, such as "this question was asked".
#[derive(Debug, Clone)]
pub(super) enum Claim {
    /// The outputs fit this schema exactly when it is true.
    Exact(Value),
    /// The outputs do not always show it: it is true if they fit `sure`, and only if they fit
    /// `possible`.
    Between { sure: Value, possible: Value },
}

impl Claim {
    pub(super) const TRUE: Self = Self::Exact(Value::Bool(true));
    pub(super) const FALSE: Self = Self::Exact(Value::Bool(false));
    pub(super) const UNKNOWN: Self = Self::at_most(Value::Bool(true));

    /// Never sure, and possible only if the outputs fit this schema.
    pub(super) const fn at_most(possible: Value) -> Self {
        Self::Between { sure: Value::Bool(false), possible }
    }

    pub(super) fn sure(&self) -> &Value {
        let (Self::Exact(sure) | Self::Between { sure, .. }) = self;
        sure
    }

    /// For a change that keeps every implication.
    pub(super) fn map(self, change: impl Fn(Value) -> Value) -> Self {
        match self {
            Self::Exact(schema) => Self::Exact(change(schema)),
            Self::Between { sure, possible } => {
                Self::Between { sure: change(sure), possible: change(possible) }
            }
        }
    }

    pub(super) fn negated(self) -> Self {
        match self {
            Self::Exact(schema) => Self::Exact(not(schema)),
            Self::Between { sure, possible } => {
                Self::Between { sure: not(possible), possible: not(sure) }
            }
        }
    }

    pub(super) fn and(self, other: Self) -> Self {
        Self::combine(vec![self, other], all_of)
    }

    pub(super) fn any(claims: Vec<Self>) -> Self {
        Self::combine(claims, any_of)
    }

    /// The outputs that may fit one of the claims, with all their alternatives in one list.
    pub(super) fn possible_by_any(claims: Vec<Self>) -> Value {
        let mut schemas = Vec::new();
        for claim in claims {
            let (Self::Exact(mut possible) | Self::Between { mut possible, .. }) = claim;
            match possible.get_mut("anyOf").and_then(Value::as_array_mut) {
                Some(alternatives) => schemas.append(alternatives),
                None => schemas.push(possible),
            }
        }
        any_of(schemas)
    }

    fn combine(claims: Vec<Self>, join: fn(Vec<Value>) -> Value) -> Self {
        let mut sure = None;
        if claims.iter().any(|claim| matches!(claim, Self::Between { .. })) {
            sure = Some(join(claims.iter().map(|claim| claim.sure().clone()).collect()));
        }
        let mut schemas = Vec::new();
        for claim in claims {
            let (Self::Exact(possible) | Self::Between { possible, .. }) = claim;
            schemas.push(possible);
        }
        match sure {
            Some(sure) => Self::Between { sure, possible: join(schemas) },
            None => Self::Exact(join(schemas)),
        }
    }
}

/// The `$defs` of a schema. A claim that is used many times is written once, here.
#[derive(Default)]
pub(super) struct Definitions(pub(super) Map<String, Value>);

impl Definitions {
    /// The same claim, as references to new definitions.
    pub(super) fn define(&mut self, name: &str, claim: Claim) -> Claim {
        match claim {
            Claim::Exact(schema) => Claim::Exact(self.add(name, schema)),
            Claim::Between { sure, possible } => Claim::Between {
                possible: self.add(name, possible),
                sure: self.add(&format!("{name}.surely"), sure),
            },
        }
    }

    pub(super) fn add(&mut self, name: &str, schema: Value) -> Value {
        if schema.is_boolean() {
            return schema;
        }
        self.0.insert(name.into(), schema);
        reference(name)
    }
}

pub(super) fn reference(name: &str) -> Value {
    json!({"$ref": format!("#/$defs/{name}")})
}

/// An object of one member. Unlike `json!`, it does not copy the value.
pub(super) fn object(key: &str, value: Value) -> Value {
    Value::Object(Map::from_iter([(key.to_owned(), value)]))
}

pub(super) fn not(schema: Value) -> Value {
    match schema {
        Value::Bool(truth) => Value::Bool(!truth),
        schema => object("not", schema),
    }
}

pub(super) fn any_of(schemas: Vec<Value>) -> Value {
    join("anyOf", schemas, true)
}

pub(super) fn all_of(schemas: Vec<Value>) -> Value {
    join("allOf", schemas, false)
}

/// One schema that is `decisive` settles the whole, and its opposite adds nothing.
fn join(keyword: &str, mut schemas: Vec<Value>, decisive: bool) -> Value {
    if schemas.contains(&Value::Bool(decisive)) {
        return decisive.into();
    }
    schemas.retain(|schema| !schema.is_boolean());
    schemas.dedup();
    match schemas.len() {
        0 => Value::Bool(!decisive),
        1 => schemas.remove(0),
        _ => object(keyword, schemas.into()),
    }
}
