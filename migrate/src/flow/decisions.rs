//! Gathers the clauses that exclude each other into one decision, and finds what each one covers.

use std::ops::Range;

use super::clause::Test;
use super::numbers::Numbers;
use super::position::{Phase, Position};
use super::reading::Said;
use super::targets::{Placed, Targets};
use super::wording::Case;
use super::{Passage, Role};

/// Code and pictures may stand between two cases.
const MOST_BETWEEN: usize = 8;

pub(super) struct Decision {
    pub(super) at: Position,
    pub(super) form: Form,
    /// Each starts where the one before ends.
    pub(super) branches: Vec<Branch>,
    /// One of its branches is always taken.
    pub(super) is_complete: bool,
    /// It settles whether to do its step, and so is asked ahead of the step's confirmation.
    pub(super) comes_first: bool,
    /// The passages of the later steps that its branch skips.
    pub(super) skips: Option<Range<usize>>,
    /// The passage at which the branch that holds it ends.
    limit: usize,
}

pub(super) enum Form {
    /// Nothing is asked.
    Always,
    /// The first branch is taken if the answer is `first`. `asked_in` may ask it already.
    YesNo {
        case: Case,
        first: bool,
        asked_in: Option<usize>,
    },
    OneOf {
        title: Option<String>,
    },
}

pub(super) struct Branch {
    /// The index of its clause.
    pub(super) said: usize,
    /// `None` for "otherwise".
    pub(super) case: Option<Case>,
    pub(super) end: Position,
    pub(super) to: Option<usize>,
}

pub(super) fn all(
    passages: &[Passage<'_>],
    numbers: &Numbers<'_>,
    said: &mut [Said],
) -> Vec<Decision> {
    let targets = Targets { passages, numbers };
    let placed: Vec<Placed> = said.iter_mut().map(|each| targets.place(each)).collect();
    let mut gathering = Gathering { passages, said, decisions: Vec::new(), open: Vec::new() };
    for (index, each) in placed.iter().enumerate() {
        let follows_guard = index > 0
            && placed[index - 1].at.is_some()
            && said[index - 1].passage == said[index].passage;
        gathering.add(index, each, follows_guard);
    }
    let mut decisions = gathering.decisions;
    for decision in &mut decisions {
        let from = said[decision.branches[0].said].passage;
        // Cases that name the next step have left none out.
        let next = numbers.after(numbers.unit(from));
        let names_next =
            decision.branches.iter().any(|branch| branch.to == Some(next) && next < passages.len());
        decision.is_complete |= names_next && matches!(decision.form, Form::OneOf { .. });
        decision.comes_first = comes_first(decision, passages, said);
    }
    decisions
}

fn comes_first(decision: &Decision, passages: &[Passage<'_>], all: &[Said]) -> bool {
    let (first, last) = (&decision.branches[0], &decision.branches[decision.branches.len() - 1]);
    let (said, last_said) = (&all[first.said], &all[last.said]);
    let step = passages[said.passage].step;
    if said.passage < step
        || decision.at.phase == Phase::Front
        || first.end.phase == Phase::CloseStep
    {
        return true;
    }
    let opens_body =
        passages[step].role == Role::Heading && said.passage == next_text(passages, step + 1);
    let goes_on =
        last_said.has_text_after || next_text(passages, last_said.passage + 1) < passages[step].end;
    let can_stay = !decision.is_complete || last.to.is_none();
    said.sentence == 0
        && (said.passage == step || opens_body)
        && matches!(said.clause.test, Test::Case { .. })
        && first.to.is_some_and(|to| to > said.passage)
        && passages[last_said.passage].step == step
        && goes_on
        && can_stay
}

fn next_text(passages: &[Passage<'_>], from: usize) -> usize {
    let is_blank = |passage: &&Passage<'_>| passage.text.is_empty() && passage.cells.is_empty();
    from + passages.iter().skip(from).take(MOST_BETWEEN).take_while(is_blank).count()
}

struct Gathering<'a> {
    passages: &'a [Passage<'a>],
    said: &'a [Said],
    decisions: Vec<Decision>,
    /// Those that a later clause could join or lie in, the innermost last.
    open: Vec<usize>,
}

impl Gathering<'_> {
    fn add(&mut self, index: usize, placed: &Placed, follows_guard: bool) {
        let said = &self.said[index];
        let case = match &said.clause.test {
            Test::Case { case, .. } => Some(case.clone()),
            _ => None,
        };
        let (at, end) = self.extent(index);
        let branch = Branch { said: index, case, end, to: placed.to };
        let mut limit = self.passages.len();
        while let Some(&top) = self.open.last().filter(|_| placed.at.is_none()) {
            if let Some(completes) = self.joins(&self.decisions[top], &branch) {
                return self.join(top, branch, completes);
            }
            let end = self.decisions[top].branches.last().map_or(at, |last| last.end);
            if end > at {
                limit = end.passage + 1;
                break;
            }
            self.open.pop();
        }
        let Some(mut form) = form(said, placed, follows_guard) else { return };
        if let Form::YesNo { first, .. } = &mut form {
            *first ^= placed.is_inverted;
        }
        let is_complete = matches!(form, Form::Always);
        let (at, end) = placed.at.map_or((at, end), |moved| (moved, moved));
        let branches = vec![Branch { end, ..branch }];
        if placed.at.is_none() {
            self.open.push(self.decisions.len());
        }
        self.decisions.push(Decision {
            at,
            form,
            branches,
            is_complete,
            comes_first: false,
            skips: None,
            limit,
        });
    }

    /// Where the clause is asked, and where that which depends on it ends.
    fn extent(&self, index: usize) -> (Position, Position) {
        let said = &self.said[index];
        let (clause, passage) = (&said.clause, &self.passages[said.passage]);
        let inline = Phase::Sentence(said.sentence).of(said.passage);
        let (lead, close) = (Phase::Lead.of(said.passage), Phase::Close(usize::MAX - index));
        let is_step = passage.step == said.passage;
        let is_alone = self.said.get(index + 1).is_none_or(|next| next.passage != said.passage);
        // A step that goes on with another order is not all conditional.
        let covers = said.opens_passage()
            && (clause.action.is_some() || clause.announces)
            && is_alone
            && !(is_step && said.has_work_after);
        if matches!(clause.test, Test::Always) {
            (inline, inline)
        } else if covers {
            (lead, if is_step { Phase::CloseStep } else { close }.of(passage.end - 1))
        } else if clause.announces && is_alone {
            (inline, close.of(passage.end - 1))
        } else if said.opens_passage()
            && said.has_text_after
            && matches!(clause.test, Test::Case { .. })
        {
            (lead, lead)
        } else {
            (inline, inline)
        }
    }

    /// Whether the branch is another case of the decision, and if so whether it is the last.
    fn joins(&self, decision: &Decision, branch: &Branch) -> Option<bool> {
        let last = decision.branches.last()?;
        let (before, said) = (&self.said[last.said], &self.said[branch.said]);
        let (earlier, own) = (&self.passages[before.passage], &self.passages[said.passage]);
        let is_sibling = own.parent == earlier.parent
            || own.step == said.passage && earlier.step == before.passage;
        let is_beside = is_sibling && said.passage == next_text(self.passages, earlier.end);
        let is_under = own.parent == Some(before.passage)
            && said.passage == next_text(self.passages, before.passage + 1);
        let is_near = said.passage == before.passage
            || (is_beside || is_under) && said.sentence <= usize::from(own.step == earlier.step);
        if decision.is_complete || !is_near || said.passage >= decision.limit {
            return None;
        }
        match (&before.clause.test, &said.clause.test) {
            (_, Test::Otherwise) => Some(true),
            (previous, Test::Answer(answer)) => {
                let answers_anew =
                    !is_beside && said.earlier.as_ref().is_some_and(|it| it.asks && it.is_adjacent);
                let is_other = match previous {
                    Test::Answer(previous) => previous != answer,
                    Test::Case { holds, .. } => *holds && !answer,
                    _ => false,
                };
                (is_other && !answers_anew).then_some(true)
            }
            (Test::Case { case: one, holds: true }, Test::Case { case: other, holds: true }) => {
                let is_next_sentence =
                    said.passage != before.passage || said.sentence == before.sentence + 1;
                let is_pair = decision.branches.len() == 1
                    && (one.is_denial_of(other) || one.is_opposite_of(other));
                let both_jump = last.to.is_some() && branch.to.is_some() && is_next_sentence;
                (own.step == earlier.step && (is_pair || both_jump)).then_some(is_pair)
            }
            _ => None,
        }
    }

    fn join(&mut self, decision: usize, mut branch: Branch, completes: bool) {
        let own = self.said[branch.said].passage;
        let decision = &mut self.decisions[decision];
        let first = &self.said[decision.branches[0].said];
        let Some(last) = decision.branches.last_mut() else { return };
        let before = &self.said[last.said];
        // A step that opens with "Otherwise" is that case as a whole.
        if self.passages[own].step != self.passages[before.passage].step {
            branch.end = Phase::CloseStep.of(self.passages[own].end - 1);
        }
        // A case that stands under another is no part of it.
        if last.end.passage >= own {
            last.end = last.end.min(Phase::Sentence(before.sentence).of(before.passage));
        }
        if let (Some(one), Some(other)) = (&last.case, &branch.case)
            && !(completes && one.is_denial_of(other))
        {
            let asked =
                first.earlier.as_ref().filter(|it| it.case.is_written_question && it.is_adjacent);
            decision.form = Form::OneOf { title: asked.map(|it| it.case.question.clone()) };
        }
        decision.is_complete = completes;
        decision.branches.push(branch);
    }
}

/// `None` if there is nothing that could be asked.
fn form(said: &Said, placed: &Placed, follows_guard: bool) -> Option<Form> {
    let answer = match &said.clause.test {
        Test::Case { case, holds } => {
            return Some(Form::YesNo { case: case.clone(), first: *holds, asked_in: None });
        }
        Test::Always => return placed.to.map(|_| Form::Always),
        // After "If …, skip this step", all that is left of the step is the other case.
        Test::Otherwise | Test::Answer(false) if follows_guard => {
            return placed.to.map(|_| Form::Always);
        }
        Test::Otherwise => false,
        Test::Answer(answer) => *answer,
    };
    let earlier = said.earlier.as_ref().filter(|earlier| earlier.asks || placed.to.is_some())?;
    let asked_in = earlier.case.is_written_question.then_some(earlier.passage);
    Some(Form::YesNo { case: earlier.case.clone(), first: answer, asked_in })
}
