//! The words by which authors say what a passage is for.

use crate::pattern::{Pattern, compiled};
use crate::word_list::lists;

const PROCEDURE: &str = "steps|step[ -]by[ -]step|procedures?|process|protocol|check ?list|instructions|directions|methods?|tasks|workflow|how to|runbook|walkthrough|vorgehen|vorgehensweise|ablauf|schritte|anleitung|durchführung|checkliste|procédures?|étapes|procedimientos?|pasos|procedimentos?";
const PROCEDURE_CJK: &str = "步骤|步驟|流程|手順|절차|체크리스트";
const SURROUNDING: &str = "purpose|scope|objectives?|introduction|overview|background|summary|abstract|materials?|equipment|supplies|reagents|consumables|tools|ingredients|prerequisites?|pre-requisites?|requirements|definitions?|glossary|acronyms|abbreviations|terms|roles|responsibilit(?:y|ies)|references?|resources|related|see also|further reading|links|contents|appendix|appendices|attachments|revisions?|history|changelog|faqs?|frequently asked|troubleshooting|known issues|examples?|notes?|tips|criteria|parameters|constraints|hazards?|precautions|ppe|contacts?|authors|acknowledge?ments|next steps|nächste schritte|zweck|geltungsbereich|einführung|voraussetzungen|objet|matériel|objetivo|alcance|materiales";
const SURROUNDING_CJK: &str = "背景|目的|参考|问题|简介|概述|目录|前提|概要|개요";

static NAMES_PROCEDURE: Pattern =
    Pattern::new(|| compiled(&format!(r"(?-u:\b)(?:{PROCEDURE})(?-u:\b)|étapes|{PROCEDURE_CJK}")));
static NAMES_SURROUNDING: Pattern =
    Pattern::new(|| compiled(&format!(r"(?-u:\b)(?:{SURROUNDING})(?-u:\b)|{SURROUNDING_CJK}")));
static SECTION: Pattern = Pattern::new(|| {
    let name = format!("(?:{PROCEDURE}|{PROCEDURE_CJK}|{SURROUNDING}|{SURROUNDING_CJK})");
    compiled(&format!(
        "^(?:(?:standard|operating|detailed|general|required) )*{name}(?:(?: and| &|,|/)? ?{name})*[:：]?$"
    ))
});
static OPTIONAL: Pattern = Pattern::new(|| {
    compiled(
        r"[(\[（]\s*(?:optional(?:ly)?|if (?:needed|applicable|necessary|required)|optionnel|facultatif|opcional|可选|可選|任意|선택)\s*[)\]）]|^optional(?:ly| step)?\s*[:,.–—-]|^optionally |[–—-] optional$",
    )
});
static JUMP: Pattern = Pattern::new(|| {
    compiled(
        r"(?-u:\b)(?:repeat|(?:go|return|skip|proceed|jump|continue|back)(?: [a-z]+)? (?:to|at|with|from) steps?)(?-u:\b)|重复|跳到",
    )
});
static CONDITION: Pattern = Pattern::new(|| {
    compiled(r"(?:^|[.:;,(] ?)(?:if|unless|otherwise|in case|wenn|falls) |(?-u:\b)only if |如果")
});

pub(super) const VERBS: &str = "add adjust allow apply approve archive ask assign attach call centrifuge change check choose clean click close collect complete configure confirm connect contact copy create cut decide define delete deploy determine discard disconnect document download edit email empty enable ensure enter fill find follow get give go identify incubate inform insert inspect install invite keep label let load lock log look make mark measure merge mix move notify obtain open pick place pour prepare press print pull push put read record remove repeat replace report request restart return review rinse run save scan schedule select send set share sign start stop store submit switch take tell test transfer turn type unplug update upload use verify wait wash wear weigh wipe write";

/// What a heading says of its section.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Topic {
    Procedure,
    /// Purpose, materials, references and the like.
    Surrounding,
    Unknown,
}

fn start(text: &str) -> String {
    text[..text.floor_char_boundary(200)].trim().to_lowercase()
}

pub(super) fn topic(heading: &str) -> Topic {
    let heading = start(super::marker::without_number(heading));
    let last_end = |pattern: &Pattern| pattern.find_iter(&heading).last().map(|found| found.end());
    let is_reference = ["related", "appendix", "example", "troubleshooting"]
        .iter()
        .any(|word| heading.starts_with(word));
    // The last noun decides: "Process overview" is an overview.
    match (last_end(&NAMES_PROCEDURE), last_end(&NAMES_SURROUNDING)) {
        _ if is_reference => Topic::Surrounding,
        (Some(procedure), other) if Some(procedure) > other => Topic::Procedure,
        (_, Some(_)) if !is_command(&heading) => Topic::Surrounding,
        _ => Topic::Unknown,
    }
}

/// The whole text is a usual name of a section, such as `Materials and equipment:`.
pub(crate) fn names_section(text: &str) -> bool {
    text.len() < 60 && SECTION.is_match(&start(text)) && !is_aside(text)
}

/// A sentence such as "Follow these steps:".
pub(super) fn announces_steps(text: &str) -> bool {
    let end = text[text.floor_char_boundary(text.len().saturating_sub(80))..].to_lowercase();
    NAMES_PROCEDURE.is_match(&end) || end.contains("do the following") || end.contains("as follows")
}

pub(crate) fn is_aside(text: &str) -> bool {
    let asides = ["note", "warning", "caution", "danger", "important", "tip", "注意"];
    asides.contains(&first_word(text).as_str())
}

pub(crate) fn is_command(text: &str) -> bool {
    let word = first_word(text);
    lists(VERBS, &word)
}

pub(crate) fn first_word(text: &str) -> String {
    let mut words = text.split(|c: char| !c.is_alphabetic());
    words.find(|word| !word.is_empty()).unwrap_or_default().to_lowercase()
}

pub(super) fn is_optional(title: &str) -> bool {
    // In mid-sentence, "(if applicable)" is about the words before it, not about the step.
    let title = start(title);
    if title.strip_prefix("optional ").is_some_and(is_command) {
        return true;
    }
    let has_words = |text: &str| text.contains(char::is_alphabetic);
    OPTIONAL
        .find_iter(&title)
        .any(|found| !has_words(&title[..found.start()]) || !has_words(&title[found.end()..]))
}

/// Why prose cannot be said exactly, if it branches.
pub(super) fn branching(text: &str) -> Option<&'static str> {
    let text = text.to_lowercase();
    if JUMP.is_match(&text) {
        Some("it names no steps to repeat or to go to, so it stays as text")
    } else {
        CONDITION.is_match(&text).then_some("a condition in prose stays as text, and is no route")
    }
}

pub(super) fn is_prohibition(text: &str) -> bool {
    let text = start(text);
    ["never", "always", "do not", "don't", "don’t"].iter().any(|words| text.starts_with(words))
}
