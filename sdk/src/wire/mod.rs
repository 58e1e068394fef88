//! The files' shapes, generated from the schemas, and the only code that converts to them.

mod condition;
#[cfg(any(feature = "check", feature = "publish"))]
pub(crate) mod feed;
pub(crate) mod gate;
#[cfg(any(feature = "check", feature = "publish"))]
pub(crate) mod listing;
#[cfg(feature = "check")]
mod prompts;
#[cfg(feature = "check")]
pub(crate) mod read;
#[cfg(feature = "check")]
pub(crate) mod report;
mod scalar;
#[cfg(feature = "check")]
pub(crate) mod view;
mod write;

#[allow(warnings, clippy::all)]
mod generated {
    include!(concat!(env!("OUT_DIR"), "/wire.rs"));
}

pub(crate) use write::Files;

use crate::Error;

/// The canonical bytes of a wire value. serde_json's pretty layout is the canonical one.
fn canonical(value: &impl serde::Serialize) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::with_capacity(8 * 1024);
    serde_json::to_writer_pretty(&mut bytes, value)
        .map_err(|cause| Error::invalid(format!("a file would not fit its schema: {cause}")))?;
    bytes.push(b'\n');
    bytes.shrink_to_fit();
    Ok(bytes)
}
