//! Which questions of an old step and a new one are the same.

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};
use std::hash::Hash;

use cuddler_rules::flow::{Flow, Graph, view};

use crate::{Id, Question, Step};

/// One version of a step.
pub(super) struct Side<'a> {
    pub(super) step: &'a Step,
    pub(super) flow: &'a Flow,
    pub(super) view: view::Step<'a>,
    /// The questions that give each output. Gates give none, nor do questions that no path asks.
    pub(super) outputs: BTreeMap<String, Vec<usize>>,
}

impl<'a> Side<'a> {
    fn of(step: &'a Step) -> Self {
        let (flow, view) = (&*step.flow, step.view());
        let mut outputs: BTreeMap<String, Vec<usize>> = BTreeMap::new();
        for (index, question) in view.questions.iter().enumerate() {
            if flow.gate(index).is_none() && flow.paths().is_reachable(index) {
                outputs.entry(question.output_key.to_string()).or_default().push(index);
            }
        }
        Self { step, flow, view, outputs }
    }

    pub(super) fn question(&self, index: usize) -> &view::Question<'a> {
        &self.view.questions[index]
    }

    /// Whether some path comes to this question or gate, or to a copy of it.
    pub(super) fn is_ever_answered(&self, index: usize) -> bool {
        let paths = self.flow.paths();
        paths.is_reachable(index) || self.flow.copies(index).any(|copy| paths.is_reachable(copy))
    }

    /// The gates that can lead back to themselves with no question between.
    pub(super) fn gates_in_circles(&self) -> Vec<usize> {
        let flow = self.flow;
        // The end stands for a root, from which every gate is reached.
        let graph = Graph::new(flow.end() + 1, |node| {
            if node == flow.end() {
                return Vec::from_iter(flow.gates().map(|(gate, _)| gate));
            }
            let targets = flow.gate(node).into_iter().flat_map(|gate| [gate.yes, gate.no]);
            targets.filter(|&target| flow.gate(target).is_some()).collect()
        });
        let mut circles = graph.components(flow.end());
        circles.retain(|component| graph.is_loop(component));
        circles.concat()
    }

    /// The question that has this id, if it gives an output.
    pub(super) fn asked(&self, id: &str) -> Option<usize> {
        let index = self.view.position(id)?;
        let sharers = self.outputs.get(&*self.question(index).output_key)?;
        sharers.binary_search(&index).is_ok().then_some(index)
    }
}

/// An index in the old version, and one in the new.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Pair {
    pub(super) old: usize,
    pub(super) new: usize,
}

impl Pair {
    /// Pairs the indices that have one key, in order.
    pub(super) fn equals<K: Hash + Eq>(
        before: &[usize],
        after: &[usize],
        old_key: impl Fn(usize) -> K,
        new_key: impl Fn(usize) -> K,
    ) -> Vec<Self> {
        let mut by_key: HashMap<K, VecDeque<usize>> = HashMap::new();
        for &new in after {
            by_key.entry(new_key(new)).or_default().push_back(new);
        }
        let mut pairs = Vec::new();
        for &old in before {
            if let Some(new) = by_key.get_mut(&old_key(old)).and_then(VecDeque::pop_front) {
                pairs.push(Self { old, new });
            }
        }
        pairs
    }
}

/// What a question is known by, in one round of matching.
#[derive(PartialEq, Eq, Hash)]
struct Name<'a> {
    title: Option<&'a str>,
    id: Option<&'a Id>,
}

/// Two versions of a step, with their questions matched.
pub(super) struct Pairing<'a> {
    pub(super) old: Side<'a>,
    pub(super) new: Side<'a>,
    /// The new name of each old output that is still there.
    pub(super) keys: BTreeMap<String, String>,
    /// The questions that give those outputs, in the old step's order.
    pub(super) questions: Vec<Pair>,
    /// For the original of each paired question, the originals of its partners.
    of_old: HashMap<usize, HashSet<usize>>,
    of_new: HashMap<usize, HashSet<usize>>,
}

impl<'a> Pairing<'a> {
    pub(super) fn new(old: &'a Step, new: &'a Step) -> Self {
        let (old, new) = (Side::of(old), Side::of(new));
        let keys = kept_keys(&old, &new);
        let mut pairing = Self {
            old,
            new,
            keys: BTreeMap::new(),
            questions: Vec::new(),
            of_old: HashMap::new(),
            of_new: HashMap::new(),
        };
        for (old_key, new_key) in &keys {
            let before = pairing.old.outputs[old_key].clone();
            let after = pairing.new.outputs[new_key].clone();
            pairing.match_sharers(&before, &after);
        }
        pairing.questions.sort_by_key(|pair| pair.old);
        Self { keys, ..pairing }
    }

    /// Matches the questions of one output: by title and id, then by title, by id, and in order.
    /// The title comes first, since that is what a person replies to.
    fn match_sharers(&mut self, before: &[usize], after: &[usize]) {
        let (mut before_left, mut after_left) = (before.to_vec(), after.to_vec());
        let names: [fn(&'a Question) -> Name<'a>; 3] = [
            |question| Name { title: Some(question.title()), id: Some(&question.id) },
            |question| Name { title: Some(question.title()), id: None },
            |question| Name { title: None, id: Some(&question.id) },
        ];
        let (old_step, new_step) = (self.old.step, self.new.step);
        for name in names {
            let old_name = |old: usize| name(&old_step.questions[old]);
            let new_name = |new: usize| name(&new_step.questions[new]);
            let pairs = Pair::equals(&before_left, &after_left, old_name, new_name);
            let (old, new): (HashSet<usize>, HashSet<usize>) =
                pairs.iter().map(|pair| (pair.old, pair.new)).unzip();
            before_left.retain(|index| !old.contains(index));
            after_left.retain(|index| !new.contains(index));
            for pair in pairs {
                self.add(pair);
            }
        }

        // A copy that came or went needs no partner of its own.
        after_left.retain(|&new| self.is_added(new));
        let mut in_order = after_left.into_iter();
        for old in before_left {
            if self.is_removed(old) {
                self.add(Pair { old, new: in_order.next().unwrap_or(after[0]) });
            }
        }
        for new in in_order {
            if self.is_added(new) {
                self.add(Pair { old: before[0], new });
            }
        }
    }

    fn add(&mut self, pair: Pair) {
        let (old, new) = (self.old.flow.original(pair.old), self.new.flow.original(pair.new));
        self.of_old.entry(old).or_default().insert(new);
        self.of_new.entry(new).or_default().insert(old);
        self.questions.push(pair);
    }

    /// Whether neither a question of the old step nor a copy of it has a partner.
    pub(super) fn is_removed(&self, old: usize) -> bool {
        !self.of_old.contains_key(&self.old.flow.original(old))
    }

    /// Whether neither a question of the new step nor a copy of it has a partner.
    pub(super) fn is_added(&self, new: usize) -> bool {
        !self.of_new.contains_key(&self.new.flow.original(new))
    }

    /// Whether a person who comes to the two is asked the same.
    pub(super) fn ask_the_same(&self, pair: Pair) -> bool {
        let partners = self.of_old.get(&self.old.flow.original(pair.old));
        partners.is_some_and(|partners| partners.contains(&self.new.flow.original(pair.new)))
    }

    /// The first new question that asks what this old one did.
    pub(super) fn successor(&self, old: usize) -> Option<usize> {
        self.of_old.get(&self.old.flow.original(old))?.iter().copied().min()
    }

    /// The original of the old question that a gate on this new one would have read. There is none
    /// if copies were split or merged, since the gate then reads other answers.
    pub(super) fn predecessor(&self, new: usize) -> Option<usize> {
        let partners = self.of_new.get(&self.new.flow.original(new))?;
        let &old = partners.iter().next()?;
        let has_same_type =
            self.old.question(old).answer_type == self.new.question(new).answer_type;
        (partners.len() == 1 && self.of_old[&old].len() == 1 && has_same_type).then_some(old)
    }
}

/// The other key that the only question of an output now has, under its old id and title.
fn moved_key<'s>(old: &Side<'_>, new: &'s Side<'_>, key: &str) -> Option<&'s str> {
    let &[giver] = &old.outputs.get(key)?[..] else { return None };
    let before = old.question(giver);
    let after = new.question(new.asked(&before.id)?);
    let is_only_giver = new.outputs[&*after.output_key].len() == 1;
    (is_only_giver && after.title == before.title && after.output_key != key)
        .then_some(&*after.output_key)
}

/// An output stays under its name, or under a new one that the question with its id now has. Two
/// questions that swap their keys stay the questions that they were.
fn kept_keys(old: &Side<'_>, new: &Side<'_>) -> BTreeMap<String, String> {
    let mut kept = BTreeMap::new();
    let mut taken = HashSet::new();
    for (key, questions) in &old.outputs {
        if let Some(other) = moved_key(old, new, key)
            && moved_key(old, new, other) == Some(key)
        {
            kept.insert(key.clone(), other.to_owned());
        } else if new.outputs.contains_key(key) {
            kept.insert(key.clone(), key.clone());
        } else if let Some(index) = new.asked(&old.question(questions[0]).id) {
            let new_key = &*new.question(index).output_key;
            if !old.outputs.contains_key(new_key) && taken.insert(new_key) {
                kept.insert(key.clone(), new_key.to_owned());
            }
        }
    }
    kept
}
