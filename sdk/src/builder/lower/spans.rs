//! Places the gates. Neighbours that share a condition share its gates, so that a step grows with
//! its conditions and not with the questions behind them.

use std::ops::Range;

use cuddler_rules::flow::logic::Logic;

use super::{Chain, ONLY_IF, fold, free_ids};
use crate::builder::bind::Positions;
use crate::builder::gate::Purpose;
use crate::builder::when::Test;
use crate::model::Target;
use crate::{Id, Next, Question, Step};

/// Questions in a row that one condition guards, and that are entered only at the first.
struct Span {
    members: Range<usize>,
    condition: Logic<Test>,
    skip: Target,
    /// The ids of its gates. It has none if it has become the routes of the question before it.
    ids: Vec<Id>,
}

/// Where the ways into a question come from.
#[derive(Clone, Default)]
struct WaysIn {
    /// Spans the questions that lead or skip to it.
    sources: Option<Range<usize>>,
    is_entry: bool,
    follows_an_earlier_one: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Node {
    Question(usize),
    Span(usize),
}

struct Layout<'a> {
    positions: &'a Positions,
    /// By their starts, outer ones first.
    spans: Vec<Span>,
    question_ids: Vec<Id>,
}

pub(super) fn lower(step: &mut Step, positions: &Positions) {
    let question_ids = step.questions.iter().map(|question| question.id.clone()).collect();
    let mut layout = Layout { positions, spans: Vec::new(), question_ids };
    let ways_in = layout.ways_in(step);
    layout.find_spans(&step.questions, &ways_in, 0..step.questions.len(), 0);
    for question in &mut step.questions {
        question.notes.guard = None;
    }

    let mut folds = Vec::new();
    for (index, count) in layout.count_ways_into_spans(step).into_iter().enumerate() {
        let span = &layout.spans[index];
        let before = span.members.start.checked_sub(1).filter(|&before| {
            let onward = layout.node(Some(before), step.questions[before].default_route());
            count == 1 && onward == Some(Node::Span(index))
        });
        folds.push(before.and_then(|before| fold::routes(&step.questions[before], &span.condition)));
    }
    let mut gate_counts = Vec::new();
    for (span, fold) in layout.spans.iter().zip(&folds) {
        gate_counts.push(if fold.is_some() { 0 } else { span.condition.tests().len() });
    }
    let mut ids = free_ids(step, ONLY_IF, gate_counts.iter().sum()).into_iter();
    for (span, count) in layout.spans.iter_mut().zip(gate_counts) {
        span.ids = ids.by_ref().take(count).collect();
    }
    layout.write(step, folds);
}

impl Layout<'_> {
    fn position(&self, next: &Next) -> Option<usize> {
        self.positions.get(next.id()?).copied()
    }

    fn ways_in(&self, step: &Step) -> Vec<WaysIn> {
        let mut all = vec![WaysIn::default(); step.questions.len()];
        if let Some(&entry) = self.positions.get(step.entry()) {
            all[entry].is_entry = true;
        }
        for (from, question) in step.questions.iter().enumerate() {
            let depths = 0..question.conditions().len();
            let skips = [depths.clone().next(), depths.last()].map(|at| Some(skip(question, at?)));
            let skips = skips.iter().flatten().map(|target| (&target.next, false));
            for (next, is_route) in leads_to(question).map(|next| (next, true)).chain(skips) {
                let Some(to) = self.position(next) else { continue };
                all[to].sources.get_or_insert(from..from).end = from + 1;
                // Skipping counts only for a condition that the two do not share.
                let is_a_way = is_route
                    || !step.questions[to].conditions().starts_with(question.conditions());
                all[to].follows_an_earlier_one |= from < to && is_a_way;
            }
        }
        all
    }

    /// Among questions that share their first `depth` conditions.
    fn find_spans(&mut self, all: &[Question], ways_in: &[WaysIn], among: Range<usize>, depth: usize) {
        let (mut start, mut row_end) = (among.start, among.start);
        while start < among.end {
            let conditions = all[start].conditions();
            let Some(condition) = conditions.get(depth) else {
                start += 1;
                continue;
            };
            row_end = row_end.max(start + 1);
            while row_end < among.end
                && all[row_end].conditions().get(depth) == Some(condition)
                && self.position(&skip(&all[row_end - 1], depth).next) == Some(row_end)
            {
                row_end += 1;
            }
            let mut end = row_end;
            while let Some(cut) = (start + 1..end).find(|&at| !ways_in[at].are_within(start..end)) {
                end = cut;
            }
            let is_shared = |at: &usize| {
                all[start..end].iter().all(|member| member.conditions().get(*at) == conditions.get(*at))
                    && skip(&all[end - 1], *at).next == skip(&all[end - 1], depth).next
            };
            let shared = depth + (depth..conditions.len()).take_while(is_shared).count();
            self.spans.push(Span {
                members: start..end,
                condition: Logic::all(conditions[depth..shared].iter().cloned()),
                skip: skip(&all[end - 1], depth),
                ids: Vec::new(),
            });
            self.find_spans(all, ways_in, start..end, shared);
            start = end;
        }
    }

    /// A route enters at the outermost condition that it does not already stand behind.
    fn node(&self, from: Option<usize>, next: &Next) -> Option<Node> {
        let to = self.position(next)?;
        let mut index = self.spans.partition_point(|span| span.members.start < to);
        while let Some(span) = self.spans.get(index).filter(|span| span.members.start == to) {
            if from.is_none_or(|from| !span.members.contains(&from)) {
                return Some(Node::Span(index));
            }
            index += 1;
        }
        Some(Node::Question(to))
    }

    /// Where a span leads if its condition holds.
    fn inside(&self, index: usize) -> Node {
        let start = self.spans[index].members.start;
        match self.spans.get(index + 1) {
            Some(inner) if inner.members.start == start => Node::Span(index + 1),
            _ => Node::Question(start),
        }
    }

    fn count_ways_into_spans(&self, step: &Step) -> Vec<usize> {
        let mut nodes = vec![self.node(None, &Next::goto(step.entry().clone()))];
        for (from, question) in step.questions.iter().enumerate() {
            nodes.extend(leads_to(question).map(|next| self.node(Some(from), next)));
        }
        for (index, span) in self.spans.iter().enumerate() {
            nodes.push(self.node(Some(span.members.start), &span.skip.next));
            nodes.push(Some(self.inside(index)));
        }
        let mut counts = vec![0; self.spans.len()];
        for node in nodes {
            if let Some(Node::Span(index)) = node {
                counts[index] += 1;
            }
        }
        counts
    }

    fn id(&self, node: Node) -> Id {
        match node {
            Node::Question(index) => self.question_ids[index].clone(),
            Node::Span(index) => match self.spans[index].ids.first() {
                Some(id) => id.clone(),
                None => self.id(self.inside(index)),
            },
        }
    }

    fn resolve(&self, from: usize, target: &mut Target) {
        if let Some(node) = self.node(Some(from), &target.next) {
            target.next = Next::goto(self.id(node));
        }
    }

    fn write(&self, step: &mut Step, folds: Vec<Option<fold::Routes>>) {
        if let Some(entry) = step.entry.clone() {
            let node = self.node(None, &Next::goto(entry.clone()));
            step.entry = Some(node.map_or(entry, |node| self.id(node)));
        }
        let mut spans = self.spans.iter().enumerate().zip(folds).peekable();
        for (position, mut question) in std::mem::take(&mut step.questions).into_iter().enumerate() {
            while let Some(((index, span), fold)) =
                spans.next_if(|((_, span), _)| span.members.start == position)
            {
                let holds = Next::goto(self.id(self.inside(index))).into();
                let mut fails = span.skip.clone();
                self.resolve(position, &mut fails);
                if let (Some(routes), Some(before)) = (fold, step.questions.last_mut()) {
                    routes.give_to(before, &holds, &fails);
                } else {
                    let purposes = &vec![Purpose::Question; span.ids.len()];
                    let chain = Chain { ids: &span.ids, purposes, holds, fails };
                    step.questions.append(&mut chain.gates(&span.condition, &step.id));
                }
            }
            let bounds = question.measure.route_count();
            for target in question.targets_mut().skip(bounds) {
                self.resolve(position, target);
            }
            step.questions.push(question);
        }
    }
}

impl WaysIn {
    fn are_within(&self, members: Range<usize>) -> bool {
        let is_within = |from: &Range<usize>| from.start >= members.start && from.end <= members.end;
        !self.is_entry && self.follows_an_earlier_one && self.sources.as_ref().is_some_and(is_within)
    }
}

fn leads_to(question: &Question) -> impl Iterator<Item = &Next> {
    question.routes.iter().map(|route| route.next()).chain([question.default_route()])
}

/// Where the step goes on if the question's condition at this depth fails.
fn skip(question: &Question, depth: usize) -> Target {
    let Some(guard) = &question.notes.guard else { return question.default.clone() };
    match &guard.outer_skip {
        Some((outer, target)) if depth < *outer => target.clone(),
        _ => guard.skip.clone(),
    }
}
