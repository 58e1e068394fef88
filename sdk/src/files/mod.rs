//! Files on disk: finding, reading and writing them without loss, within the limits.

mod confined;
mod digest;
pub(crate) mod limits;
#[cfg(feature = "check")]
mod path;
mod read;
#[cfg(feature = "check")]
mod walk;
mod write;

pub(crate) use confined::*;
pub(crate) use digest::*;
#[cfg(feature = "check")]
pub(crate) use path::*;
pub(crate) use read::*;
#[cfg(feature = "check")]
pub(crate) use walk::*;
pub(crate) use write::*;
