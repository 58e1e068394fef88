//! What one sentence says about the flow: under which condition, what to do, and where to go.

use std::ops::Range;

use super::goal::{self, Goal, Phrase, Step};
use super::sentence::Sentence;
use super::wording::{self, Case};
use crate::document::is_command;
use crate::word_list::lists;

const SEPARATORS: &str = ", : → - then ;";
const AUXILIARIES: &str = "is are was were has have will can may does";

#[derive(Debug, Clone)]
pub(super) enum Test {
    Always,
    /// It applies if the case holds, or else if it does not.
    Case {
        case: Case,
        holds: bool,
    },
    /// "If yes" or "if not", about what was said before.
    Answer(bool),
    Otherwise,
}

#[derive(Debug, Clone)]
pub(super) struct Clause {
    pub(super) quote: String,
    pub(super) test: Test,
    pub(super) goal: Option<Goal>,
    /// A goal that cannot be placed needs a marker.
    pub(super) is_explicit: bool,
    /// What to do, apart from going somewhere.
    pub(super) action: Option<String>,
    /// Nothing in its sentence comes before its condition.
    pub(super) opens_sentence: bool,
    /// It ends with a colon, and so goes on in what follows.
    pub(super) announces: bool,
}

/// A condition, and the words that depend on it.
struct Split {
    test: Test,
    start: usize,
    consequence: Range<usize>,
}

/// `is_listed`: it opens an item of a list or a row, where a label can be a condition.
pub(super) fn read(sentence: &Sentence<'_>, is_listed: bool) -> Option<Clause> {
    if sentence.ends_with("?") {
        return None;
    }
    let mut phrase = goal::find(sentence);
    let split = leading(sentence, phrase.as_ref())
        .or_else(|| trailing(sentence, phrase.as_ref()?))
        .or_else(|| labelled(sentence, &mut phrase, is_listed));
    if let Some(Split { test: Test::Answer(_) | Test::Otherwise, consequence, .. }) = &split {
        phrase = phrase.or_else(|| goal::bare(sentence, consequence.start));
    }
    let Split { test, start, consequence } = match split {
        Some(split) => split,
        None if phrase.is_some() => unconditional(sentence, phrase.as_ref()?)?,
        None => return only_if(sentence),
    };

    let first = sentence.past(consequence.start, SEPARATORS);
    let has_action = match &phrase {
        Some(phrase) if phrase.words == consequence => false,
        // "Go to the settings" may turn out to name no step.
        None | Some(Phrase { goal: Goal::Go(Step::Title(_)), .. }) => is_action(sentence, first),
        Some(Phrase { words, .. }) => {
            let after = sentence.past(words.end, ", - ; and then");
            let goes_on = after > words.end && after < consequence.end;
            verb_at(sentence, first) < words.start && is_action(sentence, first)
                || goes_on && is_action(sentence, after)
        }
    };
    let action = has_action.then(|| wording::capitalised(sentence.text(first..consequence.end)));
    Some(Clause {
        quote: wording::shortened(sentence.whole()),
        action: action.filter(|_| !matches!(test, Test::Always)),
        test,
        is_explicit: phrase.as_ref().is_some_and(|phrase| phrase.is_explicit),
        goal: phrase.map(|phrase| phrase.goal),
        opens_sentence: start == 0,
        announces: sentence.ends_with(":"),
    })
}

/// "If …, do this."
fn leading(sentence: &Sentence<'_>, phrase: Option<&Phrase>) -> Option<Split> {
    let limit = phrase.map_or(sentence.len(), |phrase| phrase.words.start);
    let opens = |at: &usize| {
        let is_opener = match sentence.at(*at) {
            "if" | "unless" | "otherwise" | "else" => true,
            "when" => phrase.is_some_and(|phrase| phrase.is_explicit),
            "in" => {
                sentence.at(at + 1) == "case"
                    || sentence.is(at + 2, "event") && sentence.is(at + 3, "of that")
            }
            _ => false,
        };
        let before = sentence.before(*at);
        let is_free =
            sentence.is_break(at.wrapping_sub(1)) || lists("and but or note important", before);
        is_opener && (*at == 0 || before == ":" || is_free && phrase.is_some())
    };
    let start = (0..limit).find(opens)?;
    let mut first = start + 1;
    if sentence.is(start, "otherwise else") {
        let next = sentence.past(first, ",");
        if sentence.at(next) != "if" {
            return Some(Split {
                test: Test::Otherwise,
                start,
                consequence: first..sentence.len(),
            });
        }
        first = next + 1;
    } else if sentence.at(start) == "in" {
        first = sentence.past(first, "the");
        first = sentence.past(first + 1, "of that");
    }
    let end = condition_end(sentence, first..limit, phrase.is_some())?;
    // "Replace it, if necessary, and go to step 4" goes there in any case.
    if start > 0 && sentence.is(sentence.past(end, ", )"), "and") {
        return None;
    }
    let test = test(sentence, first..end, sentence.at(start) != "unless");
    Some(Split { test, start, consequence: end..sentence.len() })
}

/// A condition may hold commas of its own, so it ends at the one that an order follows.
fn condition_end(sentence: &Sentence<'_>, words: Range<usize>, has_goal: bool) -> Option<usize> {
    let (mut depth, mut separators) = (0_usize, Vec::new());
    for at in words.clone().skip(1) {
        match sentence.at(at) {
            "(" => depth += 1,
            ")" => depth = depth.saturating_sub(1),
            "-" if sentence.at(at + 1).starts_with(char::is_numeric) => {}
            word if depth == 0 && lists(SEPARATORS, word) => separators.push(at),
            _ => {}
        }
    }
    let is_end = |at: &&usize| {
        let next = sentence.past(**at, SEPARATORS);
        sentence.find(**at..next, "then →").is_some()
            || next >= words.end
            || sentence.is(next, "you we it this there")
            || is_action(sentence, next)
    };
    if let Some(end) = separators.iter().find(is_end).or(separators.first()) {
        return Some(*end);
    }
    if sentence.is(words.start, "yes no so") && is_action(sentence, words.start + 1) {
        return Some(words.start + 1);
    }
    let mut end = words.end;
    while end > words.start && sentence.is(end - 1, "you we can may should must will please just") {
        end -= 1;
    }
    (end > words.start && has_goal).then_some(end)
}

fn test(sentence: &Sentence<'_>, words: Range<usize>, holds: bool) -> Test {
    const DENIALS: &str =
        "no not false isn't aren't doesn't don't didn't hasn't haven't wasn't can't cannot";
    const ECHOES: &str = "yes so true it it's they there you this that that's is are does do did has have was can one the case answer";
    let is_echo = |at: usize| sentence.is(at, DENIALS) || sentence.is(at, ECHOES);
    if words.clone().all(is_echo) {
        return Test::Answer(sentence.find(words, DENIALS).is_none() == holds);
    }
    Test::Case { case: Case::of(sentence, words), holds }
}

/// "Go to step 4 if …", "repeat steps 2 to 4 until …"
fn trailing(sentence: &Sentence<'_>, phrase: &Phrase) -> Option<Split> {
    let leads_back = matches!(phrase.goal, Goal::Repeat { .. } | Goal::Go(_));
    let openers = match phrase.goal {
        Goal::Repeat { .. } => "if unless until till while bis jusqu'à hasta até",
        Goal::Go(_) => "if unless until",
        _ => "if unless when",
    };
    let opener = sentence.find(phrase.words.end..sentence.len(), openers)?;
    // In "go to step 4 and check if it is on", the condition is another verb's.
    let between = phrase.words.end..opener;
    let is_own = sentence.find(between, "and check see verify determine even").is_none();
    let is_until = !sentence.is(opener, "if unless when while");
    let first = sentence.past(opener + 1, "que ce");
    let end = sentence.find(first..sentence.len(), "; then").unwrap_or(sentence.len());
    let end = (first..end).rfind(|at| !sentence.is_break(*at) || sentence.at(*at) == ")")? + 1;
    if !(is_own || is_until && leads_back) {
        return None;
    }
    let holds = !is_until && sentence.at(opener) != "unless";
    let test = match end - first {
        _ if sentence.ends_with(":") && is_until => offer(sentence, phrase),
        1 if sentence.is(first, "necessary needed required") && holds => offer(sentence, phrase),
        _ => test(sentence, first..end, holds),
    };
    Some(Split { test, start: phrase.words.start, consequence: phrase.words.clone() })
}

/// "Yes: go to step 4", "No errors → step 5", "For existing clusters, skip to step 2"
fn labelled(
    sentence: &Sentence<'_>,
    phrase: &mut Option<Phrase>,
    is_listed: bool,
) -> Option<Split> {
    let limit = phrase.as_ref().map_or(sentence.len(), |phrase| phrase.words.start);
    let end = sentence.find(1..limit, "→").or_else(|| sentence.find(1..limit, ": - ,"))?;
    let consequence = end..sentence.len();
    let is_label = is_listed || sentence.at(end) != "," || phrase.is_some();
    if end == 1 && sentence.is(0, "yes no 是 否") && is_label {
        return Some(Split {
            test: Test::Answer(sentence.is(0, "yes 是")), start: 0, consequence
        });
    }
    let is_next = sentence.is(0, "next then goto go") && sentence.past(1, "step to") == end;
    if phrase.is_none() && (is_next || sentence.at(end) == "→" && sentence.is(end + 1, "step")) {
        *phrase = goal::bare(sentence, end);
    }
    let phrase = phrase.as_ref()?;
    if is_next {
        return Some(Split { test: Test::Always, start: 0, consequence });
    }
    let is_remark =
        sentence.is(0, "note important warning caution tip action then finally once after");
    let first = sentence.past(0, "should where whenever provided assuming that");
    let is_case = match sentence.at(end) {
        "," if first > 0 => first < end,
        "," => sentence.is(0, "for on with without upon") && phrase.is_explicit,
        "→" => !is_action(sentence, 0),
        _ => is_listed && !is_action(sentence, 0),
    };
    let is_place = matches!(phrase.goal, Goal::Go(Step::Title(_))) && !phrase.is_explicit;
    if !is_case
        || is_remark
        || is_place
        || matches!(phrase.goal, Goal::Repeat { .. }) && sentence.at(end) == ","
    {
        return None;
    }
    let test = Test::Case { case: Case::of(sentence, first.min(end - 1)..end), holds: true };
    Some(Split { test, start: 0, consequence })
}

fn unconditional(sentence: &Sentence<'_>, phrase: &Phrase) -> Option<Split> {
    let is_offered = sentence.find(0..phrase.words.start, "can may free optionally or").is_some();
    let test = match &phrase.goal {
        Goal::Perform { .. } => return None,
        Goal::Go(Step::Title(_)) if is_offered => return None,
        Goal::Repeat { .. } => offer(sentence, phrase),
        Goal::Skip { first: Step::Relative(0), .. } => offer(sentence, phrase),
        Goal::Stop if is_offered => return None,
        _ if is_offered => offer(sentence, phrase),
        _ => Test::Always,
    };
    Some(Split { test, start: phrase.words.start, consequence: phrase.words.clone() })
}

/// Asks whether to do what the sentence says.
fn offer(sentence: &Sentence<'_>, phrase: &Phrase) -> Test {
    let has_reason = sentence.is(0, "for to");
    let start = if has_reason { 0 } else { phrase.words.start };
    Test::Case { case: Case::asking(sentence.text(start..sentence.len())), holds: true }
}

/// "Run this only if …", which is about its whole step, and "Replace the label if it is worn".
fn only_if(sentence: &Sentence<'_>) -> Option<Clause> {
    let opener = sentence.find(1..sentence.len(), "if unless")?;
    let verb = if sentence.before(opener) == "only" { opener - 1 } else { opener };
    let end = (opener..sentence.len()).rfind(|at| !sentence.is_break(*at))? + 1;
    let lead = sentence.past(0, "only run do perform needed required applies this");
    let is_about_step = lead == opener && sentence.find(0..opener, "only").is_some();
    // Here "if" means "whether", or the condition is about a part of the sentence only.
    let others = "check see verify determine ask confirm test know decide note record indicate \
        report tell out even as and or , ; : ( - that to";
    let is_simple = is_action(sentence, 0)
        && sentence.find(0..opener, others).is_none()
        && sentence.find(opener..end, ", ; : (").is_none()
        && end > opener + 2;
    if !is_about_step && !is_simple || end == opener + 1 {
        return None;
    }
    let own = Goal::Perform { first: Step::Relative(0), last: Step::Relative(0) };
    Some(Clause {
        quote: wording::shortened(sentence.whole()),
        test: Test::Case {
            case: Case::of(sentence, opener + 1..end),
            holds: sentence.at(opener) == "if",
        },
        goal: is_about_step.then_some(own),
        is_explicit: false,
        action: (!is_about_step).then(|| wording::capitalised(sentence.text(0..verb))),
        opens_sentence: true,
        announces: false,
    })
}

/// Where the verb is in "then please restart it" and "you will need to restart it".
fn verb_at(sentence: &Sentence<'_>, start: usize) -> usize {
    let at = sentence.past(start, "then please first also now just simply immediately manually");
    let verb = sentence.past(at + 1, "will must should shall need have to also first");
    let is_duty = sentence.find(at + 1..verb, "must should shall to").is_some();
    if sentence.is(at, "you you'll we") && is_duty { verb } else { at }
}

/// Whether an order starts at this word.
pub(super) fn is_action(sentence: &Sentence<'_>, start: usize) -> bool {
    const NO_VERBS: &str = "the a an this that these those it they you we there he she i all any \
        each some no not none and or but so such for with in on at by as to of from is are was \
        were has have will can may see refer note consider continue proceed ignore never don't \
        because since which when while one both what how";
    const OBJECTS: &str =
        "the a an it them this these those your all any each its their and to with for up sure";
    let at = verb_at(sentence, start);
    let word = sentence.at(at);
    if sentence.is_break(at) || lists(NO_VERBS, word) || sentence.is(at + 1, "not nothing") {
        return false;
    }
    // In "the cable, plug or socket is worn", "plug" is part of a subject.
    let opens_clause =
        ", ; : ( that whether if sure until which when ensure verify confirm check what where";
    let end = sentence.find(at..sentence.len(), opens_clause).unwrap_or(sentence.len());
    if sentence.find(at + 1..end.min(at + 5), AUXILIARIES).is_some() {
        return false;
    }
    let is_inflected = word.ends_with('s') && !word.ends_with("ss")
        || ["ed", "ing", "ly"].iter().any(|ending| word.ends_with(ending));
    let has_object =
        sentence.is(at + 1, OBJECTS) || sentence.is(at + 1, ".") || at + 1 == sentence.len();
    let is_word = word.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-');
    is_command(word) || has_object && is_word && !is_inflected && sentence.is_english()
}
