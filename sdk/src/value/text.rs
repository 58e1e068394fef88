use std::borrow::Cow;

/// Prose on its way into a builder. Any string converts into it.
///
/// The conversion turns CRLF into LF, so that `include_str!` gives the same catalog on every
/// platform.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Text(pub(crate) String);

impl Text {
    /// Text that keeps its CRLF line ends.
    pub fn verbatim(text: impl Into<String>) -> Self {
        Self(text.into())
    }
}

impl From<String> for Text {
    fn from(text: String) -> Self {
        Self(if text.contains('\r') { text.replace("\r\n", "\n") } else { text })
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<&&str> for Text {
    fn from(text: &&str) -> Self {
        (*text).into()
    }
}

impl From<&String> for Text {
    fn from(text: &String) -> Self {
        text.clone().into()
    }
}

impl From<Cow<'_, str>> for Text {
    fn from(text: Cow<'_, str>) -> Self {
        text.into_owned().into()
    }
}
