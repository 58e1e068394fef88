//! UiPath Maestro cases: two readers fill one [`model`], and [`workflow`] turns that into a procedure.

mod account;
mod assignment;
mod design;
mod design_blocks;
mod design_rows;
mod entry;
mod expression;
mod guards;
mod known;
mod model;
mod order;
mod plan;
mod plan_json;
mod plan_rules;
mod plan_text;
mod questions;
mod workflow;

use crate::formats::{Options, Reader};
use crate::ledger::Ledger;
use crate::procedure::Procedure;
use crate::refusal::Refusal;
use crate::source::Source;

pub(crate) struct UiPath;

impl Reader for UiPath {
    fn extensions(&self) -> &'static [&'static str] {
        &["case", "json", "md"]
    }

    fn recognises(&self, source: &Source) -> bool {
        if !source.is_text() {
            return false;
        }
        let Ok(text) = source.text(&mut Ledger::default()) else { return false };
        if is_json(&text) {
            // A damaged plan is still known by its name.
            source.path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("caseplan"))
                || plan::is_plan(&text)
        } else {
            design::is_design(&text)
        }
    }

    fn read(
        &self,
        source: &Source,
        _: &Options,
        ledger: &mut Ledger,
    ) -> Result<Vec<Procedure>, Refusal> {
        let text = source.text(ledger)?;
        let case = if is_json(&text) { plan::read(&text, ledger)? } else { design::read(&text)? };
        Ok(vec![workflow::procedure(&case, ledger)])
    }
}

/// Also behind a comment or in a code fence, so that the refusal points there.
fn is_json(text: &str) -> bool {
    let is_wrapping =
        |line: &&str| line.is_empty() || line.starts_with("//") || line.starts_with("```");
    text.lines()
        .map(str::trim)
        .find(|line| !is_wrapping(line))
        .is_some_and(|line| line.starts_with('{'))
}
