//! The things that a command names, as in "Record the batch number and the expiry date".

use super::limits::Gauge;
use super::nouns::{Kind, Noun, is_ambiguous};
use super::sentence::{Sentence, Word, bare, clause, is_determiner};
use super::verbs::{Command, Verb};
use super::{Request, Wanted};
use crate::document::is_command;

/// The name of a thing ends before these.
const ENDS: &str = "in into on onto to using with by as before after so that which when while \
    until under via then is are was were has have reads lies falls stays remains must should shall \
    will you we it them here below above again once twice now immediately carefully daily hourly \
    weekly every against because since where - – —";
const RECORDS: &str = "log logbook form sheet worksheet datasheet record notebook register chart \
    checklist";
/// In "the start and end time", the first shares the noun of the second.
const MODIFIERS: &str = "start starting initial minimum min maximum max opening inlet input gross \
    upper lower first systolic wet dry arrival old previous";
const LONGEST_NAME: usize = 12;

/// One of the things, with what is said of it.
struct Object {
    label: String,
    noun: Noun,
    gauge: Gauge,
    has_determiner: bool,
    /// Other words follow its name, such as where to write it.
    has_tail: bool,
}

pub(super) fn of(
    sentence: &Sentence<'_>,
    command: &Command,
    following: &[Sentence<'_>],
) -> Vec<Request> {
    let mut words = &sentence.words[command.object..];
    if command.verb == Verb::Check && words.first().is_some_and(|word| word.is("that")) {
        words = &words[1..];
    }
    if let Some(request) = whether(sentence, command) {
        return vec![request];
    }
    let mut objects = objects(sentence, words);
    let is_alone = objects.len() == 1;
    for object in &mut objects {
        if is_alone {
            // As in "…, which must be below 5".
            let rest = &words[clause(words).len()..];
            if rest.first().is_some_and(|word| word.is("which it in")) {
                object.gauge.complete(Gauge::after(sentence, rest));
            }
        }
        for later in following {
            object.gauge.complete(Gauge::in_sentence(later, &object.noun.word, is_alone));
        }
    }
    let verb = meaning(sentence, command.verb);
    // In "Document the features and decisions", the second is not asked for by itself.
    if verb != Verb::Record && !is_alone && objects.first().is_some_and(Object::is_unknown) {
        return Vec::new();
    }
    let is_for_each = sentence.words.iter().any(|word| word.is("each every hourly"));
    let is_sent_elsewhere = objects.last().is_some_and(|last| last.has_tail) && is_alone;
    let mut requests = Vec::new();
    for mut object in objects {
        object.noun.is_many |= is_for_each;
        // "Record the payment in the ledger" is a task, and names no detail.
        let is_vague = is_sent_elsewhere || is_alone && !object.has_determiner;
        if object.noun.kind != Kind::Unknown
            || !is_vague
            || verb != Verb::Record
            || object.is_measured()
        {
            requests.extend(object.request(verb));
        }
    }
    requests
}

/// The items under "Record the following:".
pub(super) fn listed(
    lead: &Sentence<'_>,
    command: &Command,
    items: &[Sentence<'_>],
) -> Vec<Request> {
    let object = bare(&lead.words[command.object..]);
    let announces = object.first().is_none_or(|word| word.is("following these"));
    let verb = meaning(lead, command.verb);
    if !announces || !matches!(verb, Verb::Record | Verb::Note | Verb::Measure) {
        return Vec::new();
    }
    let mut found = Vec::new();
    for item in items {
        let Some(mut object) = Object::of(item, clause(&item.words)) else { continue };
        // Nothing but the name stands in an item, so all of it is kept.
        if object.has_tail && !object.is_measured() || item.words.iter().any(|word| word.is("and"))
        {
            object.noun.is_many |= item.words.iter().any(|word| word.is("and"));
            object.label = item.quote(&item.words).into();
        }
        if !item.words.iter().any(Word::is_condition) {
            found.push(object);
        }
    }
    let known = found.iter().filter(|object| object.noun.kind != Kind::Unknown).count();
    // "Note the following:" mostly leads to advice.
    if verb == Verb::Note && known * 3 < items.len() * 2 {
        return Vec::new();
    }
    let verb = if verb == Verb::Note { Verb::Record } else { verb };
    let is_for_each = lead.words.iter().any(|word| word.is("each every"));
    found.iter_mut().for_each(|object| object.noun.is_many |= is_for_each);
    found.into_iter().filter_map(|object| object.request(verb)).collect()
}

/// To enter something in a log is to note it.
fn meaning(sentence: &Sentence<'_>, verb: Verb) -> Verb {
    let names_record = || sentence.words.iter().skip(1).any(|word| word.is(RECORDS));
    if verb == Verb::Enter && names_record() { Verb::Note } else { verb }
}

/// "Record whether the seal is intact".
fn whether(sentence: &Sentence<'_>, command: &Command) -> Option<Request> {
    let words = clause(&sentence.words[command.object..]);
    let has_options = words.windows(2).any(|pair| pair[0].is("or") && !pair[1].is("not"));
    let is_plain = !has_options && !words.iter().any(|word| word.is("and each every"));
    (matches!(command.verb, Verb::Record | Verb::Note) && words.first()?.is("whether") && is_plain)
        .then(|| Request {
            label: sentence.quote(words).into(),
            noun: "whether".into(),
            wanted: Wanted::OneOf(vec!["Yes".into(), "No".into()]),
        })
}

fn objects(sentence: &Sentence<'_>, words: &[Word<'_>]) -> Vec<Object> {
    let mut objects: Vec<Object> = Vec::new();
    for part in parts(words) {
        let Some(object) = Object::of(sentence, part) else { break };
        if let Some(last) = objects.last_mut() {
            let is_new_subject =
                last.has_tail && !last.is_measured() && object.noun.kind == Kind::Unknown;
            if starts_command(part) || is_new_subject {
                break;
            }
            last.share(&object);
        }
        objects.push(object);
    }
    // A last word that we do not know may be a verb, as in "and vortex".
    let is_doubtful = |last: &mut Object| last.noun.kind == Kind::Unknown && !last.has_determiner;
    while objects.len() > 1 && objects.pop_if(is_doubtful).is_some() {}
    objects
}

/// The words between commas and "and".
fn parts<'w, 'a>(words: &'w [Word<'a>]) -> Vec<&'w [Word<'a>]> {
    let (mut parts, mut start, mut is_between) = (Vec::new(), 0, false);
    for (index, word) in words.iter().enumerate() {
        if word.is("and &") && !std::mem::take(&mut is_between) {
            if index == 0 {
                return parts;
            }
            parts.push(&words[start..index]);
            start = index + 1;
        } else if word.mark == Some(',') {
            parts.push(&words[start..=index]);
            start = index + 1;
        }
        is_between |= word.is("between");
    }
    parts.push(&words[start..]);
    parts.retain(|part| !part.is_empty());
    parts
}

fn starts_command(part: &[Word<'_>]) -> bool {
    let has_object =
        part.get(1).is_some_and(|word| is_determiner(&word.lower) || word.is("it them"));
    let is_also_noun = part[0].is("start stop test email contact run type make");
    !is_determiner(&part[0].lower) && (has_object || is_command(part[0].text) && !is_also_noun)
}

impl Object {
    fn of(sentence: &Sentence<'_>, words: &[Word<'_>]) -> Option<Self> {
        let ends_name = |at: &usize| {
            let (word, next) = (&words[*at], words.get(at + 1));
            word.is(ENDS)
                || word.remark().is_some()
                || *at > 0 && words[at - 1].mark.is_some()
                || word.is("between") && next.is_some_and(Word::is_number)
                || word.is("at for")
                    && next.is_none_or(|it| it.is("least most later future use reference"))
        };
        let (name, tail) = words.split_at((0..words.len()).find(ends_name).unwrap_or(words.len()));
        let first = bare(name).first()?;
        // "Measure 5 ml" and "weigh out" dose, and "record how" names nothing.
        let is_no_name = first.is_number()
            || first
                .is("out off up of for from at about approximately exactly how what why whether");
        if is_no_name || name.len() > LONGEST_NAME {
            return None;
        }
        Some(Self {
            label: sentence.quote(bare(name)).into(),
            noun: Noun::of(name)?,
            gauge: Gauge::after(sentence, tail),
            has_determiner: is_determiner(&name[0].lower),
            has_tail: tail.iter().any(|word| word.remark().is_none()),
        })
    }

    fn is_unknown(&self) -> bool {
        self.noun.kind == Kind::Unknown && !self.is_measured()
    }

    fn is_measured(&self) -> bool {
        self.gauge.unit.is_some() || self.gauge.has_limits()
    }

    /// Takes the noun or the unit that only the `next` object spells out.
    fn share(&mut self, next: &Self) {
        if self.has_tail {
            return;
        }
        let is_modifier = super::sentence::lists(MODIFIERS, &self.label.to_lowercase());
        if let Some((_, rest)) = next.label.split_once(' ').filter(|_| is_modifier) {
            self.label = format!("{} {rest}", self.label);
            self.noun = Noun { word: next.noun.word.clone(), ..next.noun };
        }
        if self.noun.word == next.noun.word || self.noun.is_length() && next.noun.is_length() {
            self.gauge.complete(Gauge { unit: next.gauge.unit.clone(), limits: None });
        }
    }

    fn request(self, verb: Verb) -> Option<Request> {
        let is_measured = self.is_measured();
        let Self {
            mut label, noun: Noun { mut word, kind, is_many }, gauge, has_determiner, ..
        } = self;
        let is_quantity = kind == Kind::Quantity
            || is_measured && matches!(kind, Kind::Value | Kind::Account | Kind::Unknown);
        let is_thing = kind == Kind::Unknown && has_determiner;
        let wanted = match verb {
            _ if kind == Kind::Unaskable => return None,
            Verb::Note | Verb::Determine if !is_measured && is_ambiguous(&word) => return None,
            Verb::Count if is_thing && is_many && !label.contains("each") => {
                let (label, noun) = (format!("number of {label}"), "number".into());
                return Some(Request { label, noun, wanted: Wanted::Reading(gauge) });
            }
            Verb::Weigh if is_thing && !is_many => {
                (label, word) = (format!("weight of the {label}"), "weight".into());
                Wanted::Reading(gauge)
            }
            Verb::Record | Verb::Note if is_many && kind != Kind::Unknown => Wanted::Account,
            Verb::Record if is_many => Wanted::Account,
            _ if is_many => return None,
            Verb::Record | Verb::Note | Verb::Measure | Verb::Count if is_quantity => {
                Wanted::Reading(gauge)
            }
            Verb::Measure if kind == Kind::Value => Wanted::Reading(gauge),
            Verb::Determine if kind == Kind::Quantity || is_quantity && gauge.unit.is_some() => {
                Wanted::Reading(gauge)
            }
            Verb::Check if is_measured && matches!(kind, Kind::Quantity | Kind::Value) => {
                Wanted::Reading(gauge)
            }
            Verb::Record | Verb::Note => match kind {
                Kind::Date => Wanted::Date,
                Kind::Value | Kind::Detail => Wanted::Detail,
                Kind::Account => Wanted::Account,
                _ if verb == Verb::Record => Wanted::Detail,
                _ => return None,
            },
            _ => return None,
        };
        Some(Request { label, noun: word, wanted })
    }
}
