//! The clauses of a procedure, each with what the sentences around it add.

use super::clause::{self, Clause, Test};
use super::goal::{Goal, Step};
use super::sentence::{self, Sentence};
use super::wording::{self, Case};
use super::{Passage, Role};
use crate::ledger::Doubt;

/// How many passages or sentences may lie between "If yes" and what it answers.
const FARTHEST: usize = 4;

pub(super) struct Said {
    pub(super) passage: usize,
    /// Counted through the passage's text and its cells.
    pub(super) sentence: usize,
    pub(super) clause: Clause,
    /// What "If yes" or "Otherwise" would refer to.
    pub(super) earlier: Option<Earlier>,
    /// Its passage goes on with sentences that are no clauses.
    pub(super) has_text_after: bool,
    /// Its passage goes on with an order or another condition.
    pub(super) has_work_after: bool,
    /// It has become a question or a route, or says only what happens anyway.
    pub(super) is_routed: bool,
    pub(super) doubt: Option<Doubt>,
}

#[derive(Clone)]
pub(super) struct Earlier {
    pub(super) case: Case,
    pub(super) passage: usize,
    /// It is a question, or says to check something.
    pub(super) asks: bool,
    /// No other sentence stands between.
    pub(super) is_adjacent: bool,
}

impl Said {
    pub(super) fn opens_passage(&self) -> bool {
        self.sentence == 0 && self.clause.opens_sentence
    }

    /// Asks a person to settle it.
    pub(super) fn mark(&mut self, fault: &str) {
        self.doubt = Some(Doubt::Unresolved(format!("\"{}\" {fault}", self.clause.quote)));
    }
}

pub(super) fn all(passages: &[Passage<'_>]) -> Vec<Said> {
    let mut said = Vec::new();
    for (index, passage) in passages.iter().enumerate() {
        if passage.role == Role::Unread {
            continue;
        }
        let mut count = 0;
        let cells = passage.cells.iter().map(|cell| (cell.as_str(), true));
        for (text, is_cell) in [(&*passage.text, false)].into_iter().chain(cells) {
            if !sentence::may_branch(text) {
                count += 1;
                continue;
            }
            let sentences = sentence::split(text);
            let reader = Text { passages, passage: index, sentences: &sentences, is_cell };
            said.extend(reader.clauses(count));
            count += sentences.len();
        }
    }
    said
}

fn names_steps(clause: &Clause) -> bool {
    let is_number = |step: &Step| matches!(step, Step::Number(_));
    match &clause.goal {
        Some(Goal::Go(step)) => is_number(step) && !matches!(clause.test, Test::Always),
        Some(Goal::Repeat { first, .. } | Goal::Skip { first, .. }) => is_number(first),
        _ => false,
    }
}

struct Text<'a> {
    passages: &'a [Passage<'a>],
    passage: usize,
    sentences: &'a [Sentence<'a>],
    is_cell: bool,
}

impl Text<'_> {
    fn clauses(&self, counted: usize) -> Vec<Said> {
        let passage = &self.passages[self.passage];
        let mut said: Vec<Said> = Vec::new();
        let (mut last_text, mut last_work) = (0, 0);
        for (index, sentence) in self.sentences.iter().enumerate() {
            let is_listed = index == 0 && (self.is_cell || passage.role != Role::Heading);
            let is_label = is_listed
                && (self.is_cell || passage.step != self.passage || sentence.is(0, "yes no"));
            let Some(mut clause) = clause::read(sentence, is_label) else {
                last_text = counted + index;
                if clause::is_action(sentence, 0) {
                    last_work = counted + index;
                }
                continue;
            };
            if passage.role == Role::Margin && !names_steps(&clause) {
                continue;
            }
            let is_remark = match passage.role {
                Role::Aside | Role::Margin => true,
                Role::Row => index > 0,
                _ => false,
            };
            if self.is_cell || is_remark {
                (clause.action, clause.announces) = (None, false);
            }
            // In "If it fails, call the lab. Go to step 6.", the jump is part of the case.
            if let (Test::Always, Some(before)) = (&clause.test, said.last_mut())
                && before.clause.goal.is_none()
            {
                (before.clause.goal, before.clause.is_explicit) = (clause.goal, clause.is_explicit);
                before.clause.quote = clause.quote;
                continue;
            }
            // In a bullet such as "The lid is missing. Go to step 6.", the first sentence is the case.
            let is_bullet = passage.role == Role::Listed
                && passage.number.is_none()
                && passage.step != self.passage;
            if matches!(clause.test, Test::Always)
                && clause.is_explicit
                && is_bullet
                && index > 0
                && said.is_empty()
                && !clause::is_action(&self.sentences[0], 0)
            {
                let first = &self.sentences[0];
                clause.test = Test::Case { case: Case::of(first, 0..first.len() - 1), holds: true };
            }
            let needs_earlier =
                clause.goal.is_some() || matches!(clause.test, Test::Answer(_) | Test::Otherwise);
            last_work = counted + index;
            said.push(Said {
                passage: self.passage,
                sentence: counted + index,
                clause,
                earlier: if needs_earlier { self.earlier(index) } else { None },
                has_text_after: false,
                has_work_after: false,
                is_routed: false,
                doubt: None,
            });
        }
        for each in &mut said {
            each.has_text_after = last_text > each.sentence;
            each.has_work_after = last_work > each.sentence;
        }
        said
    }

    /// The nearest sentence that asks something, or else the one just before.
    fn earlier(&self, sentence: usize) -> Option<Earlier> {
        let (mut nearest, mut seen) = (None, 0);
        let mut look = |sentences: &[Sentence<'_>], passage: usize| {
            for sentence in sentences.iter().rev().take(FARTHEST.saturating_sub(seen)) {
                let is_adjacent = seen == 0;
                seen += 1;
                if let Some(case) = wording::asked_by(sentence) {
                    return Some(Earlier { case, passage, asks: true, is_adjacent });
                }
                if nearest.is_none() && !sentence.is(0, "if otherwise yes no") {
                    let case = Case::asking(sentence.whole());
                    nearest = Some(Earlier { case, passage, asks: false, is_adjacent });
                }
            }
            None
        };
        if let Some(found) = look(&self.sentences[..sentence], self.passage) {
            return Some(found);
        }
        // Only a step that starts with its answer can be about the step before.
        let step = self.passages[self.passage].step;
        let opens_step = step == self.passage && sentence == 0 && !self.is_cell;
        let first = if opens_step { 0 } else { step };
        for at in (first..self.passage + usize::from(self.is_cell)).rev().take(FARTHEST) {
            if let Some(found) = look(&sentence::split(&self.passages[at].text), at) {
                return Some(found);
            }
        }
        nearest
    }
}
