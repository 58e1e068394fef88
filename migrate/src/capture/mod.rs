//! What an instruction in English asks its reader to find out: a reading, a detail, a class or an
//! approval. An invented question is worse than a missing one, so whatever is unclear asks nothing.

mod approval;
mod classes;
mod limits;
mod nouns;
mod objects;
mod sentence;
mod units;
mod verbs;

use cuddler::AnswerType;

pub(crate) use self::approval::{OPEN_REFUSAL, covers_refusal, is_approval, outcome};
pub(crate) use self::limits::Gauge;
pub(crate) use self::nouns::is_noun;
use self::sentence::Sentence;
pub(crate) use self::sentence::{consequence, is_conditional, is_determiner, lists};
pub(crate) use self::units::of_label as unit_of_label;
use self::verbs::Verb;
use crate::procedure::{Ask, Choice, Name};

/// More than any one passage asks for in earnest.
const MOST_REQUESTS: usize = 12;

/// One thing that a passage asks for.
pub(crate) struct Request {
    /// In the source's words, such as "width of the part".
    label: String,
    /// The word that says what it is, such as "width", in lower case.
    noun: String,
    pub(crate) wanted: Wanted,
}

pub(crate) enum Wanted {
    Reading(Gauge),
    Date,
    Detail,
    Account,
    OneOf(Vec<String>),
    Approval,
}

/// What `text` asks for. `next` is the passage after it, which may give the limits of a reading.
pub(crate) fn requests(text: &str, next: &str) -> Vec<Request> {
    if !verbs::occur_in(text) {
        return Vec::new();
    }
    let mut sentences = sentence::split(text);
    let commands: Vec<_> = sentences.iter().map(verbs::commands).collect();
    if commands.iter().all(Vec::is_empty) {
        return Vec::new();
    }
    sentences.extend(sentence::split(next).into_iter().take(1));
    let mut requests = Vec::new();
    for (index, (sentence, commands)) in sentences.iter().zip(commands).enumerate() {
        for command in commands {
            let following = &sentences[index + 1..sentences.len().min(index + 3)];
            let found = match command.verb {
                Verb::Obtain | Verb::Approve => Vec::from_iter(approval::of(sentence, &command)),
                _ => match classes::of(sentence, &command) {
                    Some(request) => vec![request],
                    None => objects::of(sentence, &command, following),
                },
            };
            for request in found {
                if let Some(request) = request.unless_among(&mut requests) {
                    requests.push(request);
                }
            }
            if requests.len() >= MOST_REQUESTS {
                return requests;
            }
        }
    }
    requests
}

/// What a lead-in such as "Record the following:" asks for with the items of its list.
pub(crate) fn listed(lead: &str, items: &[&str]) -> Vec<Request> {
    if items.len() > MOST_REQUESTS || !verbs::occur_in(lead) {
        return Vec::new();
    }
    let Some(sentence) = sentence::split(lead).pop() else { return Vec::new() };
    let Some(command) = verbs::commands(&sentence).pop() else { return Vec::new() };
    if let Some(request) = classes::listed(&sentence, &command, items) {
        return vec![request];
    }
    if !lead.ends_with(':') {
        return Vec::new();
    }
    let items: Vec<Sentence<'_>> = items.iter().map(|item| Sentence::new(item)).collect();
    objects::listed(&sentence, &command, &items)
}

impl Request {
    /// A reading that a row of a table names, and gives a unit or limits.
    pub(crate) fn reading(label: &str, gauge: Gauge) -> Self {
        Self { label: label.into(), noun: String::new(), wanted: Wanted::Reading(gauge) }
    }

    /// Whether a blank or a question with this label asks for it already.
    pub(crate) fn is_asked_by(&self, label: &str) -> bool {
        nouns::is_general(&self.noun)
            || label
                .split(|c: char| !c.is_alphanumeric())
                .any(|word| word.to_lowercase() == self.noun)
    }

    /// `None` if it only says again what an earlier one asks, as "record the value" does after
    /// "measure the width". That one then gets its unit and limits.
    pub(crate) fn unless_among<'a>(
        self,
        earlier: impl IntoIterator<Item = &'a mut Self, IntoIter: DoubleEndedIterator>,
    ) -> Option<Self> {
        let is_bare = self.label.eq_ignore_ascii_case(&self.noun);
        for (distance, other) in earlier.into_iter().rev().take(MOST_REQUESTS).enumerate() {
            let refers_back = distance == 0
                && matches!(other.wanted, Wanted::Reading(_))
                && (nouns::is_general(&self.noun) || is_bare && self.noun == other.noun);
            if refers_back || self.label.eq_ignore_ascii_case(&other.label) {
                if let (Wanted::Reading(known), Wanted::Reading(more)) =
                    (&mut other.wanted, self.wanted)
                {
                    known.complete(more);
                }
                return None;
            }
        }
        Some(self)
    }

    pub(crate) fn into_ask(self) -> Ask {
        let title = capitalised(&self.label);
        let ask = match self.wanted {
            Wanted::Reading(gauge) => gauge.describe(Ask::new(AnswerType::Number, title)),
            Wanted::Date => Ask::new(AnswerType::Date, title),
            Wanted::Detail => Ask::new(AnswerType::ShortText, title),
            Wanted::Account => Ask::new(AnswerType::LongText, title),
            Wanted::OneOf(labels) => Ask::one_of(title, Choice::from_labels(labels)),
            Wanted::Approval => Ask::one_of(title, Choice::from_labels(approval::ANSWERS)),
        };
        ask.named(Name::Added(self.label.replace(['\'', '’'], "")))
    }
}

/// A word such as "pH" keeps its case.
fn capitalised(label: &str) -> String {
    let first = label.split(' ').next().unwrap_or_default();
    let mut title = label.to_owned();
    if !first.contains(|c: char| c.is_uppercase() || c == '_')
        && let Some(letter) = title.get_mut(..1)
    {
        letter.make_ascii_uppercase();
    }
    title
}
