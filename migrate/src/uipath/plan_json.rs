//! Lenient access to a plan, in which any part may be missing.

use serde_json::Value;

use crate::markdown_text::one_line;
use crate::report::Place;
use crate::source::json::list;

/// They are in lanes, or in the oldest plans in one list.
pub(super) fn tasks(stage: &Value) -> impl Iterator<Item = &Value> {
    list(&stage["data"]["tasks"]).iter().flat_map(one_or_many)
}

pub(super) fn name(node: &Value, data: &Value) -> String {
    let names =
        [&data["label"], &data["displayName"], &node["id"]].map(|name| one_line(string(name)));
    names.into_iter().find(|name| !name.is_empty()).unwrap_or_default()
}

pub(super) fn element(id: &str) -> Place {
    Place::Element { element: id.into() }
}

pub(super) fn string(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

pub(super) fn one_or_many(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}
