//! Which steps or workflows of two versions are the same: by id, or else by what they hold.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use super::pairing::Pair;
use crate::{Id, Step, Workflow, text_diff};

/// The share of their content that two must have in common to be one under a new id.
const LEAST_LIKENESS: f64 = 0.5;
/// A feature that more candidates have leads to none of them, which keeps the search linear.
const MOST_HOLDERS: usize = 8;
/// How many candidates are compared in full.
const MOST_CANDIDATES: usize = 4;

/// A step or a workflow.
pub(super) trait Part {
    fn id(&self) -> &Id;
    /// Adds all that it holds, but not its own id.
    fn describe(&self, content: &mut Content);
}

impl Part for Step {
    fn id(&self) -> &Id {
        &self.id
    }

    fn describe(&self, content: &mut Content) {
        content.add_words("title", &self.title, 2.0);
        content.add_words("summary", self.summary().unwrap_or_default(), 1.0);
        content.add_words("instructions", self.assignment().rest.unwrap_or_default(), 2.0);
        if let Some(script) = self.script() {
            content.add(script, 1.0);
        }
        // Gates name other steps, whose ids may have changed too.
        for question in self.questions.iter().filter(|question| question.gate.is_none()) {
            content.add(question.output_key(), 1.0);
            content.add_words("question", &question.title, 1.0);
        }
    }
}

impl Part for Workflow {
    fn id(&self) -> &Id {
        &self.header.id
    }

    fn describe(&self, content: &mut Content) {
        content.add_words("name", self.name(), 2.0);
        content.add_words("description", self.description(), 1.0);
        for step in &self.steps {
            content.add(("step", &step.id), 1.0);
            step.describe(content);
        }
    }
}

/// The weight of each feature, under its hash. It is sorted, so that sums always come out the same.
#[derive(Default)]
pub(super) struct Content(BTreeMap<u64, f64>);

impl Content {
    fn add(&mut self, feature: impl Hash, weight: f64) {
        let mut hasher = DefaultHasher::new();
        feature.hash(&mut hasher);
        *self.0.entry(hasher.finish()).or_default() += weight;
    }

    /// The words share the weight, so that a reworded text keeps some of it.
    fn add_words(&mut self, role: &str, text: &str, weight: f64) {
        let words = || text_diff::tokens(text).filter(|word| word.contains(char::is_alphanumeric));
        let share = weight / words().count() as f64;
        for word in words() {
            self.add((role, word.to_lowercase()), share);
        }
    }

    fn weight(&self) -> f64 {
        self.0.values().sum()
    }

    fn shared_weight(&self, other: &Self) -> f64 {
        let shared = |(feature, own): (&u64, &f64)| Some(own.min(*other.0.get(feature)?));
        self.0.iter().filter_map(shared).sum()
    }
}

/// The parts of two versions, by index.
pub(super) struct Matching {
    /// In the old order.
    pub(super) pairs: Vec<Pair>,
    pub(super) removed: Vec<usize>,
    pub(super) added: Vec<usize>,
}

impl Matching {
    pub(super) fn of<T: Part>(old: &[T], new: &[T]) -> Self {
        let mut matching = Self {
            pairs: Vec::new(),
            removed: Vec::from_iter(0..old.len()),
            added: Vec::from_iter(0..new.len()),
        };
        matching.pair_equals(|index| old[index].id(), |index| new[index].id());
        if !matching.removed.is_empty() && !matching.added.is_empty() {
            let [old, new] = contents([old, new]);
            let features = |content: &Content| Vec::from_iter(content.0.keys().copied());
            matching.pair_equals(|index| features(&old[index]), |index| features(&new[index]));
            matching.pair_alike(&old, &new);
        }
        matching.pairs.sort_unstable();
        matching
    }

    pub(super) fn is_reordered(&self) -> bool {
        !self.pairs.is_sorted_by_key(|pair| pair.new)
    }

    fn pair_equals<K: Hash + Eq>(
        &mut self,
        old_key: impl Fn(usize) -> K,
        new_key: impl Fn(usize) -> K,
    ) {
        let pairs = Pair::equals(&self.removed, &self.added, old_key, new_key);
        self.take(pairs);
    }

    fn pair_alike(&mut self, before: &[Content], after: &[Content]) {
        let mut holders: HashMap<u64, Vec<usize>> = HashMap::new();
        for &new in &self.added {
            for &feature in after[new].0.keys() {
                holders.entry(feature).or_default().push(new);
            }
        }
        holders.retain(|_, holders| holders.len() <= MOST_HOLDERS);
        let weights = Vec::from_iter(after.iter().map(Content::weight));

        let mut scored = Vec::new();
        for &old in &self.removed {
            let (content, mut leads) = (&before[old], BTreeMap::<usize, f64>::new());
            for (feature, weight) in &content.0 {
                for &new in holders.get(feature).into_iter().flatten() {
                    *leads.entry(new).or_default() += weight;
                }
            }
            let mut leads = Vec::from_iter(leads);
            leads.sort_by(|one, other| other.1.total_cmp(&one.1));
            for (new, _) in leads.into_iter().take(MOST_CANDIDATES) {
                let mean = f64::midpoint(content.weight(), weights[new]);
                // In hundredths, so that an error of rounding decides nothing.
                let likeness = (100.0 * content.shared_weight(&after[new]) / mean).round() / 100.0;
                if likeness >= LEAST_LIKENESS {
                    scored.push((likeness, Pair { old, new }));
                }
            }
        }
        scored.sort_by(|one, other| other.0.total_cmp(&one.0).then(one.1.cmp(&other.1)));
        self.take(scored.into_iter().map(|(_, pair)| pair));
    }

    /// Takes each pair whose parts are both still free.
    fn take(&mut self, pairs: impl IntoIterator<Item = Pair>) {
        let (mut old, mut new) = (HashSet::new(), HashSet::new());
        for pair in pairs {
            if !old.contains(&pair.old) && new.insert(pair.new) {
                old.insert(pair.old);
                self.pairs.push(pair);
            }
        }
        self.removed.retain(|index| !old.contains(index));
        self.added.retain(|index| !new.contains(index));
    }
}

/// What many parts have, such as the same closing question, says little about any of them. Its
/// weight falls with the square of their number, so that it fades even between two.
fn contents<T: Part>(versions: [&[T]; 2]) -> [Vec<Content>; 2] {
    let mut holders: HashMap<u64, [u32; 2]> = HashMap::new();
    let mut contents = [Vec::new(), Vec::new()];
    for (version, parts) in versions.into_iter().enumerate() {
        for part in parts {
            let mut content = Content::default();
            part.describe(&mut content);
            for &feature in content.0.keys() {
                holders.entry(feature).or_default()[version] += 1;
            }
            contents[version].push(content);
        }
    }
    for (feature, weight) in contents.iter_mut().flatten().flat_map(|content| &mut content.0) {
        let [old, new] = holders[feature];
        *weight /= f64::from(old.max(new)).powi(2);
    }
    contents
}
