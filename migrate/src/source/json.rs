//! JSON within our limits.

use serde_json::Value;

use crate::ledger::Ledger;
use crate::refusal::Refusal;
use crate::report::Place;

pub(crate) fn parse(text: &str, _: &mut Ledger) -> Result<Value, Refusal> {
    serde_json::from_str(text).map_err(refusal)
}

fn refusal(error: serde_json::Error) -> Refusal {
    let (line, column) = (error.line(), error.column());
    let refusal = if error.to_string().starts_with("recursion limit") {
        Refusal::past_limit(&format!("128 levels of nesting at line {line} column {column}"))
    } else {
        Refusal::damaged(error)
    };
    refusal.at(Place::Line { line })
}
