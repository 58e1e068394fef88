use std::fmt;
use std::ops::Deref;

use serde::{Deserialize, Serialize};

/// The answer to a long-text question. A plain `String` field asks for short text.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct LongText(pub String);

impl Deref for LongText {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl From<String> for LongText {
    fn from(text: String) -> Self {
        Self(text)
    }
}

impl From<&str> for LongText {
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

impl fmt::Display for LongText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
