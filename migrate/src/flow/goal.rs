//! The phrases that send the reader somewhere: "go to step 4", "repeat steps 2 to 5", "stop".

use std::ops::Range;

use super::sentence::Sentence;
use crate::word_list::lists;

const STEP: &str = "step steps task tasks item items question questions phase stage row";
/// What may stand between a verb and its step, in any language that we know.
const FILLERS: &str = "back on ahead forward directly straight right immediately down up over again \
    now to with at from onto the : go sie zu mit bei die den directement à au les al a el los con para o ao os";
const WHOLE: &str = "procedure process workflow runbook checklist sop protocol guide playbook";

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Goal {
    Go(Step),
    Repeat {
        first: Step,
        last: Option<Step>,
    },
    Skip {
        first: Step,
        last: Step,
    },
    /// These steps are done only under the condition.
    Perform {
        first: Step,
        last: Step,
    },
    Stop,
    /// It is a jump, but its words name no one step of this procedure.
    Unclear,
}

/// How a sentence names a step.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum Step {
    /// As it is shown, such as `4` or `2.a`.
    Number(String),
    /// So many steps after the one that speaks.
    Relative(isize),
    /// Counted from 0, among the steps beside the one that speaks.
    Position(usize),
    Title(String),
}

pub(super) struct Phrase {
    pub(super) goal: Goal,
    pub(super) words: Range<usize>,
    /// It can only be a jump, so it needs a marker if it cannot be placed.
    pub(super) is_explicit: bool,
}

impl Phrase {
    fn explicit(goal: Goal, words: Range<usize>) -> Option<Self> {
        Some(Self { goal, words, is_explicit: true })
    }

    fn possible(goal: Goal, words: Range<usize>) -> Option<Self> {
        Some(Self { goal, words, is_explicit: false })
    }
}

/// The phrase that decides where the sentence leads.
pub(super) fn find(sentence: &Sentence<'_>) -> Option<Phrase> {
    let mut best: Option<Phrase> = None;
    let mut index = 0;
    while index < sentence.len() {
        let Some(phrase) = statement(sentence, index).or_else(|| command(sentence, index)) else {
            index += 1;
            continue;
        };
        index = phrase.words.end.max(index + 1);
        // "Stop and go back to step 2" and "skip this step and go to step 5" end with their goal.
        let is_clearer = |first: &Phrase| match (&first.goal, &phrase.goal) {
            (Goal::Go(Step::Title(_)), _) => true,
            (Goal::Stop | Goal::Skip { .. }, Goal::Go(Step::Number(_))) => true,
            (Goal::Stop | Goal::Perform { .. }, Goal::Go(_) | Goal::Repeat { .. }) => {
                phrase.is_explicit
            }
            _ => false,
        };
        match &mut best {
            Some(first) if !is_clearer(first) => {}
            Some(first) if !matches!(first.goal, Goal::Go(_)) => {
                *first = Phrase { words: first.words.start..phrase.words.end, ..phrase };
            }
            _ => best = Some(phrase),
        }
    }
    best
}

/// A step or an end with no verb, as in "If no: step 4". It must be all that is left.
pub(super) fn bare(sentence: &Sentence<'_>, from: usize) -> Option<Phrase> {
    let at = sentence.past(from, ", : → - then to");
    let (goal, end) = if sentence.is(at, "end done stop finish finished exit") {
        (Goal::Stop, at + 1)
    } else {
        let at = sentence.past(at, STEP);
        (Goal::Go(Step::Number(number(sentence, at)?)), at + 1)
    };
    let is_all = sentence.past(end, ". , ; )") >= sentence.len() || sentence.at(end) == "(";
    Phrase::explicit(goal, at..end).filter(|_| is_all)
}

fn command(sentence: &Sentence<'_>, at: usize) -> Option<Phrase> {
    let read = match sentence.at(at) {
        "go" | "goto" | "proceed" | "continue" | "jump" | "return" | "move" | "advance"
        | "loop" | "resume" | "restart" | "start" | "begin" | "back" | "revert" | "retry"
        | "goes" | "proceeds" | "continues" | "returns" | "resumes" | "jumps" => go,
        "skip" | "omit" | "bypass" | "skips" => skip,
        "repeat" | "redo" | "rerun" | "re-run" | "repeats" => repeat,
        "perform" | "complete" | "do" | "follow" | "run" | "execute" => perform,
        "stop" | "halt" | "abort" | "end" | "exit" | "quit" | "terminate" => stop,
        _ => return None,
    };
    if is_told(sentence, at) { read(sentence, at) } else { None }
}

/// Whether the verb tells the reader what to do, unlike "before you go" and "do not skip".
fn is_told(sentence: &Sentence<'_>, verb: usize) -> bool {
    let mut at = verb;
    while lists("just simply safely directly now also only please immediately", sentence.before(at))
    {
        at -= 1;
    }
    let two_before = sentence.at(at.wrapping_sub(2));
    match sentence.before(at) {
        "and" | "or" => {
            let is_denied = |index| sentence.is(index, "not don't never");
            let clause = (0..at).rev().take_while(|index| !sentence.is(*index, ", : ; → then"));
            !clause.into_iter().any(|index| is_denied(index) && sentence.at(0) != "if")
        }
        "then" | "otherwise" | "else" | "can" | "may" | "should" | "must" | "will" | "shall"
        | "we'll" | "you'll" | "let's" | "so" => true,
        "to" => lists("need needs have has free safe ok okay", two_before),
        "not" | "don't" | "never" | "cannot" | "can't" | "won't" | "the" | "a" | "an" => false,
        "you" | "we" => lists(", then", two_before),
        _ if sentence.is_break(at.wrapping_sub(1)) => true,
        "that" | "which" | "it" | "they" | "i" => false,
        // "The process returns to step 2", or a condition that lacks its comma.
        _ => {
            let has_comma = sentence.find(0..at, ", :").is_some();
            let tells_of_flow = sentence.at(verb).ends_with('s')
                && sentence.is(at - 1, "process flow procedure case workflow");
            tells_of_flow
                || !sentence.is_english()
                || sentence.is(0, "if yes no") && !has_comma && sentence.at(verb) != "back"
        }
    }
}

fn go(sentence: &Sentence<'_>, verb: usize) -> Option<Phrase> {
    let at = sentence.past(verb + 1, FILLERS);
    let says = |list| sentence.find(verb + 1..at, list).is_some();
    if sentence.is(verb, "start begin restart") {
        let is_anew = sentence.at(verb) == "restart" || says("over again");
        let is_whole = sentence.is(at, "procedure workflow checklist beginning");
        if is_anew && (is_whole || says("over") && sentence.is_break(at)) {
            let end = at + usize::from(is_whole);
            let from = sentence.past(end, FILLERS);
            let (step, end) = one_step(sentence, from).unwrap_or((Step::Position(0), end));
            return Phrase::possible(Goal::Go(step), verb..end);
        }
        // "Start with step 2" is advice on where to enter, unless it is conditional.
        if !is_anew && sentence.at(0) != "if" {
            return None;
        }
    }
    if let Some((step, end)) = one_step(sentence, at) {
        let is_choice =
            sentence.at(end) == "or" && number(sentence, sentence.past(end + 1, STEP)).is_some();
        let goal =
            if is_choice || is_elsewhere(sentence, end) { Goal::Unclear } else { Goal::Go(step) };
        return Phrase::explicit(goal, verb..end);
    }
    let is_plain_verb = sentence.is(verb, "go goto skip jump proceed continue");
    let has_direction = says("to with at from") || sentence.at(verb) == "goto";
    if let Some(number) = number(sentence, at) {
        let stands_alone = sentence.is_break(at + 1) || sentence.is(at + 1, "and if to");
        let is_jump =
            has_direction && stands_alone && (is_plain_verb || sentence.at(verb) == "return");
        let (goal, is_explicit) = (Goal::Go(Step::Number(number)), is_plain_verb);
        return is_jump.then_some(Phrase { goal, words: verb..at + 1, is_explicit });
    }
    if sentence.is(verb, "continue proceed") && sentence.is_break(verb + 1) {
        return None;
    }
    if has_direction && is_whole_end(sentence, at, "end") {
        return Phrase::possible(Goal::Stop, verb..at + 1);
    }
    if has_direction && is_whole_end(sentence, at, "beginning start") {
        return Phrase::possible(Goal::Go(Step::Position(0)), verb..at + 1);
    }
    if !has_direction || !is_plain_verb && sentence.at(verb) != "return" {
        return None;
    }
    let end =
        (at..sentence.len()).find(|end| sentence.is(*end, ", . ; ( if")).unwrap_or(sentence.len());
    let names_part = sentence.find(at..end, "step").is_some();
    let is_explicit = sentence.is(verb, "skip jump") || names_part;
    let (mut first, mut last) = (sentence.past(at, "step section"), end);
    while last > first && sentence.is(last - 1, "step section below above") {
        last -= 1;
    }
    first = first.min(last);
    let goal = Goal::Go(Step::Title(sentence.text(first..last).into()));
    // "The next section" and "the following steps" only lead on.
    let leads_on =
        sentence.is(at, "next following remaining rest steps") && !sentence.is(verb, "skip jump");
    (!leads_on).then_some(Phrase { goal, words: verb..end, is_explicit })
}

/// "The end" or "the end of this procedure", but not "the end of the file".
fn is_whole_end(sentence: &Sentence<'_>, at: usize, nouns: &str) -> bool {
    sentence.is(at, nouns)
        && (sentence.is_break(at + 1) || sentence.is(sentence.past(at + 1, "of the this"), WHOLE))
}

/// "Step 3 of the restore guide" is no step of this procedure.
fn is_elsewhere(sentence: &Sentence<'_>, end: usize) -> bool {
    let at = sentence.past(end + 1, "the");
    let is_own = sentence.is(at, "this these above order") || sentence.is(at, WHOLE);
    sentence.is(end, "of in under") && !is_own && {
        let names_part =
            sentence.find(at..at + 6, "section chapter appendix part document article");
        sentence.at(end) == "of"
            || sentence.is_capitalised(at)
            || names_part.or(sentence.find(at..at + 6, WHOLE)).is_some()
    }
}

fn skip(sentence: &Sentence<'_>, verb: usize) -> Option<Phrase> {
    let at = sentence.past(verb + 1, "over all of the sie die den les el los o os");
    if sentence.is(at, "to ahead forward directly straight down back right on") {
        return go(sentence, verb);
    }
    if sentence.is(at, "rest remainder remaining subsequent further everything") {
        let noun = sentence.past(at + 1, "of the this these else");
        let goal = match sentence.at(noun) {
            "step" => Goal::Go(Step::Relative(1)),
            word if sentence.is_break(noun) || lists(STEP, word) || lists(WHOLE, word) => {
                Goal::Stop
            }
            "section" | "instructions" | "document" | "page" | "checks" => Goal::Stop,
            _ => return None,
        };
        return Phrase::explicit(goal, verb..noun + 1);
    }
    if sentence.at(at) == "this" && (sentence.is_break(at + 1) || sentence.at(at + 1) == "if") {
        let own = Goal::Skip { first: Step::Relative(0), last: Step::Relative(0) };
        return Phrase::possible(own, verb..at + 1);
    }
    let Steps { first, last, end, has_gaps } = steps(sentence, at)?;
    let last = last.unwrap_or_else(|| first.clone());
    let is_unclear = has_gaps || is_elsewhere(sentence, end);
    Phrase::explicit(if is_unclear { Goal::Unclear } else { Goal::Skip { first, last } }, verb..end)
}

fn repeat(sentence: &Sentence<'_>, verb: usize) -> Option<Phrase> {
    let mut at = sentence.past(verb + 1, "all of the above again sie die den les el los o os");
    let after_whole = sentence.past(sentence.past(at, "this entire whole"), WHOLE);
    let from = sentence.past(after_whole, ", ( starting beginning from at with in the again");
    let is_open = sentence.find(after_whole..from, "from at starting beginning").is_some();
    if steps(sentence, from).is_some() {
        at = from;
    }
    if let Some(Steps { first, last, end, has_gaps }) = steps(sentence, at) {
        let is_open = is_open || sentence.is(end, "onward onwards");
        let last = last.or_else(|| (!is_open).then(|| first.clone()));
        let is_unclear = has_gaps || is_elsewhere(sentence, end);
        let goal = if is_unclear { Goal::Unclear } else { Goal::Repeat { first, last } };
        return Phrase::explicit(goal, verb..end);
    }
    if sentence.at(verb) != "repeat" {
        return None;
    }
    let noun = sentence.past(at, "these those previous preceding same this entire whole");
    if sentence.at(noun) == "steps" || sentence.is(noun, WHOLE) {
        let all = Goal::Repeat { first: Step::Position(0), last: None };
        return Phrase::possible(all, verb..noun + 1);
    }
    let own = Goal::Repeat { first: Step::Relative(0), last: None };
    Phrase::possible(own, verb..verb + 1).filter(|_| sentence.at(verb + 1) == "until")
}

fn perform(sentence: &Sentence<'_>, verb: usize) -> Option<Phrase> {
    let Steps { first, last, end, has_gaps } = steps(sentence, sentence.past(verb + 1, "the"))?;
    if has_gaps || is_elsewhere(sentence, end) {
        return None;
    }
    let last = last.unwrap_or_else(|| first.clone());
    if sentence.at(end) == "again" {
        return Phrase::explicit(Goal::Repeat { first, last: Some(last) }, verb..end + 1);
    }
    Phrase::possible(Goal::Perform { first, last }, verb..end)
}

fn stop(sentence: &Sentence<'_>, verb: usize) -> Option<Phrase> {
    let noun = sentence.past(verb + 1, "of the this");
    // "Stop the process" is more often about a program.
    let is_program = sentence.at(noun) == "process" && sentence.at(verb) != "end";
    let end = if sentence.is(noun, WHOLE) && !is_program || sentence.at(noun) == "work" {
        noun + 1
    } else if sentence.is(verb, "stop halt abort end exit") {
        sentence.past(verb + 1, "here now there immediately right")
    } else {
        return None;
    };
    let is_complete = sentence.is_break(end) || sentence.is(end, "and if unless here");
    let is_label = end == verb + 1 && sentence.at(end) == ":";
    Phrase::possible(Goal::Stop, verb..end)
        .filter(|_| is_complete && !is_label && !is_pause(sentence, end))
}

/// "Stop and fix it before you go on" ends nothing.
fn is_pause(sentence: &Sentence<'_>, from: usize) -> bool {
    let signs = "until before wait first continuing proceeding resume retry without";
    sentence.find(from..sentence.len(), signs).is_some()
}

/// An end that is stated rather than ordered, or a step that is said to be needless.
fn statement(sentence: &Sentence<'_>, at: usize) -> Option<Phrase> {
    let is = |offset: usize, list| sentence.is(at + offset, list);
    let opens_clause =
        || sentence.is_break(at.wrapping_sub(1)) || lists("then and so is", sentence.before(at));
    let end = match sentence.at(at) {
        "no" if is(1, "further more other additional") && is(2, "action actions steps") => {
            let end = sentence.past(at + 3, "is are will be required needed necessary");
            if !sentence.is_break(end) && !sentence.is(end, "and if at on") || !opens_clause() {
                return None;
            }
            end
        }
        "no" if is(1, "need") && is(3, "continue proceed go") && opens_clause() => {
            let end = sentence.past(at + 4, "on any further");
            sentence.is_break(end).then_some(end)?
        }
        "nothing" if is(1, "more else further") && is(2, "to is needs") && opens_clause() => at + 4,
        "you" | "you're" | "we're" => {
            let word = sentence.past(at + 1, "are all now");
            let is_done = sentence.is(word, "done finished") && sentence.is_break(word + 1);
            (is_done && at > 0 && opens_clause()).then_some(word + 1)?
        }
        "this" | "that" if is(1, "ends completes concludes finishes") => {
            let noun = sentence.past(at + 2, "the this");
            sentence.is(noun, WHOLE).then_some(noun + 1)?
        }
        "this" if is(1, "step") => return own_step(sentence, at),
        "the" | "this" if is(1, WHOLE) && opens_clause() => {
            let word = sentence.past(at + 2, "is now");
            let is_over = sentence.is(word, "ends stops complete completed finished over");
            let end = sentence.past(word + 1, "here");
            (is_over && sentence.is_break(end)).then_some(end)?
        }
        "do" | "don't" if opens_clause() => {
            let verb = sentence.past(at + 1, "not");
            let is_denied = verb > at + 1 || sentence.at(at) == "don't";
            let end = sentence.past(verb + 1, "any further with the this");
            let end = sentence.past(end, WHOLE);
            let is_final = sentence.is_break(end) || sentence.is(end, "and if");
            let is_stop = is_denied && sentence.is(verb, "continue proceed") && is_final;
            (is_stop && !is_pause(sentence, end)).then_some(end)?
        }
        _ => return None,
    };
    Phrase::possible(Goal::Stop, at..end)
}

/// "This step can be skipped", "this step is only needed".
fn own_step(sentence: &Sentence<'_>, at: usize) -> Option<Phrase> {
    let word = sentence.past(at + 2, "is can may should be only not safely");
    let is_denied = sentence.find(at..word, "not").is_some();
    let (first, last) = (Step::Relative(0), Step::Relative(0));
    let goal = match (sentence.at(word), is_denied) {
        ("skipped" | "omitted" | "unnecessary", false) => Goal::Skip { first, last },
        ("needed" | "required" | "necessary", true) => Goal::Skip { first, last },
        ("needed" | "required" | "necessary" | "applies", false) => {
            sentence.find(at..word + 2, "only")?;
            Goal::Perform { first, last }
        }
        _ => return None,
    };
    Phrase::possible(goal, at..word + 1)
}

struct Steps {
    first: Step,
    last: Option<Step>,
    end: usize,
    /// As in "steps 2 and 5".
    has_gaps: bool,
}

/// "Steps 2 to 4", "steps 2, 3 and 4", "the next two steps", or one step.
fn steps(sentence: &Sentence<'_>, at: usize) -> Option<Steps> {
    if let Some(count) = count(sentence.at(at + 1)).filter(|_| sentence.at(at + 2) == "steps") {
        let (first, last) = match sentence.at(at) {
            "next" | "following" => (Step::Relative(1), Step::Relative(count as isize)),
            "previous" | "preceding" | "last" => {
                (Step::Relative(-(count as isize)), Step::Relative(-1))
            }
            "first" => (Step::Position(0), Step::Position(count - 1)),
            _ => return None,
        };
        return Some(Steps { first, last: Some(last), end: at + 3, has_gaps: false });
    }
    let (first, end) = one_step(sentence, at).or_else(|| {
        // "Repeat 2 to 4 until", but not "repeat 2 to 4 times".
        let is_range = sentence.is(at + 1, "to through -") && number(sentence, at + 2).is_some();
        let stands_alone = sentence.is_break(at + 3) || sentence.is(at + 3, "until for");
        Some((Step::Number(number(sentence, at).filter(|_| is_range && stands_alone)?), at + 1))
    })?;
    let mut steps = Steps { first, last: None, end, has_gaps: false };
    let mut previous = sentence.before(end).parse::<u32>().ok();
    loop {
        let joint = sentence.past(steps.end, "to through thru till - , and & bis à a al et y e");
        let at = sentence.past(joint, STEP);
        let is_count = sentence.is(at + 1, "times more x");
        let Some(next) = number(sentence, at).filter(|_| joint > steps.end && !is_count) else {
            return Some(steps);
        };
        let is_list = sentence.is(joint - 1, ", and & et y e");
        let value = next.parse::<u32>().ok();
        steps.has_gaps |=
            is_list && previous.zip(value).is_some_and(|(one, other)| one + 1 != other);
        (steps.last, steps.end, previous) = (Some(Step::Number(next)), at + 1, value);
    }
}

/// The step that is named at `at`, and the index after its name.
fn one_step(sentence: &Sentence<'_>, at: usize) -> Option<(Step, usize)> {
    if sentence.is(at, STEP) {
        let at = sentence.past(at + 1, "number no nr .");
        let word = sentence.at(at);
        let is_letter = word.len() == 1
            && word.starts_with(char::is_alphabetic)
            && (word != "a" || sentence.is_break(at + 1) || sentence.is(at + 1, "to through and"));
        let spelled = count(word).map(|count| count.to_string());
        let name = number(sentence, at).or(spelled).or(is_letter.then(|| word.into()))?;
        // `3(b)`
        if sentence.at(at + 1) == "("
            && sentence.at(at + 2).len() == 1
            && sentence.at(at + 3) == ")"
        {
            return Some((Step::Number(format!("{name}.{}", sentence.at(at + 2))), at + 4));
        }
        return Some((Step::Number(name), sentence.past(at + 1, "步")));
    }
    let step = match sentence.at(at) {
        "next" | "following" => Step::Relative(1),
        "previous" | "preceding" | "prior" => Step::Relative(-1),
        "this" => Step::Relative(0),
        "first" => Step::Position(0),
        "second" => Step::Position(1),
        "third" => Step::Position(2),
        "last" | "final" => Step::Position(usize::MAX),
        _ => return None,
    };
    sentence.is(at + 1, "step question").then_some((step, at + 2))
}

/// `4`, `4b`, `4.2` or `4.b`, but no year and no address.
fn number(sentence: &Sentence<'_>, at: usize) -> Option<String> {
    let word = sentence.at(at);
    let digits = word.bytes().take_while(u8::is_ascii_digit).count();
    let is_number = (1..=3).contains(&digits)
        && word.matches('.').count() <= 2
        && word.matches(char::is_alphabetic).count() <= 1
        && word.len() <= 8;
    is_number.then(|| word.into())
}

pub(super) fn count(word: &str) -> Option<usize> {
    let spelled =
        "one two three four five six seven eight nine ten".split(' ').position(|it| it == word);
    spelled.map(|index| index + 1).or_else(|| word.parse().ok().filter(|it| (1..100).contains(it)))
}
