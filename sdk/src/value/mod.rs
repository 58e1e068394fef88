//! Small values that are valid by construction.

mod date;
mod id;
mod long_text;
mod percentage;
#[cfg(feature = "schemars")]
mod schemars;
mod text;
mod version;

pub use date::Date;
pub use id::Id;
pub use long_text::LongText;
pub use percentage::Percentage;
pub use text::Text;
pub use version::Version;

/// Implements serde's traits through `Display` and `FromStr`.
macro_rules! serde_as_string {
    ($type:ty) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
                output.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                String::deserialize(input)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}

serde_as_string!(Date);
serde_as_string!(Id);
serde_as_string!(Version);
