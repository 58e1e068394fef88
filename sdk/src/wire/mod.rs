//! The files' shapes, generated from the schemas, and the only code that converts to them.

mod condition;
#[cfg(any(feature = "check", feature = "publish"))]
pub(crate) mod feed;
pub(crate) mod gate;
mod layout;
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
pub(crate) mod untyped;
#[cfg(feature = "check")]
pub(crate) mod view;
mod write;

#[allow(warnings, clippy::all)]
mod generated {
    include!(concat!(env!("OUT_DIR"), "/wire.rs"));
}

pub(crate) use write::Files;
#[cfg(feature = "check")]
pub(crate) use write::Part;

use crate::Error;

/// The canonical bytes of a wire value.
fn canonical(value: &impl serde::Serialize) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::with_capacity(8 * 1024);
    let layout = layout::Layout::default();
    value
        .serialize(&mut serde_json::Serializer::with_formatter(&mut bytes, layout))
        .map_err(|cause| Error::invalid(format!("a file would not fit its schema: {cause}")))?;
    bytes.push(b'\n');
    bytes.shrink_to_fit();
    Ok(bytes)
}
