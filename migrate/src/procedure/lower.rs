//! From items to the SDK's builders.

use std::collections::HashMap;
use std::ops::Range;

use cuddler::__meaning::{self, Logic};
use cuddler::builder::{QuestionBuilder, StepBuilder};
use cuddler::{Id, Next, Question, Step, When, Workflow};

use super::cut::{self, Questions};
use super::{Ask, Assignment, Heading, Item, Name, Passage, Requirement, Target, gates};
use crate::ids::Ids;
use crate::ids::kept::{self, Known, Wanted, Wording};
use crate::markdown_text::{escaped, one_line};

/// A procedure that has been cut into steps, and has no ids yet.
pub(crate) struct Lowering<'a> {
    items: &'a [Item],
    parts: Vec<Part<'a>>,
}

/// What becomes one step.
struct Part<'a> {
    items: Range<usize>,
    heading: Option<&'a Heading>,
    name: Name,
    title: &'a str,
    instructions: String,
}

pub(crate) struct Lowered {
    pub(crate) steps: Vec<StepBuilder>,
    /// For each item, the id of its step.
    pub(crate) homes: Vec<Id>,
}

/// Something that needs an id, for [`ids`].
struct Unnamed<'a> {
    item: usize,
    name: &'a Name,
    title: &'a str,
}

impl<'a> Lowering<'a> {
    pub(crate) fn new(items: &'a [Item]) -> Self {
        let parts = cut::steps(items).into_iter().map(|range| Part::new(items, range)).collect();
        Self { items, parts }
    }

    /// What it says, to compare with [`Wording::of_workflow`].
    pub(crate) fn wording(&self) -> Wording {
        Wording::of(self.parts.iter().flat_map(|part| self.texts(part)))
    }

    fn texts<'p>(&'p self, part: &'p Part<'_>) -> impl Iterator<Item = &'p str> {
        let titles = self.asks(part).map(|(_, ask)| ask.title.as_str());
        [part.title, kept::own_passage(part.title, &part.instructions)].into_iter().chain(titles)
    }

    fn asks(&self, part: &Part<'_>) -> impl Iterator<Item = (usize, &'a Ask)> + use<'a> {
        let items = self.items;
        part.items.clone().filter_map(move |index| Some((index, items[index].ask.as_ref()?)))
    }

    /// Steps and questions that `earlier` has too keep the ids that they have there.
    pub(crate) fn finish(&self, earlier: Option<&Workflow>) -> Lowered {
        let earlier = earlier.map_or(&[][..], Workflow::steps);
        let step_ids = self.step_ids(earlier);
        let earlier: HashMap<&Id, &Step> = earlier.iter().map(|step| (step.id(), step)).collect();
        let (mut homes, mut question_ids) = (Vec::new(), HashMap::new());
        for (part, id) in self.parts.iter().zip(&step_ids) {
            homes.resize(part.items.end, id.clone());
            question_ids.extend(self.question_ids(part, earlier.get(id).copied()));
        }

        let first_questions = Questions::of(self.items);
        let mut steps = Vec::new();
        let ranges: Vec<_> = self.parts.iter().map(|part| part.items.clone()).collect();
        let gates = gates::of_steps(self.items, &ranges, &first_questions);
        for ((part, id), gate) in self.parts.iter().zip(step_ids).zip(gates) {
            let next = |from: usize, target: Target| match first_questions.after(from, target) {
                Some(item) if part.items.contains(&item) => Next::goto(question_ids[&item].clone()),
                _ => Next::Complete,
            };
            let test = |Requirement { item, any_of }: &Requirement| {
                When::answer_in(homes[*item].clone(), question_ids[item].clone(), any_of.clone())
            };
            let mut questions = Vec::new();
            for (index, ask) in self.asks(part) {
                let item = &self.items[index];
                let id = question_ids[&index].clone();
                let mut question = match item.reads.clone() {
                    Some(Requirement { item, any_of }) => __meaning::gate(
                        id,
                        homes[item].clone(),
                        question_ids[&item].clone(),
                        any_of,
                    ),
                    None => question(id, ask),
                };
                question = question.origin(&item.place);
                for condition in &item.only_if {
                    question = question.only_when(when(condition, &test));
                }
                // Where the steps stay apart, gates tell the answers apart, and all of them end this step.
                let (default, mut jumps) = (next(index, item.then), &item.jumps[..]);
                while let [earlier @ .., last] = jumps
                    && next(index, last.to) == default
                    && item.targets().any(|target| matches!(target, Target::Ahead(_)))
                {
                    jumps = earlier;
                }
                for jump in jumps {
                    question = question.when(jump.when.clone(), next(index, jump.to));
                }
                questions.push(question.otherwise(default));
            }
            let place = &self.items[part.items.start].place;
            let mut step = Step::builder(id).origin(place).title(part.title).ask_all(questions);
            if !part.instructions.is_empty() {
                step = step.instructions(&part.instructions);
            }
            if let Some(condition) = gate {
                step = step.only_when(when(&condition, &test));
            }
            if let Some(Heading { only_if, .. }) = part.heading {
                for condition in only_if {
                    step = step.only_when(when(condition, &test));
                }
            }
            let Assignment { owner, due } = Assignment::of_items(&self.items[part.items.clone()]);
            if let Some(owner) = owner {
                step = step.owner(owner);
            }
            if let Some(due) = due {
                step = step.due(due);
            }
            steps.push(step);
        }
        Lowered { steps, homes }
    }

    fn step_ids(&self, earlier: &[Step]) -> Vec<Id> {
        let mut unnamed = Vec::new();
        for part in &self.parts {
            unnamed.push(Unnamed { item: part.items.start, name: &part.name, title: part.title });
        }
        let known: Vec<Known<'_>> = earlier.iter().map(Known::step).collect();
        ids(&unnamed, &known, |index| Wording::of(self.texts(&self.parts[index])))
    }

    /// Each with the index of its item.
    fn question_ids(&self, part: &Part<'_>, earlier: Option<&Step>) -> Vec<(usize, Id)> {
        let mut unnamed = Vec::new();
        for (item, ask) in self.asks(part) {
            unnamed.push(Unnamed { item, name: &ask.name, title: &ask.title });
        }
        let earlier = earlier.into_iter().flat_map(kept::asked);
        let known: Vec<Known<'_>> = earlier.map(Known::question).collect();
        let ids = ids(&unnamed, &known, |index| Wording::of([unnamed[index].title]));
        unnamed.iter().map(|each| each.item).zip(ids).collect()
    }
}

impl<'a> Part<'a> {
    fn new(all: &'a [Item], range: Range<usize>) -> Self {
        let items = &all[range.clone()];
        let heading = items.iter().find_map(|item| item.heading.as_ref());
        let is_added = |item: &&Item| matches!(item.ask, Some(Ask { name: Name::Added(_), .. }));
        let is_shared = items.len() - items.iter().filter(is_added).count() > 1;
        let (name, title) = match heading {
            Some(Heading { shared_title: Some(title), .. }) if is_shared => {
                (Name::Words(title.to_string()), *title)
            }
            Some(heading) => (heading.name.clone(), heading.title.as_str()),
            None => {
                let first = items.iter().find_map(|item| item.ask.as_ref());
                let title = first.map_or("Step", |ask| &ask.title);
                (Name::Words(title.into()), title)
            }
        };
        let mut blocks = Vec::new();
        for passage in items.iter().flat_map(|item| &item.passages) {
            match passage {
                Passage::Markdown(text) if !text.is_empty() => blocks.push(text.clone()),
                Passage::Section(text) if text != title => {
                    blocks.push(format!("## {}", escaped(&one_line(text))));
                }
                Passage::Label(text) if is_shared => blocks.push(format!("### {}", escaped(text))),
                Passage::Markdown(_) | Passage::Section(_) | Passage::Label(_) => {}
            }
        }
        Self { items: range, heading, name, title, instructions: blocks.join("\n\n") }
    }
}

/// Distinct ids. Those made from prose stay with what had them among the `known`.
fn ids(all: &[Unnamed<'_>], known: &[Known<'_>], wording: impl Fn(usize) -> Wording) -> Vec<Id> {
    let usual = claim(all, vec![None; all.len()]);
    if known.is_empty() {
        return usual;
    }
    let mut wanted = Vec::new();
    for (index, (each, id)) in all.iter().zip(usual).enumerate() {
        let stem = match each.name {
            Name::Words(text) | Name::Added(text) => Some(Ids::default().claim(text)),
            _ => None,
        };
        let title = Some(each.title);
        wanted.push(Wanted { own: vec![id], stem, title, wording: wording(index) });
    }
    claim(all, kept::ids(&wanted, known))
}

/// Fills in the ids that are missing.
fn claim(all: &[Unnamed<'_>], mut given: Vec<Option<Id>>) -> Vec<Id> {
    let mut ids = Ids::keeping(given.iter().flatten());
    for (each, id) in all.iter().zip(&mut given).filter(|(_, id)| id.is_none()) {
        match each.name {
            Name::Words(text) => *id = Some(ids.claim(text)),
            Name::Exact(name) | Name::Key(name) => *id = Some(ids.claim_whole(name)),
            Name::Copy(_) | Name::Added(_) | Name::Applies(_) => {}
        }
    }
    let mut claimed = Vec::new();
    for (each, id) in all.iter().zip(&given) {
        claimed.push(match (id, each.name) {
            (Some(id), _) => id.clone(),
            (None, Name::Copy(name)) => ids.claim_whole(name),
            (None, Name::Added(text)) => ids.claim(text),
            (None, Name::Applies(item)) => {
                let subject = all.binary_search_by_key(item, |other| other.item).ok();
                let subject = subject.and_then(|index| given[index].as_ref());
                ids.claim_whole(&format!("{}-applies", subject.map_or("it", Id::as_str)))
            }
            (None, Name::Words(_) | Name::Exact(_) | Name::Key(_)) => ids.claim(each.title),
        });
    }
    claimed
}

fn when(condition: &Logic<Requirement>, test: &impl Fn(&Requirement) -> When) -> When {
    match condition {
        Logic::Test { test: requirement, holds: true } => test(requirement),
        Logic::Test { test: requirement, holds: false } => !test(requirement),
        Logic::All(parts) => When::all(parts.iter().map(|part| when(part, test))),
        Logic::Any(parts) => When::any(parts.iter().map(|part| when(part, test))),
    }
}

fn question(id: Id, ask: &Ask) -> QuestionBuilder {
    let key = match &ask.name {
        Name::Key(key) if is_key_of(key, &id) => Some(key),
        _ => ask.output_key.as_ref(),
    };
    let options = ask.options.iter().map(|option| (&option.value, &option.label));
    let mut question = Question::of_type(ask.answer, id, &ask.title).options(options);
    if let Some(unit) = &ask.unit {
        question = question.unit(unit);
    }
    for hint in &ask.hints {
        question = question.hint(hint);
    }
    match key {
        Some(key) => question.output_key(key),
        None => question,
    }
}

/// A repeated key got a numbered id, and must take its output key from that.
fn is_key_of(key: &str, id: &Id) -> bool {
    key.starts_with(|c: char| c.is_ascii_alphabetic())
        && key.replace('_', "").eq_ignore_ascii_case(&id.as_str().replace('-', ""))
}
