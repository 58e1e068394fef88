//! The unit and the limits of a reading.
//!
//! Limits never become a range: a range asks again, and a reading out of limits must be recorded.

use super::nouns;
use super::sentence::{Sentence, Word, bare, lists};
use super::units;
use crate::markdown_text::one_line;
use crate::procedure::Ask;

const BOUNDS: &str = "between within least most than below above under over exceed exceeds max \
    maximum min minimum from to < > ≤ ≥ <= >= ± +/-";
const MODALS: &str = "must should shall";
const LIMIT_NOUNS: &str = "range limit limits tolerance spec specification acceptable acceptance \
    expected target allowed";
const LONGEST_IN_TITLE: usize = 60;

#[derive(Default, Clone)]
pub(crate) struct Gauge {
    pub(super) unit: Option<String>,
    /// In the source's words.
    pub(super) limits: Option<String>,
}

impl Gauge {
    /// From the cells of a row, each after its header, such as Unit, Min and Max.
    pub(crate) fn of_cells<'a>(cells: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        const HEADERS: &str =
            "min minimum max maximum range limit limits tolerance spec specification";
        let (mut gauge, mut limits, mut implied) = (Self::default(), Vec::new(), None);
        for (header, cell) in cells {
            if header.len() > LONGEST_IN_TITLE || cell.len() > LONGEST_IN_TITLE {
                continue;
            }
            let (header, cell) = (one_line(header), one_line(cell));
            let (name, value) = (Sentence::new(&header), Sentence::new(&cell));
            if lists("unit units uom", &header.to_lowercase()) {
                gauge.unit = units::of_label(&format!("___{cell}")).or(gauge.unit);
            } else if name.words.iter().any(|word| word.is(HEADERS))
                && !name.words.iter().any(|word| word.is("time duration date score points"))
                && (has_bound(&value.words) || value.words.first().is_some_and(Word::is_number))
                && limits.len() < 4
            {
                implied = implied
                    .or(units::named(&name, &name.words))
                    .or(units::after_number(&value, &value.words));
                limits.push(format!("{header}: {cell}"));
            }
        }
        gauge.complete(Self {
            unit: implied,
            limits: (!limits.is_empty()).then(|| limits.join(", ")),
        });
        gauge
    }

    /// From the text of a question that is known to ask for a number.
    pub(crate) fn of_title(title: &str) -> Self {
        Self { unit: units::of_label(title), limits: None }
    }

    pub(crate) fn has_limits(&self) -> bool {
        self.limits.is_some()
    }

    /// It has both a unit and limits.
    pub(crate) fn is_complete(&self) -> bool {
        self.unit.is_some() && self.has_limits()
    }

    /// Takes from `other` what it lacks.
    pub(crate) fn complete(&mut self, other: Self) {
        self.unit = self.unit.take().or(other.unit);
        self.limits = self.limits.take().or(other.limits);
    }

    /// Gives a question for a number its unit, and its limits in the title and as a hint.
    pub(crate) fn describe(self, mut ask: Ask) -> Ask {
        if let Some(limits) = self.limits {
            if limits.len() <= LONGEST_IN_TITLE && !ask.title.contains(&limits) {
                ask.title = format!("{} ({limits})", ask.title);
            }
            ask.hints.push(format!("Record the actual value, even outside its limits ({limits})."));
        }
        Ask { unit: self.unit, ..ask }
    }

    /// What the words after a reading's name say, as in "in mm (9.8 to 10.2)" or "is below 5 °C".
    pub(super) fn after(sentence: &Sentence<'_>, words: &[Word<'_>]) -> Self {
        let mut gauge = Self { unit: units::named(sentence, words), limits: None };
        for (index, word) in words.iter().enumerate() {
            if let Some(remark) = word.remark() {
                let inner = Sentence::new(remark);
                if !inner.words.iter().any(|word| word.is("e.g eg example step steps see")) {
                    gauge.complete(Self::stated(&inner, &inner.words));
                }
            } else if word.is("is reads lies falls stays remains") {
                gauge.complete(Self::stated(sentence, &words[index + 1..]));
            } else if word.is(MODALS) || word.is(LIMIT_NOUNS) || word.is("between") {
                gauge.complete(Self::stated(sentence, &words[index..]));
            }
        }
        gauge
    }

    /// What a later sentence says of the reading with this noun, which it may call "it" if that
    /// is the only one.
    pub(super) fn in_sentence(sentence: &Sentence<'_>, noun: &str, is_alone: bool) -> Self {
        let words = bare(&sentence.words);
        let modal = words.iter().take(6).position(|word| word.is(MODALS));
        let subject = &words[..modal.unwrap_or(words.len().min(3))];
        let is_named = subject.iter().any(|word| word.lower == noun);
        let is_implied = is_alone
            && (subject.is_empty()
                || subject.iter().any(|word| word.is("it") || nouns::is_general(&word.lower)));
        let start = match modal {
            _ if words.iter().any(Word::is_condition) => None,
            Some(modal) => (is_named || is_implied).then_some(modal),
            None => {
                let names_limits = subject.iter().any(|word| word.is(LIMIT_NOUNS));
                (names_limits && (is_named || is_alone)).then_some(0)
            }
        };
        start.map(|start| Self::stated(sentence, &words[start..])).unwrap_or_default()
    }

    /// These words as limits, if they bound a number.
    pub(super) fn stated(sentence: &Sentence<'_>, words: &[Word<'_>]) -> Self {
        let is_exact = || {
            matches!(words, [modal, verb, number, ..]
                if modal.is(MODALS) && verb.is("be read") && number.is_number())
        };
        // "It must be recorded within 5 minutes" is a deadline.
        let is_passive =
            matches!(words, [_, be, done, ..] if be.is("be") && done.lower.ends_with("ed"));
        if is_passive || !(has_bound(words) || is_exact()) {
            return Self::default();
        }
        let limits = Some(sentence.quote(words).into());
        Self { unit: units::after_number(sentence, words), limits }
    }
}

fn has_bound(words: &[Word<'_>]) -> bool {
    let is_span = |word: &Word<'_>| {
        let has_digit = word.text.contains(|c: char| c.is_ascii_digit());
        let parts = word.text.split(['-', '–']).filter(|part| part.starts_with(char::is_numeric));
        has_digit && (word.text.contains(['±', '≤', '≥', '<', '>']) || parts.count() == 2)
    };
    words.iter().any(is_span)
        || words.windows(2).any(|pair| pair[0].is(BOUNDS) && pair[1].is_number())
        || words.windows(3).any(|three| {
            three[0].is_number()
                && (three[1].is("- –") && three[2].is_number() || three[2].is(BOUNDS))
        })
}
