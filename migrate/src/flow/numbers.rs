//! Which passage a sentence means by "step 4", "2.a" or "the next step".

use std::collections::HashMap;

use super::Passage;
use super::goal::{self, Step};

const MOST_NAMESAKES: usize = 32;

/// The steps of a procedure, or the numbered parts of one step.
#[derive(Default)]
struct List {
    members: Vec<usize>,
    /// The positions of the members that show each number.
    by_number: HashMap<String, Vec<usize>>,
}

pub(super) struct Numbers<'a> {
    passages: &'a [Passage<'a>],
    /// By the passage that holds them. The steps themselves have none.
    lists: HashMap<Option<usize>, List>,
    /// For each passage, the step or numbered part that it is, or lies in.
    units: Vec<usize>,
    /// For each step and numbered part, what holds it and its position there.
    seats: HashMap<usize, (Option<usize>, usize)>,
    titles: HashMap<String, Option<usize>>,
}

impl<'a> Numbers<'a> {
    pub(super) fn of(passages: &'a [Passage<'a>]) -> Self {
        let (lists, seats, titles) = (HashMap::new(), HashMap::new(), HashMap::new());
        let mut numbers = Self { passages, lists, units: Vec::new(), seats, titles };
        for (index, passage) in passages.iter().enumerate() {
            let is_step = passage.step == index;
            let parent = passage.parent.filter(|parent| *parent >= passage.step && !is_step);
            let holder = parent.map_or(passage.step, |parent| numbers.units[parent]);
            if !is_step && (passage.number.is_none() || passage.step > index) {
                numbers.units.push(holder);
                continue;
            }
            numbers.units.push(index);
            let holder = (!is_step).then_some(holder);
            let list = numbers.lists.entry(holder).or_default();
            numbers.seats.insert(index, (holder, list.members.len()));
            if let Some(number) = passage.number {
                list.by_number.entry(key(number)).or_default().push(list.members.len());
            }
            list.members.push(index);
            if is_step {
                let title = numbers.titles.entry(letters(&passage.text));
                title.and_modify(|known| *known = None).or_insert(Some(index));
            }
        }
        numbers
    }

    /// The step, or its numbered part, that the passage lies in.
    pub(super) fn unit(&self, passage: usize) -> usize {
        self.units[passage]
    }

    /// The passage that comes after this step or part and all that it holds.
    pub(super) fn after(&self, unit: usize) -> usize {
        self.beside(unit, 1).filter(|_| self.is_step(unit)).unwrap_or(self.passages[unit].end)
    }

    pub(super) fn is_step(&self, unit: usize) -> bool {
        self.passages[unit].step == unit
    }

    pub(super) fn beside(&self, unit: usize, offset: isize) -> Option<usize> {
        let (holder, position) = self.seats.get(&unit)?;
        self.lists[holder].members.get(position.checked_add_signed(offset)?).copied()
    }

    /// `is_near`: a number that the parts around `from` have too means one of those.
    pub(super) fn find(&self, step: &Step, from: usize, is_near: bool) -> Option<usize> {
        let unit = self.unit(from);
        match step {
            Step::Relative(offset) => self
                .beside(unit, *offset)
                .or_else(|| self.beside(self.passages[from].step, *offset)),
            Step::Position(position) => {
                let members = &self.lists[&self.seats.get(&unit)?.0].members;
                members
                    .get(*position)
                    .or(members.last().filter(|_| *position == usize::MAX))
                    .copied()
            }
            Step::Title(title) => *self.titles.get(&letters(title))?,
            Step::Number(number) => {
                let number = key(number);
                let near = self.near(&number, unit);
                let steps_have_numbers = !self.lists[&None].by_number.is_empty();
                if near.is_some() && (is_near || !steps_have_numbers) {
                    return near;
                }
                self.among(None, &number, from).or_else(|| self.part(&number, from)).or(near)
            }
        }
    }

    /// Among the numbered parts that hold `unit` or stand beside it.
    fn near(&self, number: &str, mut unit: usize) -> Option<usize> {
        while let Some((Some(holder), _)) = self.seats.get(&unit) {
            if let Some(found) = self.among(Some(*holder), number, unit) {
                return Some(found);
            }
            unit = *holder;
        }
        None
    }

    fn among(&self, holder: Option<usize>, number: &str, from: usize) -> Option<usize> {
        let list = self.lists.get(&holder)?;
        if let Some([position]) = list.by_number.get(number).map(Vec::as_slice) {
            return Some(list.members[*position]);
        }
        // Parts that are called steps come before lists that are only numbered.
        let namesakes = list.by_number.get(number).into_iter().flatten().take(MOST_NAMESAKES);
        let called: Vec<usize> = namesakes
            .map(|at| list.members[*at])
            .filter(|it| self.passages[*it].says_step)
            .collect();
        if let [only] = called[..] {
            return Some(only);
        }
        let wanted = number.parse::<usize>().ok()?;
        let shown =
            |position: usize| Some(key(self.passages[*list.members.get(position)?].number?));
        // Where the numbers start again, it is the one that counts on from the speaker's.
        let counted_on = || {
            let own = list.members.partition_point(|member| *member <= from).checked_sub(1)?;
            let position = (own + wanted).checked_sub(shown(own)?.parse().ok()?)?;
            (shown(position)? == number && list.by_number.len() > 1).then_some(position)
        };
        // Steps without a number are counted, and so are those that Markdown numbers anew.
        let counted = || {
            let position = wanted.checked_sub(1)?;
            let is_repeated = |number: String| list.by_number[&number].len() > 1;
            shown(position).map_or(list.by_number.is_empty(), is_repeated).then_some(position)
        };
        list.members.get(counted_on().or_else(counted)?).copied()
    }

    /// `2.a`, `2a` or `2.1`. Markdown shows digits where its author may have meant letters.
    fn part(&self, number: &str, from: usize) -> Option<usize> {
        let split = number.find(|c: char| !c.is_ascii_digit())?;
        let (step, part) =
            (self.among(None, &number[..split], from)?, number[split..].trim_start_matches('.'));
        let position = match part.as_bytes() {
            [letter] if letter.is_ascii_lowercase() => usize::from(letter - b'a'),
            _ => part.parse::<usize>().ok()?.checked_sub(1)?,
        };
        let counted = || self.lists.get(&Some(step))?.members.get(position).copied();
        self.among(Some(step), number, step).or_else(counted)
    }
}

/// `4` for `4.`, `(4)`, `04`, `4.0` and `Four`.
fn key(number: &str) -> String {
    let number = number.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase();
    let number = number.trim_start_matches("step").trim_start();
    let number = number.strip_suffix(".0").unwrap_or(number);
    let value = number.parse().ok().or_else(|| goal::count(number));
    value.map_or_else(|| number.into(), |value: usize| value.to_string())
}

fn letters(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).take(200).flat_map(char::to_lowercase).collect()
}
