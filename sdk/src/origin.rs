use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::panic::{Location, RefUnwindSafe};
use std::sync::Arc;

use cuddler_rules::printable;

/// Where a part of a catalog came from: a place in Rust or JSON, or one that a script named.
///
/// ```
/// # use cuddler::prelude::*;
/// let step = Step::builder(id!("pay")).title("Pay").origin("steps.csv, row 4");
/// let step = step.ask(Question::date(id!("paid-on"), "When was it paid?")).build()?;
/// assert_eq!(step.origin().to_string(), "steps.csv, row 4");
/// assert!(step.questions()[0].origin().line().is_some());
/// # Ok::<(), cuddler::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Origin(Place);

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
enum Place {
    Code(&'static Location<'static>),
    Named(Arc<str>),
    #[cfg_attr(not(feature = "check"), allow(dead_code))]
    File(Arc<FilePlace>),
    #[cfg_attr(not(feature = "check"), allow(dead_code))]
    Loaded(LoadedPart),
}

/// A file of a loaded catalog, which looks for its parts only when it is asked for one.
pub(crate) trait PartFinder: Send + Sync + RefUnwindSafe {
    fn path(&self) -> &str;
    fn place(&self, part: u32) -> Option<&FilePlace>;
}

#[derive(Clone)]
struct LoadedPart {
    file: Arc<dyn PartFinder>,
    part: u32,
}

impl LoadedPart {
    fn place(&self) -> Option<&FilePlace> {
        self.file.place(self.part)
    }
}

impl PartialEq for LoadedPart {
    fn eq(&self, other: &Self) -> bool {
        self.part == other.part
            && self.file.path() == other.file.path()
            && self.place() == other.place()
    }
}

impl Eq for LoadedPart {}

impl Hash for LoadedPart {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.file.path(), self.part).hash(state);
    }
}

impl fmt::Debug for LoadedPart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "part {} of {:?}", self.part, self.file.path())
    }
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

    #[cfg(feature = "check")]
    pub(crate) fn loaded(file: Arc<dyn PartFinder>, part: u32) -> Self {
        Self(Place::Loaded(LoadedPart { file, part }))
    }

    pub(crate) fn file_place(&self) -> Option<&FilePlace> {
        match &self.0 {
            Place::File(place) => Some(place),
            Place::Loaded(part) => part.place(),
            Place::Code(_) | Place::Named(_) => None,
        }
    }

    #[cfg(feature = "check")]
    pub(crate) fn is_in_code(&self) -> bool {
        matches!(self.0, Place::Code(_))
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
            Place::Loaded(part) => Some(part.file.path()),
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

impl From<&Self> for Origin {
    fn from(origin: &Self) -> Self {
        origin.clone()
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
