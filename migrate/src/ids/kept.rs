//! Which workflows, steps and questions of an earlier import are still there, and so keep their ids.
//!
//! No file records where an id came from, so they are known again by what they say.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use cuddler::{Id, Question, Step, Workflow};

/// From this share of words in common, in percent, a namesake is taken for an edited version.
const EDITED: usize = 30;
/// Keeps the work linear where thousands have one name: only so many to either side are compared.
const NEAREST: usize = 32;

/// The words of something, without the numbers of lists, which shift with every insertion.
pub(crate) struct Wording {
    /// A hash of each distinct word, sorted.
    words: Vec<u64>,
    /// A hash of all of them in order.
    whole: u64,
}

impl Wording {
    pub(crate) fn of<'a>(texts: impl IntoIterator<Item = &'a str>) -> Self {
        let mut words = Vec::new();
        for word in texts.into_iter().flat_map(str::split_whitespace) {
            let bare = word.trim_matches(|c: char| !c.is_alphanumeric());
            let is_list_number = word.ends_with(['.', ')', ':'])
                && bare.chars().all(|c| c.is_ascii_digit() || c == '.');
            if !is_list_number {
                words.push(hash(if bare.is_empty() { word } else { bare }));
            }
        }
        let whole = hash(&words);
        words.sort_unstable();
        words.dedup();
        Self { words, whole }
    }

    pub(crate) fn of_workflow(workflow: &Workflow) -> Self {
        Self::of(workflow.steps().iter().flat_map(texts))
    }

    fn percent_shared(&self, other: &Self) -> usize {
        let shared = self.words.iter().filter(|word| other.words.binary_search(word).is_ok());
        let shared = shared.count();
        100 * shared / (self.words.len() + other.words.len() - shared).max(1)
    }
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// A step's instructions, less the text before and after the whole procedure. That goes with
/// whichever steps are first and last, so it says nothing about which step this is.
pub(crate) fn own_passage<'a>(title: &str, instructions: &'a str) -> &'a str {
    let letters =
        |text: &str| String::from_iter(text.chars().filter(|c| c.is_alphabetic()).take(40));
    let (title, mut start) = (letters(title), 0);
    for line in instructions.split_inclusive('\n') {
        if letters(line).starts_with(&title) {
            let rest = &instructions[start..];
            return rest.split_once("\n## ").map_or(rest, |(own, _)| own);
        }
        start += line.len();
    }
    instructions
}

fn texts(step: &Step) -> impl Iterator<Item = &str> {
    let own = [step.title(), own_passage(step.title(), step.instructions().unwrap_or_default())];
    own.into_iter().chain(asked(step).map(Question::title))
}

/// The questions that came from the source, and not from a condition.
pub(crate) fn asked(step: &Step) -> impl Iterator<Item = &Question> {
    step.questions().iter().filter(|question| question.gate().is_none())
}

/// Something of the earlier import.
pub(crate) struct Known<'a> {
    id: &'a Id,
    title: &'a str,
    wording: Wording,
}

impl<'a> Known<'a> {
    pub(crate) fn workflow(workflow: &'a Workflow) -> Self {
        Self { id: workflow.id(), title: workflow.name(), wording: Wording::of_workflow(workflow) }
    }

    pub(crate) fn step(step: &'a Step) -> Self {
        Self { id: step.id(), title: step.title(), wording: Wording::of(texts(step)) }
    }

    pub(crate) fn question(question: &'a Question) -> Self {
        let title = question.title();
        Self { id: question.id(), title, wording: Wording::of([title]) }
    }
}

/// Something of this import.
pub(crate) struct Wanted<'a> {
    /// The ids that its name and its place can give it, the usual one first.
    pub(crate) own: Vec<Id>,
    /// The id that it shares with its namesakes, before they are told apart. `None` if its author
    /// chose its id, so that it takes no other.
    pub(crate) stem: Option<Id>,
    /// `None` if the source gives it none.
    pub(crate) title: Option<&'a str>,
    pub(crate) wording: Wording,
}

/// Why the two may be the same, weakest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    /// It says something else, but stands where the other did.
    Rewritten,
    /// It says the same under another name, as a file does that has been renamed.
    Renamed,
    Edited,
    Unchanged,
    /// Its author chose this id.
    Declared,
}

/// The better of two matches is the greater.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Match {
    likeness: Likeness,
    percent_shared: usize,
    /// How many of the two beside it have the titles that they had.
    same_neighbours: usize,
    is_usual: bool,
    wanted: Reverse<usize>,
    known: Reverse<usize>,
}

/// The earlier id of each that has one. No id is given twice.
pub(crate) fn ids(wanted: &[Wanted<'_>], known: &[Known<'_>]) -> Vec<Option<Id>> {
    let mut by_id = HashMap::new();
    let mut by_stem: HashMap<&str, Vec<usize>> = HashMap::new();
    let mut by_wording: HashMap<u64, Vec<usize>> = HashMap::new();
    for (index, each) in known.iter().enumerate() {
        by_id.insert(each.id, index);
        by_stem.entry(each.id.as_str()).or_default().push(index);
        if let Some(stem) = without_number(each.id) {
            by_stem.entry(stem).or_default().push(index);
        }
        by_wording.entry(each.wording.whole).or_default().push(index);
    }

    let mut matches = Vec::new();
    for (index, each) in wanted.iter().enumerate() {
        let mut candidates: Vec<usize> = Vec::new();
        candidates.extend(each.own.iter().filter_map(|id| by_id.get(id)));
        if let Some(stem) = &each.stem {
            candidates.extend(nearest(by_stem.get(stem.as_str()), index));
            candidates.extend(nearest(by_wording.get(&each.wording.whole), index));
        }
        candidates.sort_unstable();
        candidates.dedup();
        for other in candidates {
            matches.extend(compare(wanted, index, known, other));
        }
    }
    matches.sort_unstable();

    let mut ids = vec![None; wanted.len()];
    let mut is_given = vec![false; known.len()];
    while let Some(Match { wanted: Reverse(index), known: Reverse(other), .. }) = matches.pop() {
        if ids[index].is_none() && !is_given[other] {
            ids[index] = Some(known[other].id.clone());
            is_given[other] = true;
        }
    }
    ids
}

fn nearest(indices: Option<&Vec<usize>>, index: usize) -> &[usize] {
    let Some(indices) = indices else { return &[] };
    let middle = indices.partition_point(|&other| other < index);
    &indices[middle.saturating_sub(NEAREST)..indices.len().min(middle + NEAREST)]
}

/// `rinse` for `rinse-2`.
fn without_number(id: &Id) -> Option<&str> {
    let (stem, number) = id.as_str().rsplit_once('-')?;
    number.parse::<usize>().is_ok().then_some(stem)
}

fn compare(
    wanted: &[Wanted<'_>],
    index: usize,
    known: &[Known<'_>],
    other: usize,
) -> Option<Match> {
    let (new, old) = (&wanted[index], &known[other]);
    let is_own = new.own.contains(old.id);
    let is_namesake = new
        .stem
        .as_ref()
        .is_some_and(|stem| stem == old.id || Some(stem.as_str()) == without_number(old.id));
    let is_unchanged = new.wording.whole == old.wording.whole;
    let percent_shared = new.wording.percent_shared(&old.wording);
    let likeness = if new.stem.is_none() {
        Likeness::Declared
    } else if (is_own || is_namesake) && is_unchanged {
        Likeness::Unchanged
    } else if (is_own || is_namesake) && percent_shared >= EDITED {
        Likeness::Edited
    } else if is_unchanged && new.title.is_none_or(|title| title == old.title) {
        Likeness::Renamed
    } else if is_own {
        Likeness::Rewritten
    } else {
        return None;
    };
    let mut same_neighbours = 0;
    for offset in [-1, 1] {
        let new = index.checked_add_signed(offset).and_then(|at| wanted.get(at)?.title);
        let old = other.checked_add_signed(offset).and_then(|at| Some(known.get(at)?.title));
        same_neighbours += usize::from(new == old);
    }
    Some(Match {
        likeness,
        percent_shared,
        same_neighbours,
        is_usual: new.own.first() == Some(old.id),
        wanted: Reverse(index),
        known: Reverse(other),
    })
}
