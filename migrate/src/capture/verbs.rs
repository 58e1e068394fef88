//! Finds where a sentence tells its reader, without a condition, to find something out.

use super::sentence::{Sentence, Word, is_determiner, lists};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Verb {
    /// Whatever follows is to be written down.
    Record,
    /// It has other meanings too, so what follows must be a known kind of detail.
    Note,
    /// It mostly tells what to type into some program or file.
    Enter,
    Measure,
    Weigh,
    Count,
    /// What follows must be a quantity.
    Determine,
    /// What follows must be a quantity with a unit or limits.
    Check,
    Classify,
    /// What follows must be a class with its options.
    Select,
    Obtain,
    Approve,
}

pub(super) struct Command {
    pub(super) verb: Verb,
    /// The index of the verb.
    pub(super) at: usize,
    /// The index of the first word after the verb and its particles.
    pub(super) object: usize,
}

const PEOPLE: &str = "you operator technician nurse clerk supervisor manager analyst staff \
    inspector engineer reviewer approver employee officer driver pharmacist assistant lead \
    coordinator investigator researcher tester auditor requester personnel director owner";
const LINKS: &str = "and then also now next first finally please always again";

fn verb(word: &str) -> Option<Verb> {
    Some(match word {
        "record" | "write" | "jot" | "make" | "take" => Verb::Record,
        "note" | "log" | "document" => Verb::Note,
        "enter" => Verb::Enter,
        "measure" | "remeasure" => Verb::Measure,
        "weigh" | "reweigh" => Verb::Weigh,
        "count" | "recount" => Verb::Count,
        "read" | "calculate" | "compute" | "determine" | "estimate" => Verb::Determine,
        "check" | "verify" | "confirm" | "test" => Verb::Check,
        "classify" | "categorize" | "categorise" | "rate" | "grade" | "rank" | "score" | "mark"
        | "assess" | "triage" | "prioritize" | "prioritise" => Verb::Classify,
        "select" | "choose" | "assign" | "set" | "declare" | "indicate" | "specify" => Verb::Select,
        "obtain" | "get" | "secure" | "seek" | "gain" | "await" | "wait" | "receive" | "have" => {
            Verb::Obtain
        }
        "approve" => Verb::Approve,
        _ => return None,
    })
}

/// Also in the third person, as in "records".
fn inflected(word: &str) -> Option<Verb> {
    match word {
        "classifies" => Some(Verb::Classify),
        "verifies" => Some(Verb::Check),
        _ => verb(word.strip_suffix('s').unwrap_or(word)),
    }
}

/// A quick test, which spares most passages any further reading.
pub(super) fn occur_in(text: &str) -> bool {
    let text = text.to_ascii_lowercase();
    let has = |parts: &[&str]| parts.iter().any(|part| text.contains(part));
    let (mut obtains, mut selects) = (false, false);
    for verb in text.split(|c: char| !c.is_ascii_alphabetic()).filter_map(inflected) {
        match verb {
            Verb::Obtain => obtains = true,
            Verb::Select => selects = true,
            _ => return true,
        }
    }
    obtains && has(&["approv", "sign-off", "signoff", "authori"])
        || selects && has(&[" or ", "/", ":", "("])
}

pub(super) fn commands(sentence: &Sentence<'_>) -> Vec<Command> {
    let words = &sentence.words;
    let mut commands: Vec<Command> = Vec::new();
    if words.last().is_some_and(|word| word.mark == Some('?')) {
        return commands;
    }
    for (at, word) in words.iter().enumerate() {
        let Some(mut command) = command(words, at) else { continue };
        let is_third_person = verb(&word.lower).is_none();
        if !is_addressed(&words[..at], is_third_person) || is_hedged(words, at) {
            continue;
        }
        // "Measure and record the gap" measures.
        if let Some(last) = commands.last()
            && last.object + 1 == at
            && matches!(last.verb, Verb::Measure | Verb::Weigh | Verb::Count)
        {
            command.verb = last.verb;
        }
        commands.push(command);
    }
    commands
}

fn command(words: &[Word<'_>], at: usize) -> Option<Command> {
    let mut verb = inflected(&words[at].lower)?;
    let rest = &words[at + 1..];
    let follows = |phrase: &str| {
        let count = phrase.split(' ').count();
        let actual = rest.iter().take(count).map(|word| word.lower.as_str());
        actual.eq(phrase.split(' ')).then_some(count)
    };
    let noting = || follows("a note of").or(follows("note of"));
    let particles = match words[at].lower.trim_end_matches('s') {
        "write" | "jot" => follows("down")?,
        "note" if follows("down").is_some() => {
            verb = Verb::Record;
            1
        }
        // To document something in a file is to write that file.
        "document" if rest.iter().any(|word| word.is("in into")) => {
            verb = Verb::Enter;
            0
        }
        "make" => noting()?,
        "take" => noting().unwrap_or_else(|| {
            verb = Verb::Determine;
            0
        }),
        "wait" => follows("for")?,
        _ => 0,
    };
    // In "Note: …" and "Record, …" it is a label or a noun.
    let ends_clause = words[at].mark.is_some() && (verb != Verb::Record || !rest.is_empty());
    (!ends_clause).then_some(Command { verb, at, object: at + 1 + particles })
}

/// Whether a verb after these words tells a person what to do.
fn is_addressed(before: &[Word<'_>], is_third_person: bool) -> bool {
    let is_link = |word: &&Word<'_>| word.is(LINKS) || word.lower.ends_with("ly");
    let (lead, links) =
        before.split_at(before.len() - before.iter().rev().take_while(is_link).count());
    let Some(last) = lead.last() else { return !is_third_person };
    let start = lead[..lead.len() - 1].iter().rposition(|word| word.mark.is_some());
    let clause = &lead[start.map_or(0, |at| at + 1)..];
    let is_joined = links.iter().any(|word| word.is("and then"));

    let person = clause.iter().take(4).position(|word| word.is(PEOPLE));
    if let Some(person) = person.filter(|_| last.mark.is_none()) {
        let is_subject = person == 0 || !crate::document::is_command(clause[0].text);
        match &clause[person + 1..] {
            _ if !is_subject => {}
            [] => return is_third_person,
            [modal] => return modal.is("must shall should will") && !is_third_person,
            _ => return is_joined,
        }
    }
    if is_third_person {
        return false;
    }
    if last.mark == Some(':') || last.is("- – —") {
        return true;
    }
    if let [.., word, to] = clause
        && to.is("to")
    {
        return word.is("sure remember");
    }
    // "The tool will open the file and record the time" describes.
    let is_subject = |word: &Word<'_>| is_determiner(&word.lower) || word.is("it they we there");
    let opens_with_time = clause[0].is("when once after before while") && last.mark.is_some();
    let describes = is_subject(&lead[0])
        || is_subject(&clause[0])
        || !opens_with_time
            && clause.iter().any(|word| word.is("is are was were will has to"))
            && !crate::document::is_command(clause[0].text)
            && last.mark.is_none();
    !describes && (is_joined || last.mark == Some(','))
}

/// Whether the verb at this index is negated, left to the reader, or holds only in some case.
fn is_hedged(words: &[Word<'_>], at: usize) -> bool {
    const HEDGES: &str = "not don't don’t never no may might can could cannot automatically \
        example e.g either or case event";
    if words[..at].iter().any(|word| word.is_condition() || word.is(HEDGES)) {
        return true;
    }
    for pair in words[at..].windows(2) {
        // In "…, and if it is high, call" the condition belongs to the next command.
        if pair[0].is("and but then") && pair[1].is_condition() {
            return false;
        }
        let is_occasional = pair[0].is("as when where")
            && lists("needed necessary applicable required appropriate possible", &pair[1].lower);
        if pair[1].is_condition() || is_occasional {
            return true;
        }
    }
    false
}
