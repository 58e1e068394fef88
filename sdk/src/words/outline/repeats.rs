//! The rounds that `repeat` wrote out, read back as one. A round that was edited keeps them apart.

use std::collections::HashMap;

use cuddler_rules::flow::Place;
use cuddler_rules::naming::AGAIN;

use crate::words::{Prompt, own_guidance, own_messages};
use crate::{Question, Step};

/// The gates that read each question.
pub(super) type Readers = HashMap<Place, Vec<Place>>;

/// Questions that are asked for one to `rounds` rounds.
#[derive(Clone, Copy)]
pub(crate) struct Repeat {
    /// The node that the first round starts at.
    pub(crate) first: usize,
    /// The node that asks whether there is a second round.
    pub(crate) again: usize,
    pub(crate) rounds: usize,
}

impl Repeat {
    /// The node that is to round `round`, counted from 0, what `node` is to the first.
    pub(crate) fn in_round(self, node: usize, round: usize) -> usize {
        node + round * (self.again + 1 - self.first)
    }

    /// One past the last node. The last round asks for no other.
    fn end(self) -> usize {
        self.in_round(self.again, self.rounds - 1)
    }
}

#[derive(Default)]
pub(super) struct Repeats {
    /// For a node of a later round, the same in the first.
    first_rounds: HashMap<usize, usize>,
    /// The repeats that a node of a first round is in, the innermost first.
    around: HashMap<usize, Vec<Repeat>>,
}

impl Repeats {
    pub(super) fn find(step: &Step, index: usize, readers: &Readers) -> Self {
        let (mut repeats, suffix) = (Self::default(), format!("-1-{AGAIN}"));
        for (again, question) in step.questions.iter().enumerate() {
            if let Some(name) = question.id.as_str().strip_suffix(&suffix)
                && !repeats.first_rounds.contains_key(&again)
                && let Some(repeat) = extent(step, name, again)
                && is_closed(step, index, repeat, readers)
                && (1..repeat.rounds).all(|round| is_like_first(step, index, repeat, round))
            {
                for node in repeat.first..=again {
                    repeats.around.entry(node).or_default().push(repeat);
                    let later = (1..repeat.rounds).map(|round| repeat.in_round(node, round));
                    for twin in later.filter(|&twin| twin < repeat.end()) {
                        repeats.first_rounds.insert(twin, node);
                    }
                }
            }
        }
        repeats
    }

    pub(super) fn in_first_round(&self, mut node: usize) -> usize {
        while let Some(&earlier) = self.first_rounds.get(&node) {
            node = earlier;
        }
        node
    }

    pub(super) fn around(&self, node: usize) -> Option<Repeat> {
        self.around.get(&node)?.first().copied()
    }

    /// "Order line 1: What is it?" becomes "Order line: What is it?".
    pub(super) fn title(&self, step: &Step, node: usize) -> String {
        let mut title = step.questions[node].title.clone();
        // The innermost number is the last in the title, so cutting it moves no other.
        for repeat in self.around.get(&node).into_iter().flatten().filter(|it| it.again != node) {
            let second = &step.questions[repeat.in_round(node, 1)].title;
            let at = shared_start(&step.questions[node].title, second);
            if at > 0 && title.get(at - 1..=at) == Some(" 1") {
                title.replace_range(at - 1..=at, "");
            }
        }
        title
    }
}

/// Where the rounds are, going by their ids.
fn extent(step: &Step, name: &str, again: usize) -> Option<Repeat> {
    let is_in = |node: usize, round: usize| {
        let id = step.questions.get(node).map_or("", |question| question.id.as_str());
        id.starts_with(&format!("{name}-{round}-"))
    };
    let second_again = format!("{name}-2-{AGAIN}");
    let mut length = 0;
    for (node, question) in step.questions.iter().enumerate().skip(again + 1) {
        if is_in(node, 2) && question.id != second_again.as_str() {
            length = node - again;
        } else if step.flow.gate(node).is_none() {
            break;
        }
    }
    let mut repeat = Repeat { first: again.checked_sub(length)?, again, rounds: 1 };
    while length > 0 && is_in(repeat.in_round(again - 1, repeat.rounds), repeat.rounds + 1) {
        repeat.rounds += 1;
    }
    (repeat.rounds > 1).then_some(repeat)
}

/// Whether nothing outside leads into a later round, or reads any round.
fn is_closed(step: &Step, index: usize, repeat: Repeat, readers: &Readers) -> bool {
    let (all, later) = (repeat.first..repeat.end(), repeat.again + 1..repeat.end());
    let is_inside = |gate: &Place| gate.step == index && all.contains(&gate.question);
    let is_read_inside = |question| {
        readers.get(&Place { step: index, question }).into_iter().flatten().all(is_inside)
    };
    let is_entered_inside =
        |node| step.flow.paths().previous(node).iter().all(|from| all.contains(from));
    !later.contains(&step.flow.entry())
        && all.clone().all(is_read_inside)
        && later.clone().all(is_entered_inside)
}

fn is_like_first(step: &Step, index: usize, repeat: Repeat, round: usize) -> bool {
    let (flow, Repeat { first, again, .. }) = (&step.flow, repeat);
    let [no, yes] = flow.routes(again) else { return false };
    if yes.target != again + 1 || (first..repeat.end()).contains(&no.target) {
        return false;
    }
    let is_last = round + 1 == repeat.rounds;
    for node in first..again + usize::from(!is_last) {
        let twin = repeat.in_round(node, round);
        let moved = |target: usize| match target {
            _ if node == again && target == no.target => Some(target),
            _ if target == again && is_last => Some(no.target),
            _ if node == again || (first..=again).contains(&target) => {
                Some(repeat.in_round(target, round))
            }
            _ => None,
        };
        let targets = |node| flow.routes(node).iter().map(|edge| edge.target);
        let source = |node| flow.gate(node)?.source.place(index);
        let moved_source = source(node).map(|mut place| {
            if place.step == index && (first..again).contains(&place.question) {
                place.question = repeat.in_round(place.question, round);
            }
            place
        });
        if !targets(node).map(moved).eq(targets(twin).map(Some))
            || moved_source != source(twin)
            || !is_alike(&step.questions[node], &step.questions[twin], round + 1)
        {
            return false;
        }
    }
    true
}

/// Whether the two differ only by the number of their round, and by where they lead.
fn is_alike(first: &Question, later: &Question, number: usize) -> bool {
    let conditions = |it: &Question| Vec::from_iter(it.routes.iter().map(|r| r.condition.clone()));
    if conditions(first) != conditions(later) {
        return false;
    }
    if let (Some(one), Some(other)) = (first.gate(), later.gate()) {
        return one.conditions() == other.conditions();
    }
    let prompts = |question: &Question| {
        let mut prompts = own_messages(question);
        prompts.extend(own_guidance(question, &question.guidance()));
        Vec::from_iter(
            prompts.into_iter().map(|Prompt { text, .. }| text.replace(&question.title, "")),
        )
    };
    let at = shared_start(&first.title, &later.title);
    let is_numbered = |at: usize| {
        let rest = first.title.get(at..).and_then(|rest| rest.strip_prefix('1'));
        rest.is_some_and(|rest| later.title.get(at..) == Some(&format!("{number}{rest}")))
    };
    // "1" and "10" part only after their first digit.
    (first.title == later.title || is_numbered(at) || is_numbered(at.saturating_sub(1)))
        && (first.answer_type, &first.measure) == (later.answer_type, &later.measure)
        && first.view().options == later.view().options
        && prompts(first) == prompts(later)
}

fn shared_start(one: &str, other: &str) -> usize {
    one.bytes().zip(other.bytes()).take_while(|(one, other)| one == other).count()
}
