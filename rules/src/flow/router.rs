//! Which of a list of conditions an answer meets first.

use std::collections::BTreeMap;
use std::ops::Range;

use super::answer::{self, Answer};
use super::view::{Gate, Operand, Question, Test};
use crate::AnswerType;

/// How many of the answers that meet a condition are left to it by the conditions before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Share {
    /// No earlier condition takes any of them.
    All,
    /// Earlier conditions take some of them.
    Some,
    /// Earlier conditions take them all.
    Shadowed,
    /// No answer meets the condition.
    Empty,
}

impl Share {
    /// Whether some answer takes the route.
    pub fn is_live(self) -> bool {
        matches!(self, Self::All | Self::Some)
    }
}

/// Divides the answers to a question among routes: one for each condition, and then the default.
#[derive(Debug)]
pub struct Router<'a> {
    /// Sorted. Empty unless the question is a select.
    options: Vec<&'a str>,
    table: Table<'a>,
    shares: Vec<Share>,
}

#[derive(Debug)]
enum Table<'a> {
    /// The route of the ranks from each key up to the next.
    Ranks(BTreeMap<i64, usize>),
    /// The route of each text that a condition names.
    Texts(BTreeMap<&'a str, usize>),
    /// The live conditions of a select-many, under the first value that each requires.
    Selections(BTreeMap<&'a str, Vec<Required<'a>>>),
}

#[derive(Debug)]
struct Required<'a> {
    values: Vec<&'a str>,
    route: usize,
}

/// Answers that between them show all that some routers can tell apart.
#[derive(Debug)]
pub struct Samples<'a> {
    /// Each is a valid answer for every one of the routers.
    pub answers: Vec<Answer<'a>>,
    /// False if a select-many had too many combinations to list.
    pub is_complete: bool,
}

const MOST_COMBINATIONS: usize = 10_000;

impl<'a> Router<'a> {
    /// The routes of a question.
    pub fn of(question: &'a Question<'_>) -> Self {
        Self::new(question, question.rules.iter().map(|rule| &*rule.tests))
    }

    /// The conditions of a gate on `source`. It holds for the answers that [`meet`](Self::meets) one.
    pub fn of_gate(gate: &'a Gate<'_>, source: &'a Question<'_>) -> Self {
        Self::new(source, gate.any_of.iter().map(|tests| &**tests))
    }

    /// Any conditions on the answer to `question`, in the order they are tried.
    pub fn new<'t: 'a>(
        question: &'a Question<'_>,
        conditions: impl Iterator<Item = &'a [Test<'t>]>,
    ) -> Self {
        let answer_type = question.answer_type;
        if let Some(ranks) = answer::all_ranks(answer_type) {
            return Self::of_ranks(ranks, answer_type, conditions);
        }
        let table = if answer_type == AnswerType::SelectMany {
            Table::Selections(BTreeMap::new())
        } else {
            Table::Texts(BTreeMap::new())
        };
        let values = question.values().filter(|_| answer_type.has_options());
        let mut router = Self { options: answer::sorted(values), table, shares: Vec::new() };
        for tests in conditions {
            let share = match router.named_values(tests, answer_type) {
                Some(values) => router.take_values(values),
                None => Share::Empty,
            };
            router.shares.push(share);
        }
        let taken = router.shares.iter().filter(|share| share.is_live()).count();
        let is_covered =
            answer_type == AnswerType::SelectOne && taken > 0 && taken == router.options.len();
        router.shares.push(if is_covered { Share::Shadowed } else { Share::Some });
        router
    }

    fn of_ranks<'t: 'a>(
        all: Range<i64>,
        answer_type: AnswerType,
        conditions: impl Iterator<Item = &'a [Test<'t>]>,
    ) -> Self {
        // The stretches that no condition has taken yet, from start to end.
        let mut free = BTreeMap::from([(all.start, all.end)]);
        let mut routes = BTreeMap::new();
        let mut shares = Vec::new();
        for tests in conditions {
            let applies = tests.iter().all(|test| test.applies_to(answer_type));
            let (true, Some(wanted)) = (applies, answer::narrow(all.clone(), tests)) else {
                shares.push(Share::Empty);
                continue;
            };
            let mut share = Share::Shadowed;
            while let Some((&start, &end)) = free.range(..wanted.end).next_back()
                && end > wanted.start
            {
                free.remove(&start);
                if start < wanted.start {
                    free.insert(start, wanted.start);
                }
                if end > wanted.end {
                    free.insert(wanted.end, end);
                }
                routes.insert(start.max(wanted.start), shares.len());
                let is_whole = start <= wanted.start && end >= wanted.end;
                share = if is_whole { Share::All } else { Share::Some };
            }
            shares.push(share);
        }
        for &start in free.keys() {
            routes.insert(start, shares.len());
        }
        shares.push(if free.is_empty() { Share::Shadowed } else { Share::Some });
        Self { options: Vec::new(), table: Table::Ranks(routes), shares }
    }

    /// The texts that a condition requires, unless no answer can have them.
    fn named_values(&self, tests: &'a [Test<'_>], answer_type: AnswerType) -> Option<Vec<&'a str>> {
        let mut values = Vec::new();
        for test in tests {
            match &test.operand {
                Operand::Text(text) if test.applies_to(answer_type) && self.allows(text) => {
                    values.push(&**text);
                }
                Operand::Text(_) | Operand::Number(_) => return None,
            }
        }
        if values.is_empty() { None } else { Some(answer::sorted(values)) }
    }

    fn take_values(&mut self, values: Vec<&'a str>) -> Share {
        let route = self.shares.len();
        let is_taken = self.first_met(&values).is_some();
        match &mut self.table {
            Table::Texts(routes) if !is_taken => {
                routes.insert(values[0], route);
                Share::All
            }
            Table::Selections(by_first) if !is_taken => {
                let share = if by_first.is_empty() { Share::All } else { Share::Some };
                by_first.entry(values[0]).or_default().push(Required { values, route });
                share
            }
            Table::Ranks(_) | Table::Texts(_) | Table::Selections(_) => Share::Shadowed,
        }
    }

    fn allows(&self, value: &str) -> bool {
        self.options.is_empty() || self.options.binary_search(&value).is_ok()
    }

    /// The first condition that these sorted values meet.
    fn first_met(&self, values: &[&str]) -> Option<usize> {
        match &self.table {
            Table::Ranks(_) => None,
            Table::Texts(routes) => routes.get(values.first()?).copied(),
            Table::Selections(by_first) => {
                let candidates = values.iter().filter_map(|value| by_first.get(value)).flatten();
                let is_met = |required: &&Required<'_>| {
                    required.values.iter().all(|value| values.binary_search(value).is_ok())
                };
                candidates.filter(is_met).map(|required| required.route).min()
            }
        }
    }

    /// What each route gets. The last is the default.
    pub fn shares(&self) -> &[Share] {
        &self.shares
    }

    /// The number of the route that an answer takes.
    pub fn route(&self, answer: &Answer<'_>) -> usize {
        let met = match (answer, &self.table) {
            (Answer::Rank(rank), Table::Ranks(routes)) => {
                routes.range(..=rank).next_back().map(|(_, &route)| route)
            }
            (Answer::Text(text), _) => self.first_met(&[text]),
            (Answer::Selection(values), _) => self.first_met(values),
            (Answer::Rank(_) | Answer::OtherText, _) => None,
        };
        met.unwrap_or(self.shares.len() - 1)
    }

    /// Whether an answer meets any of the conditions.
    pub fn meets(&self, answer: &Answer<'_>) -> bool {
        self.route(answer) < self.shares.len() - 1
    }

    /// For routers of one answer type: whatever combination of routes some answer takes, one of the
    /// samples takes it too.
    pub fn samples(routers: &[&Self]) -> Samples<'a> {
        let mut answers = Vec::new();
        // A selection takes the same routes as the least one that meets the same first conditions.
        let mut combinations = vec![Vec::new()];
        let mut is_complete = true;
        for router in routers {
            match &router.table {
                Table::Ranks(routes) => answers.extend(routes.keys().copied().map(Answer::Rank)),
                Table::Texts(routes) if router.options.is_empty() => {
                    answers.extend(routes.keys().copied().map(Answer::Text));
                    answers.push(Answer::OtherText);
                }
                Table::Texts(_) => answers.extend(router.options.iter().copied().map(Answer::Text)),
                Table::Selections(by_first) => {
                    let earlier = combinations.len();
                    answers.push(Answer::Selection(Vec::new()));
                    for required in by_first.values().flatten() {
                        answers.push(Answer::Selection(required.values.clone()));
                        if combinations.len() + earlier > MOST_COMBINATIONS {
                            is_complete = false;
                            continue;
                        }
                        for index in 0..earlier {
                            let both = [&combinations[index][..], &required.values].concat();
                            answers.push(Answer::selection(both.iter().copied()));
                            combinations.push(both);
                        }
                    }
                }
            }
        }
        answers.sort_unstable();
        answers.dedup();
        answers.retain(|answer| routers.iter().all(|router| router.accepts(answer)));
        Samples { answers, is_complete }
    }

    fn accepts(&self, answer: &Answer<'_>) -> bool {
        match answer {
            Answer::Rank(_) | Answer::OtherText => true,
            Answer::Text(text) => self.allows(text),
            Answer::Selection(values) => values.iter().all(|value| self.allows(value)),
        }
    }
}

/// What an answer must do: take one of some routes of a router.
#[derive(Debug)]
pub struct Demand<'a> {
    router: Router<'a>,
    /// For each route, whether it will do.
    routes: Vec<bool>,
}

impl<'a> Demand<'a> {
    /// The answer to `question` takes a route for whose number `will_do` is true.
    pub fn on_routes(question: &'a Question<'_>, will_do: impl Fn(usize) -> bool) -> Self {
        let routes = (0..=question.rules.len()).map(will_do).collect();
        Self { router: Router::of(question), routes }
    }

    /// The answer to `source` makes the gate hold, or makes it fail.
    pub fn on_gate(gate: &'a Gate<'_>, source: &'a Question<'_>, holds: bool) -> Self {
        let mut routes = vec![holds; gate.any_of.len()];
        routes.push(!holds);
        Self { router: Router::of_gate(gate, source), routes }
    }

    /// Whether these gates on `source` can never all have these outcomes. Gates that must only fail
    /// can, as they do if it was not asked.
    pub fn contradict(source: &'a Question<'_>, outcomes: &'a [(Gate<'_>, bool)]) -> bool {
        let mut demands = Vec::new();
        for (gate, holds) in outcomes {
            demands.push(Self::on_gate(gate, source, *holds));
        }
        outcomes.iter().any(|(_, holds)| *holds) && !Self::can_all_be_met(&demands)
    }

    /// Whether one answer may meet them all. In doubt, it may.
    pub fn can_all_be_met(demands: &[Self]) -> bool {
        let routers: Vec<_> = demands.iter().map(|demand| &demand.router).collect();
        let samples = Router::samples(&routers);
        let meets_all = |answer| demands.iter().all(|each| each.routes[each.router.route(answer)]);
        demands.is_empty() || !samples.is_complete || samples.answers.iter().any(meets_all)
    }
}
