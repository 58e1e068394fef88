//! The rules on what a text says, wherever it stands. `what` names the text in the message.

use std::fmt::Display;

use super::Fault;
use crate::syntax;

/// The fault of prose that holds only white space.
pub fn blank(what: impl Display, text: &str) -> Option<Fault> {
    if syntax::is_blank(text) { Some(Fault::BlankText { what: what.to_string() }) } else { None }
}

/// The fault of any text in which an importer left something for a person to decide.
pub fn marker(what: impl Display, text: &str) -> Option<Fault> {
    let marker = syntax::unresolved_marker(text)?;
    Some(Fault::Marker { what: what.to_string(), marker: marker.into() })
}
