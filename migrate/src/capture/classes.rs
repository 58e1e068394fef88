//! A choice among options that a command spells out, as in "Classify it as High, Medium or Low".

use super::limits::Gauge;
use super::nouns::{Kind, Noun};
use super::sentence::{Sentence, Word, bare, is_determiner, unquoted};
use super::verbs::{Command, Verb};
use super::{Request, Wanted};
use crate::document::is_command;

const LONGEST_OPTION: usize = 4;

pub(super) fn of(sentence: &Sentence<'_>, command: &Command) -> Option<Request> {
    let words = &sentence.words[command.object..];
    if let Some(request) = scale(sentence, command) {
        return Some(request);
    }
    let is_opener = |word: &Word<'_>| word.is("as to") || word.remark().is_some();
    let end = words.iter().position(|word| is_opener(word) || word.mark.is_some())?;
    let (subject, options) = match words[end].remark() {
        Some(remark) => {
            let inner = Sentence::new(remark);
            (&words[..end], options(&inner.words, true)?)
        }
        None if is_opener(&words[end]) => (&words[..end], options(&words[end + 1..], false)?),
        None if words[end].mark == Some(':') => (&words[..=end], options(&words[end + 1..], true)?),
        None => return None,
    };
    let says_as = words[end].is("as") && command.verb != Verb::Select;
    // "Rank the bids to find the best or cheapest" gives a purpose.
    let is_purpose = words[end].is("to") && command.verb != Verb::Select;
    request(sentence, command, subject, options, says_as).filter(|_| !is_purpose)
}

/// The options are the items under "Classify the defect as one of the following:".
pub(super) fn listed(lead: &Sentence<'_>, command: &Command, items: &[&str]) -> Option<Request> {
    let words = &lead.words[command.object..];
    let end = words.iter().position(|word| word.is("as"));
    let rest = end.map_or(&[][..], |end| &words[end + 1..]);
    let announces = rest.iter().all(|word| word.is("one of the following these either follows"));
    // Without "as" or a colon, the items might be the ways to do it.
    let is_led = words.last().is_some_and(|word| word.mark == Some(':')) || end.is_some();
    let is_explained = |item: &&str| item.contains([':', '–', '—']) || item.contains(" - ");
    let are_classes = is_led || command.verb == Verb::Classify && items.iter().all(is_explained);
    let mut options = Vec::new();
    for item in items {
        // What follows its name explains it.
        let name = item.split([':', '(', '–', '—']).next()?.split(" - ").next()?;
        let name = name.trim_matches([' ', '.', ',', ';']);
        if name.is_empty()
            || is_command(name) && name.contains(' ')
            || name.split(' ').count() > LONGEST_OPTION
        {
            return None;
        }
        options.push(name.into());
    }
    // Under "Set the priority:", a list gives the options. Under "Record the result:", it may not.
    let is_named_by_kind = matches!(command.verb, Verb::Select | Verb::Determine);
    let is_choice = announces
        && are_classes
        && options.len() > 1
        && (end.is_some() || command.verb == Verb::Classify || is_named_by_kind);
    let subject = &words[..end.unwrap_or(words.len())];
    request(lead, command, subject, options, end.is_some()).filter(|_| is_choice)
}

fn request(
    sentence: &Sentence<'_>,
    command: &Command,
    subject: &[Word<'_>],
    options: Vec<String>,
    says_as: bool,
) -> Option<Request> {
    let noun = Noun::of(subject)?;
    let is_one = !noun.is_many
        && !sentence.words.iter().any(|word| word.is("each every"))
        && !subject.iter().any(|word| word.is("and them all which what how"));
    let is_choice = match command.verb {
        Verb::Classify => says_as || noun.is_class(),
        Verb::Record | Verb::Note | Verb::Select | Verb::Determine => noun.is_class(),
        _ => false,
    };
    let label = match command.verb {
        Verb::Classify => {
            sentence.quote(&sentence.words[command.at..command.object + subject.len()])
        }
        _ => sentence.quote(bare(subject)),
    };
    (is_one && is_choice && noun.kind != Kind::Unaskable).then(|| Request {
        label: label.into(),
        noun: noun.word,
        wanted: Wanted::OneOf(options),
    })
}

/// `A, B or C`, and `A/B/C`. If nothing else can follow, the "or" may be missing.
fn options(words: &[Word<'_>], is_closed: bool) -> Option<Vec<String>> {
    const ENDS: &str = "and in on based using according depending per before then so with for by";
    let words = &words[words.iter().take_while(|word| word.is("either one of")).count()..];
    let (mut names, mut name, mut has_or) = (Vec::new(), Vec::new(), false);
    for word in words {
        let is_last = has_or && !name.is_empty();
        if word.is(ENDS) && (is_last || name.iter().any(|it: &&Word<'_>| it.text.contains('/'))) {
            break;
        }
        if word.is("e.g eg etc example such like so") {
            return None;
        }
        if !word.is("or /") && word.remark().is_none() {
            name.push(word);
        }
        if word.is("or /") || word.mark.is_some() {
            let ends = has_or && word.mark.is_some();
            names.push(std::mem::take(&mut name));
            has_or |= word.is("or /");
            if ends {
                break;
            }
        }
    }
    names.push(name);
    let mut options = Vec::new();
    for name in names.iter().filter(|name| !name.is_empty()) {
        let name = &name[usize::from(name.len() > 1 && is_determiner(&name[0].lower))..];
        if name.len() > LONGEST_OPTION
            || name.iter().any(|word| word.is_condition() || word.is("it them"))
        {
            return None;
        }
        let texts: Vec<&str> = name.iter().map(|word| word.text).collect();
        options.push(unquoted(&texts.join(" ")).trim_end_matches([',', '.']).to_owned());
    }
    if let [only] = &options[..] {
        // The slash of "N/A" separates nothing.
        let parts = only.replace("N/A", "N\0A");
        options = parts.split('/').map(|part| part.replace('\0', "/")).collect();
        has_or = true;
    }
    let are_words = options.iter().all(|option| option.contains(char::is_alphanumeric));
    (options.len() > 1 && are_words && (has_or || is_closed)).then_some(options)
}

/// "Rate the pain from 1 to 10", or "on a scale of 1 to 10".
fn scale(sentence: &Sentence<'_>, command: &Command) -> Option<Request> {
    let words = &sentence.words;
    let end =
        command.object + words[command.object..].iter().position(|word| word.is("from on"))?;
    let is_scale = words[end..].iter().take(4).any(|word| word.is("scale"))
        || words[end].is("from") && words.get(end + 1).is_some_and(Word::is_number);
    let noun = Noun::of(&words[command.object..end])?;
    let gauge = Gauge::stated(sentence, &words[end..]);
    let rates = words[command.at].is("rate score grade");
    (rates && is_scale && gauge.has_limits() && !noun.is_many).then(|| Request {
        label: sentence.quote(&words[command.at..end]).into(),
        noun: noun.word,
        wanted: Wanted::Reading(gauge),
    })
}
