//! Documents: a reader for each format, one outline model, and one set of rules on top.

pub(crate) mod html;
pub(crate) mod markdown;
pub(crate) mod operator_spec;
pub(crate) mod outline;
pub(crate) mod pdf;
mod rules;
pub(crate) mod shift;
pub(crate) mod subprocess;
pub(crate) mod text;
pub(crate) mod word;

pub(crate) use self::rules::first_sentence;
pub(crate) use self::rules::vocabulary::is_command;
use crate::formats::Options;
use crate::ledger::Ledger;
use crate::procedure::Procedure;
use crate::refusal::Refusal;
use crate::source::Source;

/// What the rules make of a source's outline, once a script has had its say.
pub(crate) fn procedures(
    source: &Source,
    mut outline: outline::Outline,
    options: &Options,
    ledger: &mut Ledger,
) -> Result<Vec<Procedure>, Refusal> {
    options.script.edit(&source.path, &mut outline);
    match outline.section.take() {
        Some(section) => rules::procedures(
            outline,
            &Options { section: Some(section), ..options.clone() },
            ledger,
        ),
        None => rules::procedures(outline, options, ledger),
    }
}
