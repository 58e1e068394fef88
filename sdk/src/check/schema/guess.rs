//! Telling the errors that rest on our reconstruction of the schemas from those that rest on the
//! standard's text. `docs/schemas.md` lists the guesses for users.

use cuddler_rules::json::Node;
use cuddler_rules::path::{self, FileKind};
use jsonschema::ValidationError;
use jsonschema::error::ValidationErrorKind as Problem;

use super::trail::{Trail, strings};
use crate::Diagnostic;
use crate::schemas::Schema;

/// Keys whose very names we chose, in objects that the standard describes.
const OUR_KEYS: [&str; 3] = ["path", "rules", "complete"];

/// Keys that the standard names, without saying that they must be there, or at that level.
const REQUIRED_BY_US: [&str; 4] = ["default", "downloadUrl", "packageSha256", "supportAssets"];

/// Keys that the standard names, without saying all that they may hold. The first two could
/// mark completion.
const TYPED_BY_US: [&str; 7] =
    ["default", "nextQuestionId", "format", "author", "organization", "categories", "tags"];

/// Says in the help of `fault` that the file may be right, and what to do if it is.
pub(in crate::check) fn admit(fault: &mut Diagnostic) {
    const NOTE: &str = "this shape is provisional, our guess where the standard is silent; check \
        against official schemas with `--schemas DIR`, and load such files through a dialect";
    fault.help = Some(match &fault.help {
        Some(help) => format!("{help} ({NOTE})"),
        None => NOTE.into(),
    });
}

/// Whether `error`, which is about `value` and is reported `at` it or at one of its keys, rests on
/// a guess. Of other people's schemas we know only what they mark as provisional.
pub(super) fn is_behind(
    error: &ValidationError<'_>,
    schema: &Schema,
    trail: &Trail<'_>,
    value: Node<'_>,
    at: Node<'_>,
) -> bool {
    if !trail.is_ours {
        return trail.is_provisional;
    }
    let pointer = error.instance_path().as_str();
    let is_index = |token: &&str| token.bytes().all(|byte| byte.is_ascii_digit());
    let key = pointer.rsplit('/').find(|token| !is_index(token)).unwrap_or_default();
    match error.kind() {
        Problem::Pattern { .. } if key == "path" || key.ends_with("Path") => {
            !breaks_the_standard(key, &value.as_str().unwrap_or_default())
        }
        _ if trail.is_provisional => true,
        Problem::AdditionalProperties { .. } => {
            // The opening of the official questionnaire schema shows that its root is closed.
            let is_known_closed =
                pointer.is_empty() && schema.kind == Some(FileKind::Questionnaire);
            let meant = trail.meant_key(&at.as_str().unwrap_or_default(), value);
            let misspells_required = meant.is_some_and(|meant| {
                strings(&trail.schema["required"]).any(|key| key == meant) && !is_our_demand(meant)
            });
            !is_known_closed && !misspells_required
        }
        Problem::Required { property } => property.as_str().is_some_and(is_our_demand),
        Problem::MinItems { .. } => key != "conversation",
        Problem::MinLength { .. } => true,
        _ => TYPED_BY_US.contains(&key),
    }
}

/// Whether we made `key` up. A key that is like it is then no misspelling, but another guess.
pub(super) fn is_our_word(key: &str, trail: &Trail<'_>) -> bool {
    trail.is_provisional || (trail.is_ours && OUR_KEYS.contains(&key))
}

/// Whether the target of a dangling route may be another way to say that the step is complete.
pub(in crate::check) fn may_mark_completion(target: Node<'_>) -> bool {
    const WORDS: [&str; 8] =
        ["complete", "completed", "complete-step", "done", "end", "finish", "none", "stop"];
    WORDS.iter().any(|word| target.is(word))
}

fn is_our_demand(key: &str) -> bool {
    OUR_KEYS.contains(&key) || REQUIRED_BY_US.contains(&key)
}

/// Whether a path is wrong in any alphabet.
fn breaks_the_standard(key: &str, path: &str) -> bool {
    let kind = match key {
        "path" => FileKind::Workflow,
        "questionnairePath" => FileKind::Questionnaire,
        "scriptPath" => FileKind::Script,
        _ => return !path::is_confined(path),
    };
    kind.reference_fault(path).is_some()
}
