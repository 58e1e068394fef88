//! What derived code calls. None of it is public API.
#![allow(missing_docs)]

mod checks;
mod conditions;
mod field;
mod held;
mod in_turn;
mod info;
mod limits;
mod message;
mod names;
mod repeats;
mod transfer;
mod version;

pub use checks::*;
pub use conditions::*;
pub use field::*;
pub use held::*;
pub use in_turn::*;
pub use info::*;
pub use limits::*;
pub use names::*;
pub use repeats::*;
pub use serde_json::Value;
pub use transfer::*;
pub use version::*;
