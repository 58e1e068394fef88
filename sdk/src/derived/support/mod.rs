//! What derived code calls. None of it is public API.
#![allow(missing_docs)]

mod checks;
mod field;
mod info;
mod repeats;
mod version;

pub use checks::*;
pub use field::*;
pub use info::*;
pub use repeats::*;
pub use version::*;
