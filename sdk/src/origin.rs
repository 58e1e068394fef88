use std::fmt;
use std::ops::Range;
use std::panic::Location;
use std::sync::Arc;

use cuddler_rules::printable;

/// Where a part of a catalog came from: a place in Rust or JSON, or one that a script named.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Origin(Place);

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
enum Place {
    Code(&'static Location<'static>),
    Named(Arc<str>),
    #[cfg_attr(not(feature = "check"), allow(dead_code))]
    File(Arc<FilePlace>),
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct FilePlace {
    pub(crate) path: String,
    pub(crate) pointer: Option<String>,
    pub(crate) line_and_column: Option<(usize, usize)>,
    /// The line, or the part of a long one, and the range in it to point at.
    pub(crate) excerpt: Option<(String, Range<usize>)>,
}

impl Origin {
    #[track_caller]
    pub(crate) fn caller() -> Self {
        Self(Place::Code(Location::caller()))
    }

    pub(crate) fn named(place: impl fmt::Display) -> Self {
        Self(Place::Named(place.to_string().into()))
    }

    #[cfg(feature = "check")]
    pub(crate) fn whole_file(path: impl Into<String>) -> Self {
        FilePlace { path: path.into(), ..FilePlace::default() }.into()
    }

    pub(crate) fn file_place(&self) -> Option<&FilePlace> {
        if let Place::File(place) = &self.0 { Some(place) } else { None }
    }

    /// The origin of a part of this: its own, unless a script named the whole.
    pub(crate) fn of_part(&self, part: Option<&Self>) -> Self {
        match (&self.0, part) {
            (Place::Named(_), Some(Self(Place::Code(_)))) | (_, None) => self.clone(),
            (_, Some(part)) => part.clone(),
        }
    }

    /// The file, unless a script named the place.
    pub fn file(&self) -> Option<&str> {
        match &self.0 {
            Place::Code(location) => Some(location.file()),
            _ => Some(&self.file_place()?.path),
        }
    }

    /// The line in that file, from 1.
    pub fn line(&self) -> Option<usize> {
        self.line_and_column().map(|(line, _)| line)
    }

    /// The column in that line, in characters from 1.
    pub fn column(&self) -> Option<usize> {
        self.line_and_column().map(|(_, column)| column)
    }

    pub(crate) fn line_and_column(&self) -> Option<(usize, usize)> {
        match &self.0 {
            Place::Code(at) => Some((at.line() as usize, at.column() as usize)),
            _ => self.file_place()?.line_and_column,
        }
    }

    /// The JSON Pointer of the value, in a JSON file.
    pub fn pointer(&self) -> Option<&str> {
        self.file_place()?.pointer.as_deref()
    }
}

#[cfg(feature = "check")]
impl From<FilePlace> for Origin {
    fn from(place: FilePlace) -> Self {
        Self(Place::File(Arc::new(place)))
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Place::Named(place) => f.write_str(&printable::line(place))?,
            _ => f.write_str(&printable::line(self.file().unwrap_or_default()))?,
        }
        self.line_and_column().map_or(Ok(()), |(line, column)| write!(f, ":{line}:{column}"))
    }
}
