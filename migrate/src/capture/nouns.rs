//! What kind of answer a noun calls for.

use super::sentence::{Word, bare, lists};

const QUANTITIES: &str = "absorbance altitude amount amperage angle area balance clearance \
    concentration conductivity cost count current density depth diameter distance dose duration \
    elevation flow frequency gap height humidity latency length mass measurement mileage moisture \
    od od600 percentage ph pressure price pulse quantity radius rate ratio reading resistance \
    salinity saturation speed temp temperature tension thickness torque total turbidity velocity \
    viscosity voltage volume weight width yield";
const LENGTHS: &str = "length width height depth thickness diameter radius";
/// Numbers only with a unit or limits.
const VALUES: &str = "value level size time score";
const DETAILS: &str = "number no id identifier name code address initials initial version \
    location serial model make url timestamp hash sha digest checksum reference email hostname ip \
    path lot batch barcode latitude longitude coordinates status color colour supplier \
    manufacturer arn uuid port";
const ACCOUNTS: &str = "result observation finding reason cause outcome decision comment note \
    detail description symptom deviation discrepancy justification rationale remark condition";
const CLASSES: &str = "priority severity category status rating grade level class classification \
    risk result outcome condition type impact urgency disposition decision";
/// An answer is stored in the clear.
const SECRETS: &str = "password passphrase passcode pin token secret key credential recovery";
/// These are recorded with a microphone or a program.
const MEDIA: &str = "video audio screen session meeting call macro trace demo clip screencast \
    interview message greeting sound voice movie webinar presentation track song following";
const PREPOSITIONS: &str = "of about at across between by from for per inside within";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Quantity,
    Value,
    Date,
    Detail,
    Account,
    /// It must not be asked, or cannot be.
    Unaskable,
    Unknown,
}

pub(super) struct Noun {
    /// In lower case, and in the singular if it is known.
    pub(super) word: String,
    pub(super) kind: Kind,
    /// It stands for several values, which one number or date cannot hold.
    pub(super) is_many: bool,
}

fn kind(word: &str) -> Kind {
    let kinds = [
        (QUANTITIES, Kind::Quantity),
        (VALUES, Kind::Value),
        ("date", Kind::Date),
        (DETAILS, Kind::Detail),
        (ACCOUNTS, Kind::Account),
        (MEDIA, Kind::Unaskable),
    ];
    kinds.into_iter().find(|(list, _)| lists(list, word)).map_or(Kind::Unknown, |(_, kind)| kind)
}

/// The word as the lists have it.
fn singular(word: &str) -> String {
    let stems = [
        word.strip_suffix('s').map(String::from),
        word.strip_suffix("es").map(String::from),
        word.strip_suffix("ies").map(|stem| format!("{stem}y")),
    ];
    let known = stems.into_iter().flatten().find(|stem| kind(stem) != Kind::Unknown);
    known.filter(|_| kind(word) == Kind::Unknown).unwrap_or_else(|| word.into())
}

/// Whether a word in lower case names something that can be written down.
pub(crate) fn is_noun(word: &str) -> bool {
    !matches!(kind(&singular(word)), Kind::Unknown | Kind::Unaskable)
}

/// Whether it is as often no quantity, as in "the area of the code".
pub(super) fn is_ambiguous(word: &str) -> bool {
    lists("area balance clearance current flow gap volume", word)
}

/// Whether it can stand for any reading.
pub(super) fn is_general(word: &str) -> bool {
    lists("value reading result measurement", word)
}

impl Noun {
    /// The noun of a phrase such as "the total volume filtered at the site".
    pub(super) fn of(phrase: &[Word<'_>]) -> Option<Self> {
        let words = bare(phrase);
        let end = words.iter().position(|word| word.is(PREPOSITIONS)).unwrap_or(words.len());
        let is_participle = |word: &&Word<'_>| {
            let looks_so = word.lower.ends_with("ed") || word.is("shown taken given found read");
            looks_so && !is_noun(&word.lower)
        };
        let last = words[..end].iter().rev().find(|word| !is_participle(word))?;
        let word = singular(&last.lower);
        let has = |list| phrase.iter().any(|each| lists(list, each.lower.trim_end_matches('s')));
        let counts = word == "number"
            && words.get(end).is_some_and(|next| next.is("of"))
            && words.get(end + 1).is_some_and(|next| !next.is("the your this a"))
            && (end == 1 || words[0].is("total"));
        let kind = match kind(&word) {
            _ if has(SECRETS) => Kind::Unaskable,
            _ if counts => Kind::Quantity,
            // It is written as two numbers.
            Kind::Quantity if has("blood") && has("pressure") => Kind::Detail,
            Kind::Value if words[..end].iter().any(|each| each.is("ph temperature pressure")) => {
                Kind::Quantity
            }
            kind => kind,
        };
        let is_plural = word != last.lower
            || kind == Kind::Unknown && word.ends_with('s') && !word.ends_with("ss");
        Some(Self { word, kind, is_many: is_plural || has("each every both") })
    }

    pub(super) fn is_length(&self) -> bool {
        lists(LENGTHS, &self.word)
    }

    pub(super) fn is_class(&self) -> bool {
        lists(CLASSES, &self.word)
    }
}
