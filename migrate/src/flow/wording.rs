//! A condition as a question, in the source's own words.

use std::ops::Range;

use super::sentence::Sentence;
use crate::word_list::lists;

const LONGEST_TITLE: usize = 300;
const DENIALS: &str = "not no never cannot isn't aren't wasn't weren't doesn't don't didn't hasn't haven't can't won't";
const OPPOSITES: [(&str, &str); 7] = [
    (
        "pass passes passed succeeds succeeded successful success",
        "fail fails failed unsuccessful failure",
    ),
    ("approved accepted granted", "rejected denied declined refused"),
    ("valid correct complete", "invalid incorrect incomplete"),
    ("present found available", "absent missing unavailable"),
    ("enabled on", "disabled off"),
    ("true", "false"),
    ("positive", "negative"),
];

/// What must hold.
#[derive(Debug, Clone)]
pub(super) struct Case {
    /// Such as "The label is worn", for an option.
    pub(super) label: String,
    /// Such as "Is the label worn?"
    pub(super) question: String,
    /// The source asks it with a question mark.
    pub(super) is_written_question: bool,
    /// Its words in lower case, less those that deny or only help a verb.
    stems: Vec<String>,
    is_denied: bool,
}

impl Case {
    pub(super) fn of(sentence: &Sentence<'_>, words: Range<usize>) -> Self {
        let (mut stems, mut is_denied) = (Vec::new(), false);
        for index in words.clone().filter(|index| !sentence.is_break(*index)) {
            if sentence.is(index, DENIALS) {
                is_denied = !is_denied;
            } else if !sentence
                .is(index, "the a an any is are was were do does did has have can still")
            {
                stems.push(sentence.at(index).into());
            }
        }
        let label = capitalised(sentence.text(words.clone()));
        let question = question(sentence, words);
        Self { label, question, is_written_question: false, stems, is_denied }
    }

    /// One that is asked as it is written.
    pub(super) fn asking(text: &str) -> Self {
        let label = capitalised(text);
        Self {
            question: format!("{label}?"),
            label,
            is_written_question: false,
            stems: Vec::new(),
            is_denied: false,
        }
    }

    /// Whether one says what the other denies.
    pub(super) fn is_denial_of(&self, other: &Self) -> bool {
        let same = |(one, other): (&String, &String)| {
            one.trim_end_matches('s') == other.trim_end_matches('s')
        };
        // "If it is not set" may follow "If the flag is set".
        let is_short = |case: &Self| case.stems.first().is_some_and(|it| lists("it they", it));
        let agrees = if is_short(other) && other.stems.len() > 1 {
            self.stems.ends_with(&other.stems[1..])
        } else {
            self.stems.len() == other.stems.len() && self.stems.iter().zip(&other.stems).all(same)
        };
        self.is_denied != other.is_denied && !self.stems.is_empty() && agrees
    }

    /// Whether they differ as "approved" and "rejected" do, so that there is no third case.
    pub(super) fn is_opposite_of(&self, other: &Self) -> bool {
        let (Some(one), Some(another)) = (self.stems.last(), other.stems.last()) else {
            return false;
        };
        let is_pair = |(good, bad): &(&str, &str)| {
            lists(good, one) && lists(bad, another) || lists(bad, one) && lists(good, another)
        };
        let has_same_subject = self.stems[..self.stems.len() - 1]
            == other.stems[..other.stems.len() - 1]
            || other.stems.len() == 1
            || other.stems.len() == 2 && lists("it they", &other.stems[0]);
        self.is_denied == other.is_denied && has_same_subject && OPPOSITES.iter().any(is_pair)
    }
}

fn question(sentence: &Sentence<'_>, words: Range<usize>) -> String {
    let text = shortened(sentence.text(words.clone()));
    if !sentence.is_english() {
        return format!("{}?", capitalised(&text));
    }
    if words.len() == 1
        && sentence.is(words.start, "necessary needed required applicable desired possible")
    {
        let action = shortened(sentence.text(words.end..sentence.len()));
        return format!("Is this {text}{}{action}?", if action.is_empty() { "" } else { ": " });
    }
    let is_single = sentence.find(words.clone(), DENIALS).is_none()
        && sentence.find(words.clone(), "and or but , (").is_none();
    if is_single && sentence.at(words.start) == "you" && words.len() > 2 {
        if sentence
            .is(words.start + 1, "want need wish see use plan know get receive find prefer intend")
        {
            return format!("Do {text}?");
        }
        if sentence.is(words.start + 1, "are were can") {
            let rest = shortened(sentence.text(words.start + 2..words.end));
            return format!("{} you {rest}?", capitalised(sentence.at(words.start + 1)));
        }
    }
    // Only one plain clause can be turned round without changing what it says.
    let is_plain =
        is_single && sentence.find(words.clone(), "that which who when if whether you").is_none();
    let verb = sentence.find(words.start + 1..words.end.min(words.start + 7), "is are was were");
    match verb.filter(|verb| is_plain && verb + 1 < words.end && text.len() < LONGEST_TITLE) {
        Some(verb) => {
            let (subject, rest) =
                (sentence.text(words.start..verb), sentence.text(verb + 1..words.end));
            format!("{} {subject} {rest}?", capitalised(sentence.at(verb)))
        }
        None if is_single && words.len() <= 3 => format!("{}?", capitalised(&text)),
        None => format!("Does this apply: {text}?"),
    }
}

/// What a following "If yes" answers: the sentence's question, or what it says to check.
pub(super) fn asked_by(sentence: &Sentence<'_>) -> Option<Case> {
    let end = sentence.len();
    if sentence.ends_with("?") {
        return Some(Case { is_written_question: true, ..Case::asking(sentence.whole()) });
    }
    let check = "check verify confirm determine see ensure sure ask test decide";
    let is_lead = |at: &usize| {
        sentence.at(*at) == "whether"
            || sentence.is(*at, "if that") && lists(check, sentence.before(*at))
    };
    let start = sentence.past((0..end).find(is_lead)? + 1, "or not");
    let end = if sentence.is_break(end - 1) { end - 1 } else { end };
    (start < end).then(|| Case::of(sentence, start..end))
}

pub(super) fn capitalised(text: &str) -> String {
    let text = shortened(text);
    // A name such as `max_size` or `pH` keeps its case.
    let first_word = text.split(' ').next().unwrap_or_default();
    let mut letters = text.chars();
    match letters.next() {
        Some(first) if first_word.chars().all(|c| c.is_lowercase() || "'’-,".contains(c)) => {
            first.to_uppercase().chain(letters).collect()
        }
        _ => text,
    }
}

pub(super) fn shortened(text: &str) -> String {
    match text.char_indices().nth(LONGEST_TITLE) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}
