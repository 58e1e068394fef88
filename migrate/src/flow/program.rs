//! A procedure's items and its decisions in one list, with labels and jumps to them.

use std::ops::Range;

use cuddler::{AnswerType, Comparison, Condition};

use super::Passage;
use super::decisions::{Decision, Form};
use super::position::{Phase, Position};
use super::reading::Said;
use super::requests;
use crate::capture::{self, Wanted};
use crate::procedure::{Ask, Choice, Item, Name, Target, Ticks};

pub(super) struct Program {
    pub(super) slots: Vec<Slot>,
    /// The slot of each label. The first labels are those of the passages, and of their end.
    pub(super) labels: Vec<usize>,
    pub(super) item_count: usize,
}

/// An item, a jump or a label. Whatever does not lead elsewhere goes on with the next slot.
pub(super) struct Slot {
    pub(super) position: Position,
    pub(super) item: Option<Item>,
    pub(super) origin: Origin,
    pub(super) routes: Vec<Route>,
    /// The label that it leads to in any other case.
    pub(super) goto: Option<usize>,
    label: Option<usize>,
}

pub(super) struct Route {
    pub(super) when: Condition,
    pub(super) label: usize,
}

#[derive(Clone)]
pub(super) enum Origin {
    /// The item that had this index. `joins`: its routes make one step of what they pass over.
    Given {
        index: usize,
        joins: bool,
    },
    /// The question of these clauses, with the words for its yes if it opens its step.
    Question {
        said: Vec<usize>,
        opening: Option<String>,
    },
    /// The question of this clause, whose answer skips the steps of these passages.
    Skip {
        said: usize,
        passages: Range<usize>,
        answer: bool,
    },
    /// The jump of this clause.
    Jump(usize),
    Other,
}

impl Slot {
    fn at(position: Position) -> Self {
        Self {
            position,
            item: None,
            origin: Origin::Other,
            routes: Vec::new(),
            goto: None,
            label: None,
        }
    }

    pub(super) fn ask(&self) -> Option<&Ask> {
        self.item.as_ref()?.ask.as_ref()
    }

    /// Makes it a question that was not among the items.
    pub(super) fn set_question(&mut self, ask: Ask, passages: &[Passage<'_>]) {
        let name = Name::Added(ask.title.replace("Does this apply: ", ""));
        let item = Item::asking(passages[self.position.passage].place.clone(), ask.named(name));
        self.item = Some(Item { passage: Some(self.position.passage), ..item });
    }
}

impl Route {
    pub(super) fn on(value: &str, label: usize) -> Self {
        Self { when: Condition::new(Comparison::Equals, value), label }
    }
}

impl Program {
    pub(super) fn new(
        items: Vec<Item>,
        passages: &[Passage<'_>],
        said: &[Said],
        decisions: &[Decision],
    ) -> Self {
        let item_count = items.len();
        let mut writer = Writer {
            passages,
            said,
            slots: Vec::new(),
            label_count: passages.len() + 1,
            asked: Vec::new(),
        };
        for passage in 0..=passages.len() {
            writer.label(passage, Phase::Landing.of(passage));
        }
        writer.given(items, &confirmations(passages, said, decisions));
        for decision in decisions {
            writer.decision(decision);
        }
        let Writer { mut slots, label_count, .. } = writer;
        slots.sort_by_key(|slot| slot.position);
        let mut labels = vec![0; label_count];
        for (index, slot) in slots.iter().enumerate() {
            if let Some(label) = slot.label {
                labels[label] = index;
            }
        }
        Self { slots, labels, item_count }
    }

    /// The slots that can come after this one. The last slot is the end.
    pub(super) fn after(&self, index: usize) -> impl Iterator<Item = usize> {
        let slot = &self.slots[index];
        let onward =
            slot.goto.map_or((index + 1).min(self.slots.len() - 1), |label| self.labels[label]);
        slot.routes.iter().map(|route| self.labels[route.label]).chain([onward])
    }
}

/// For each step that can be left early, where its confirmation is still asked.
fn confirmations(
    passages: &[Passage<'_>],
    said: &[Said],
    decisions: &[Decision],
) -> Vec<Option<Position>> {
    let (mut first, mut is_left) =
        (vec![None::<Position>; passages.len()], vec![false; passages.len()]);
    for decision in decisions.iter().filter(|it| !it.comes_first && it.at.phase != Phase::Tail) {
        let step = passages[decision.at.passage].step;
        let at = match decision.form {
            Form::YesNo { asked_in: Some(passage), .. } if passages[passage].step == step => {
                decision.at.min(Phase::BeforeItems.of(passage))
            }
            _ => decision.at,
        };
        first[step] = Some(first[step].map_or(at, |known| known.min(at)));
        for branch in &decision.branches {
            is_left[step] |=
                branch.to.is_some() || passages[said[branch.said].passage].step != step;
        }
    }
    first.into_iter().zip(is_left).map(|(at, is_left)| at.filter(|_| is_left)).collect()
}

struct Writer<'a> {
    passages: &'a [Passage<'a>],
    said: &'a [Said],
    slots: Vec<Slot>,
    label_count: usize,
    /// The slots of the given questions, in order of position.
    asked: Vec<usize>,
}

impl Writer<'_> {
    fn new_label(&mut self) -> usize {
        self.label_count += 1;
        self.label_count - 1
    }

    fn label(&mut self, label: usize, at: Position) {
        self.slots.push(Slot { label: Some(label), ..Slot::at(at) });
    }

    fn given(&mut self, items: Vec<Item>, confirmations: &[Option<Position>]) {
        let passages = self.passages;
        let mut homes = Vec::new();
        for item in &items {
            homes.push(item.passage.or(homes.last().copied()).unwrap_or(0));
        }
        for (index, mut item) in items.into_iter().enumerate() {
            let (home, step) = (homes[index], passages[homes[index]].step);
            let at = match item.ask.as_ref().map(|ask| &ask.name) {
                None if item.heading.is_some() => Phase::Opening.of(home),
                Some(Name::Exact(name)) if name == "applies" => Phase::Front.of(step),
                Some(Name::Exact(name)) if name == "done" => {
                    confirmations[step].unwrap_or(Phase::Done.of(passages[step].end - 1))
                }
                _ => Phase::Items.of(home),
            };
            let joins = item.targets().any(|target| matches!(target, Target::Item(_)));
            let label = |target| match target {
                Target::Item(to) | Target::Ahead(to) => {
                    homes.get(to).copied().unwrap_or(passages.len())
                }
                Target::EndOfStep => end_of_step(passages, step),
                Target::Next => home + 1,
            };
            let then = std::mem::replace(&mut item.then, Target::Next);
            let is_onward = matches!(then, Target::Item(to) | Target::Ahead(to) if to == index + 1);
            let origin = Origin::Given { index, joins };
            if then != Target::Next && !is_onward {
                let (goto, origin) = (Some(label(then)), origin.clone());
                self.slots.push(Slot { goto, origin, ..Slot::at(Phase::CloseStep.of(home)) });
            }
            let mut routes = Vec::new();
            for jump in std::mem::take(&mut item.jumps) {
                routes.push(Route { when: jump.when, label: label(jump.to) });
            }
            if item.ask.is_some() {
                self.asked.push(self.slots.len());
            }
            self.slots.push(Slot { item: Some(item), origin, routes, ..Slot::at(at) });
        }
        self.asked.sort_by_key(|slot| self.slots[*slot].position);
    }

    fn decision(&mut self, decision: &Decision) {
        let join = self.new_label();
        let starts: Vec<usize> = decision.branches.iter().map(|_| self.new_label()).collect();
        self.question(decision, &starts, join);
        let mut start = decision.at;
        for (branch, label) in decision.branches.iter().zip(starts) {
            self.label(label, start);
            let said = &self.said[branch.said];
            let is_in_place = decision.at.passage <= said.passage
                && !matches!(decision.at.phase, Phase::Front | Phase::Tail);
            if let Some(action) = &said.clause.action
                && is_in_place
                && !self.asks_between(start, branch.end)
            {
                self.action(action, start.max(Phase::Lead.of(said.passage)).min(branch.end));
            }
            if let Some(to) = branch.to {
                self.slots.push(Slot {
                    goto: Some(to),
                    origin: Origin::Jump(branch.said),
                    ..Slot::at(branch.end)
                });
            }
            self.slots.push(Slot { goto: Some(join), ..Slot::at(branch.end) });
            start = branch.end;
        }
        self.label(join, start);
    }

    /// What a branch says to record, and then its tick.
    fn action(&mut self, action: &str, at: Position) {
        let mut asks = Vec::new();
        for request in capture::requests(action, "") {
            // Nothing here could say what follows a refusal.
            if !matches!(request.wanted, Wanted::Approval) {
                asks.push(request.into_ask());
            }
        }
        asks.push(Ask::task(action, Ticks::Required));
        for ask in asks {
            let mut slot = Slot::at(at);
            slot.set_question(ask, self.passages);
            self.slots.push(slot);
        }
    }

    fn question(&mut self, decision: &Decision, starts: &[usize], join: usize) {
        let mut slot = Slot::at(decision.at);
        let mut words_for_yes = String::new();
        let approval = requests::approval_answer(decision)
            .and_then(|is_approved| Some((self.take_approval(decision.at)?, is_approved)));
        match &decision.form {
            Form::Always => return,
            _ if let Some((ask, is_approved)) = approval => {
                let value = &ask.options[usize::from(!is_approved)].value;
                slot.routes = vec![Route::on(value, starts[0])];
                slot.goto = Some(starts.get(1).copied().unwrap_or(join));
                slot.set_question(ask, self.passages);
            }
            Form::YesNo { case, first, asked_in } => {
                let other = starts.get(1).copied().unwrap_or(join);
                let (yes, no) = if *first { (starts[0], other) } else { (other, starts[0]) };
                (slot.routes, slot.goto) = (vec![Route::on("yes", yes)], Some(no));
                let asked_in = asked_in.filter(|_| decision.skips.is_none());
                match asked_in.and_then(|passage| self.written_question(passage, decision.at)) {
                    // Any third answer, such as "not applicable", goes on.
                    Some(asked) => {
                        self.slots[asked].routes = vec![Route::on("yes", yes)];
                        if self.slots[asked].ask().is_some_and(|ask| ask.options.len() > 2) {
                            self.slots[asked].routes.push(Route::on("no", no));
                            slot.goto = Some(join);
                        }
                        slot.routes.clear();
                    }
                    None => slot.set_question(Ask::yes_no(&case.question), self.passages),
                }
                words_for_yes.clone_from(&case.label);
            }
            Form::OneOf { title } => {
                const NONE: &str = "None of these";
                let cases = decision
                    .branches
                    .iter()
                    .map(|it| it.case.as_ref().map_or(NONE, |case| &case.label));
                let options =
                    Choice::from_labels(cases.chain((!decision.is_complete).then_some(NONE)));
                for (option, label) in options.iter().zip(starts.iter().chain([&join])) {
                    slot.routes.push(Route::on(&option.value, *label));
                }
                slot.goto = slot.routes.pop().map(|last| last.label);
                let title = title.as_deref().unwrap_or("Which of these applies?");
                slot.set_question(Ask::one_of(title, options), self.passages);
            }
        }
        let said: Vec<usize> = decision.branches.iter().map(|branch| branch.said).collect();
        let first = &self.said[said[0]];
        let opens_step = first.sentence == 0 && self.passages[first.passage].step == first.passage;
        slot.origin = match (&decision.skips, &decision.form) {
            (Some(skips), Form::YesNo { first, .. }) => {
                Origin::Skip { said: said[0], passages: skips.clone(), answer: *first }
            }
            _ => Origin::Question { said, opening: opens_step.then_some(words_for_yes) },
        };
        self.slots.push(slot);
    }

    /// An approval that was asked just before, but for ticks. The decision asks it instead, so that
    /// one answer records it and routes.
    fn take_approval(&mut self, at: Position) -> Option<Ask> {
        const MOST_TICKS: usize = 2;
        let before = self.asked.partition_point(|slot| self.slots[*slot].position <= at);
        for &index in self.asked[..before].iter().rev().take(MOST_TICKS + 1) {
            let item = self.slots[index].item.as_mut()?;
            if !item.is_conditional && item.ask.as_ref().is_some_and(capture::is_approval) {
                return item.ask.take();
            }
        }
        None
    }

    /// The slot of the passage's own yes/no question, if that is the last thing asked before `at`.
    fn written_question(&self, passage: usize, at: Position) -> Option<usize> {
        let before = self.asked.partition_point(|slot| self.slots[*slot].position <= at);
        let index = self.asked[before.checked_sub(1)?];
        let (slot, ask) = (&self.slots[index], self.slots[index].ask()?);
        let has = |value| ask.options.iter().any(|option| option.value == value);
        let is_yes_no = ask.answer == AnswerType::SelectOne && has("yes") && has("no");
        let is_that = slot.position == Phase::Items.of(passage) && ask.title.contains(['?', '？']);
        let is_same_step = self.passages[passage].step == self.passages[at.passage].step;
        (is_yes_no && is_that && is_same_step && slot.routes.is_empty()).then_some(index)
    }

    fn asks_between(&self, start: Position, end: Position) -> bool {
        let first = self.asked.partition_point(|slot| self.slots[*slot].position <= start);
        self.asked.get(first).is_some_and(|slot| self.slots[*slot].position <= end)
    }
}

/// The first passage of the next step.
fn end_of_step(passages: &[Passage<'_>], step: usize) -> usize {
    step + passages[step..].iter().take_while(|passage| passage.step == step).count()
}
