//! Approvals, which may be refused.

use super::sentence::{Sentence, Word, bare, clause};
use super::verbs::{Command, Verb};
use super::{Request, Wanted};
use crate::procedure::{Ask, Name};

pub(super) const ANSWERS: [&str; 2] = ["Approved", "Not approved"];

/// The reason for a marker.
pub(crate) const OPEN_REFUSAL: &str = "the source does not say what follows if approval is refused, so the work goes on; say what should";

const APPROVALS: &str = "approval approvals sign-off signoff authorization authorisation";
/// After these, the approval itself is meant, and not an "approval form" or "authorization code".
const AFTER: &str = "from of for by to on in before and prior via through";
const REFUSALS: &str = "reject rejects deny denies decline declines disapprove disapproves refuse";

pub(super) fn of(sentence: &Sentence<'_>, command: &Command) -> Option<Request> {
    let whole = clause(&sentence.words[command.at..]);
    let ends =
        |word: &Word<'_>| word.is("before prior then via through so") || word.remark().is_some();
    let whole = &whole[..whole.iter().position(ends).unwrap_or(whole.len())];
    let object = whole.get(command.object - command.at..)?;
    let label = if command.verb == Verb::Approve {
        matches!(object, [or, refuse, ..] if or.is("or") && refuse.is(REFUSALS)).then_some(whole)?
    } else if whole[0].is("have get")
        && object.iter().take(5).skip(2).any(|word| word.is("approve approved"))
        && !object.iter().any(|word| word.is("been an"))
    {
        whole
    } else {
        let at = object.iter().take(6).position(|word| word.is(APPROVALS))?;
        let is_head = object.get(at + 1).is_none_or(|next| next.is(AFTER));
        let is_object = !object[..at].iter().any(|word| word.is("for of to with from ready"));
        (is_head && is_object && !whole[0].is("have")).then(|| bare(object))?
    };
    // What follows "and" is another command, unless it names a second approver.
    let is_command =
        |pair: &[Word<'_>]| pair[0].is("and") && crate::document::is_command(pair[1].text);
    let label = &label[..label.windows(2).position(is_command).unwrap_or(label.len())];
    let label =
        label.split_last().filter(|(last, _)| last.is("and")).map_or(label, |(_, rest)| rest);
    let label = Some(sentence.quote(label)).filter(|label| !label.is_empty())?;
    Some(Request { label: label.into(), noun: "approval".into(), wanted: Wanted::Approval })
}

/// Whether a passage says what is done when approval is refused.
pub(crate) fn covers_refusal(text: &str) -> bool {
    const OUTCOMES: [&str; 12] = [
        "reject",
        "denie",
        "denial",
        "declin",
        "refus",
        "disapprov",
        "approved",
        "approves",
        "not approve",
        "not granted",
        "not given",
        "not obtained",
    ];
    let text = text.to_lowercase();
    let is_about_it = |rest: &str| {
        let rest = &rest[..rest.floor_char_boundary(100)];
        let condition = rest.split([',', '.', ';']).next().unwrap_or(rest);
        OUTCOMES.iter().any(|outcome| condition.contains(outcome))
    };
    let mut conditions = ["if ", "unless ", "in case ", "until "].into_iter();
    conditions.any(|word| text.split(word).skip(1).any(is_about_it))
        || ["on rejection", "when rejected", "rejected:", "denied:"]
            .iter()
            .any(|it| text.contains(it))
}

/// Whether a condition such as "the request is rejected" says that approval was given, if it says
/// no more than that.
pub(crate) fn outcome(condition: &str) -> Option<bool> {
    let sentence = Sentence::new(condition);
    let words = &sentence.words;
    let by = words.iter().position(|word| word.is("by")).unwrap_or(words.len());
    let (last, before) = words[..by].split_last()?;
    let is_approved = if last.is("approved approves approve") {
        true
    } else if last.is("granted given obtained received") {
        before.iter().any(|word| word.is(APPROVALS)).then_some(true)?
    } else {
        (last.is(REFUSALS) || last.is("rejected denied declined refused disapproved"))
            .then_some(false)?
    };
    let is_denied = before.iter().any(|word| word.is("not no") || word.lower.ends_with("n't"));
    let says_more = words.len() > 8 || words.iter().any(|word| word.is("and or but access"));
    (!says_more).then_some(is_approved != is_denied)
}

/// Whether it is the question of an approval.
pub(crate) fn is_approval(ask: &Ask) -> bool {
    matches!(ask.name, Name::Added(_)) && ask.options.iter().map(|it| it.label.as_str()).eq(ANSWERS)
}
