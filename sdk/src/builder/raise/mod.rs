//! The lowering in reverse: from gates back to the conditions that they were made from.
//!
//! A reading counts only if lowering it gives the very same step, so none can change a byte.

pub(crate) mod source;

use cuddler_rules::flow::logic::{Fork, Hurdle, Row};

use super::bind::{self, Positions};
use super::gate::Purpose;
use super::when::Test;
use super::{StepBuilder, layout};
use crate::model::Target;
use crate::{Next, Question, Step};

/// A step of release 0.1.0 stays as it is written, since programs edit its gates as questions.
pub(super) fn step(step: Step) -> StepBuilder {
    let is_new = |question| Purpose::of(question).is_some_and(|it| it != Purpose::Precondition);
    if step.questions.iter().any(is_new) { in_full(step) } else { StepBuilder::around(step) }
}

fn in_full(step: Step) -> StepBuilder {
    // Preconditions that were there before the other gates have the first ids, and so stay questions.
    for ahead in [&[Purpose::Precondition, Purpose::Step][..], &[]] {
        if let Some(draft) = read(&step, ahead).filter(|draft| is_faithful(draft, &step)) {
            return draft;
        }
    }
    StepBuilder::around(step)
}

fn is_faithful(draft: &StepBuilder, step: &Step) -> bool {
    draft.clone().assemble() == *step
}

/// Moves each reason to stop from the steps that it skips to the step that it follows.
pub(super) fn stops(steps: &mut [StepBuilder]) {
    let grows = steps.windows(2).all(|pair| pair[1].still_going.starts_with(&pair[0].still_going));
    if !grows || steps.first().is_some_and(|first| !first.still_going.is_empty()) {
        return;
    }
    let mut known = 0;
    for index in 1..steps.len() {
        let mut conditions = std::mem::take(&mut steps[index].still_going);
        let count = std::mem::replace(&mut known, conditions.len());
        steps[index - 1].step.notes.going_on.extend(conditions.drain(count..));
    }
}

struct Reader<'a> {
    step: &'a Step,
    positions: Positions,
    /// The index of the next question to read.
    at: usize,
}

/// `ahead` are the purposes of the gates that are taken for the whole step's.
fn read(step: &Step, ahead: &[Purpose]) -> Option<StepBuilder> {
    if step.entry.is_some() {
        return None;
    }
    let mut reader = Reader { step, positions: bind::positions_in(step), at: 0 };
    let mut draft = StepBuilder::around(step.clone());
    for (list, purposes) in [(&mut draft.still_going, &[Purpose::Stop][..]), (&mut draft.gates, ahead)] {
        list.extend(reader.row(purposes)?.into_iter().map(|hurdle| hurdle.condition));
    }

    let mut questions: Vec<Question> = Vec::new();
    let (mut open, mut redirects) = (Vec::new(), layout::Redirects::new());
    while reader.at < step.questions.len() {
        let start = reader.at;
        open.retain(|hurdle: &Hurdle<Test>| hurdle.otherwise > start);
        open.append(&mut reader.row(&[Purpose::Question])?);
        let mut question = step.questions.get(reader.at)?.clone();
        for gate in &step.questions[start..reader.at] {
            redirects.insert(gate.id.clone(), question.id.clone());
        }
        for hurdle in &open {
            question.guard_mut().conditions.push(hurdle.condition.clone());
        }
        questions.push(question);
        reader.at += 1;
    }
    skip_in_written_order(&mut questions);
    draft.step.questions = questions;
    layout::redirect_all(&mut draft.step, &redirects);
    Some(draft).filter(|draft| !draft.step.questions.is_empty())
}

fn skip_in_written_order(questions: &mut [Question]) {
    let mut next = Target::OPEN_END;
    for question in questions.iter_mut().rev() {
        let skip = std::mem::replace(&mut next, layout::leading_to(question));
        if let Some(guard) = &mut question.notes.guard {
            guard.skip = skip;
        }
    }
}

impl Reader<'_> {
    /// Reads the gates of these purposes that come next.
    fn row(&mut self, purposes: &[Purpose]) -> Option<Vec<Hurdle<Test>>> {
        let mut row = Row { start: self.at, forks: Vec::new() };
        while let Some(question) = self.step.questions.get(self.at)
            && Purpose::of(question).is_some_and(|purpose| purposes.contains(&purpose))
        {
            let gate = question.gate().filter(|gate| !gate.any_of.is_empty())?;
            let test = Test {
                step: Some(gate.step.clone()).filter(|step| *step != self.step.id),
                question: gate.question.clone(),
                any_of: gate.any_of.clone(),
                origin: question.origin.clone(),
                notes: question.notes.gate.clone(),
                allowed: question.notes.allowed,
            };
            let yes = self.node(question.default_route())?;
            let no = self.node(question.routes.first()?.next())?;
            row.forks.push(Fork { test, yes, no });
            self.at += 1;
        }
        row.hurdles()
    }

    fn node(&self, next: &Next) -> Option<usize> {
        match next.id() {
            Some(id) => self.positions.get(id).copied(),
            None => Some(self.step.questions.len()),
        }
    }
}
