//! JSON within our limits.

use std::collections::{BTreeMap, HashSet};
use std::fmt;

use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::ledger::Ledger;
use crate::refusal::Refusal;
use crate::report::Place;

pub(crate) fn parse(text: &str, ledger: &mut Ledger) -> Result<Value, Refusal> {
    let mut value = serde_json::from_str(text).or_else(|error| {
        let (line, column) = (error.line(), error.column());
        let refused = |refusal: Refusal| refusal.at(Place::Line { line });
        if !error.to_string().starts_with("recursion limit") {
            return Err(refused(Refusal::damaged(error)));
        }
        let limit = format!("128 levels of nesting at line {line} column {column}");
        by_members(text).ok_or_else(|| refused(Refusal::past_limit(&limit)))
    })?;
    if let Some(error) = serde_json::from_str::<Distinct>(text).err().filter(|it| it.is_data()) {
        ledger.warn(format!("{error}; only its last value is read"));
    }
    // Another crate in the user's build may have turned on `preserve_order`.
    value.sort_all_objects();
    Ok(value)
}

/// The elements of an array; none for any other value.
pub(crate) fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// serde_json stops one level short of our limit, so the outermost object is taken apart first.
fn by_members(text: &str) -> Option<Value> {
    let members: BTreeMap<String, &RawValue> = serde_json::from_str(text).ok()?;
    let parse = |(key, raw): (_, &RawValue)| Some((key, serde_json::from_str(raw.get()).ok()?));
    members.into_iter().map(parse).collect::<Option<_>>().map(Value::Object)
}

/// Parses from any JSON in which no object repeats a key.
struct Distinct;

impl<'de> Deserialize<'de> for Distinct {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_any(Self)
    }
}

macro_rules! accept {
    ($($method:ident($($scalar:ty)?)),*) => {
        $(fn $method<E>(self $(, _: $scalar)?) -> Result<Self, E> {
            Ok(self)
        })*
    };
}

impl<'de> Visitor<'de> for Distinct {
    type Value = Self;

    accept!(visit_unit(), visit_bool(bool), visit_i64(i64), visit_u64(u64));
    accept!(visit_f64(f64), visit_str(&str));

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut elements: A) -> Result<Self, A::Error> {
        while elements.next_element::<Self>()?.is_some() {}
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<Self, A::Error> {
        let mut keys = HashSet::<String>::new();
        while let Some(key) = members.next_key()? {
            if let Some(key) = keys.replace(key) {
                return Err(de::Error::custom(format_args!("the key {key:?} is repeated")));
            }
            members.next_value::<Self>()?;
        }
        Ok(self)
    }
}

/// Whether JSON begins with `opening`, white space apart.
pub(crate) fn starts_with(bytes: &[u8], opening: &str) -> bool {
    let marks = bytes.iter().filter(|byte| !byte.is_ascii_whitespace());
    marks.take(opening.len()).eq(opening.as_bytes())
}
