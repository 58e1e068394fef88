//! Reading and writing files without loss.

mod confined;
mod digest;
mod read;
mod write;

pub(crate) use confined::*;
pub(crate) use digest::*;
pub(crate) use read::*;
pub(crate) use write::*;
