//! The types that `build.rs` puts into the generated code.

use cuddler_rules::syntax;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use serde_json::value::RawValue;

/// A number as it was spelled, or a string.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Operand(pub(super) crate::Operand);

impl Serialize for Operand {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        match self.0.as_str() {
            Some(text) => output.serialize_str(text),
            None => serde_json::from_str::<&RawValue>(&self.0.text)
                .map_err(ser::Error::custom)?
                .serialize(output),
        }
    }
}

impl<'de> Deserialize<'de> for Operand {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let raw = Box::<RawValue>::deserialize(input)?;
        match serde_json::from_str::<String>(raw.get()) {
            Ok(text) => Ok(Self(text.into())),
            Err(_) => crate::Operand::spelled(raw.get()).map(Self).map_err(de::Error::custom),
        }
    }
}

/// A number as it was spelled, or a date.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Bound(pub(super) Operand);

impl Bound {
    fn check(&self) -> Result<(), String> {
        self.0.0.as_str().map_or(Ok(()), |text| syntax::parse_date(text).map(drop))
    }
}

impl Serialize for Bound {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        self.check().map_err(ser::Error::custom)?;
        self.0.serialize(output)
    }
}

impl<'de> Deserialize<'de> for Bound {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let bound = Self(Operand::deserialize(input)?);
        bound.check().map_err(de::Error::custom)?;
        Ok(bound)
    }
}

/// `MAJOR.MINOR.PATCH`, or a positive integer.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Version(pub(super) crate::Version);

impl Serialize for Version {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        if self.0.is_integer() {
            output.serialize_u64(self.0.major())
        } else {
            output.collect_str(&self.0)
        }
    }
}

impl<'de> Deserialize<'de> for Version {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let Operand(value) = Operand::deserialize(input)?;
        let version = match value.as_str() {
            Some(text) => text.parse().map_err(de::Error::custom)?,
            None => value.text.parse().map(crate::Version::integer).map_err(|_| {
                de::Error::custom(format!(
                    "the version {value} could not be written back as it is; write it like \"1.0.0\""
                ))
            })?,
        };
        Ok(Self(version))
    }
}
