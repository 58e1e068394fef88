//! When each question of a step is asked, in words about the other outputs.
//!
//! A clause names only the answers that lead straight to its question, so that it stays short.

use std::collections::HashSet;

use cuddler_rules::flow::{Edge, Share, Source};

use crate::builder::gate::is_ahead_of_step;
use crate::{AnswerType, Comparison, Condition, Question, Step};

/// In bytes. A longer clause helps no reader, and clauses that quote each other would grow without end.
const LONGEST_CLAUSE: usize = 400;

/// The most rules or options that a clause lists in order to say "none of those".
const MOST_LISTED: usize = 12;

#[derive(Clone)]
enum Clause {
    Always,
    Simple(String),
    /// It needs brackets inside another.
    Compound(String),
    /// Too long to say, or not shown by the outputs.
    Unclear,
}

impl Clause {
    fn of(text: String, parts: usize) -> Self {
        match parts {
            _ if text.len() > LONGEST_CLAUSE => Self::Unclear,
            1 => Self::Simple(text),
            _ => Self::Compound(text),
        }
    }

    fn all(mut parts: Vec<Self>) -> Self {
        parts.retain(|part| !matches!(part, Self::Always));
        if parts.is_empty() { Self::Always } else { Self::join(parts, " and ") }
    }

    fn any(parts: Vec<Self>) -> Self {
        if parts.iter().any(|part| matches!(part, Self::Always)) {
            return Self::Always;
        }
        Self::join(parts, " or ")
    }

    fn join(mut parts: Vec<Self>, joint: &str) -> Self {
        if parts.len() <= 1 {
            return parts.pop().unwrap_or(Self::Unclear);
        }
        let mut texts = Vec::new();
        for part in parts {
            match part {
                Self::Simple(text) => texts.push(text),
                Self::Compound(text) => texts.push(format!("({text})")),
                Self::Always | Self::Unclear => return Self::Unclear,
            }
        }
        Self::of(texts.join(joint), texts.len())
    }

    fn negated(self) -> Self {
        match self {
            Self::Simple(text) | Self::Compound(text) => Self::Simple(format!("not ({text})")),
            Self::Always | Self::Unclear => Self::Unclear,
        }
    }

    /// That the answer to `question` meets a condition.
    fn meets(question: &Question, condition: &Condition) -> Self {
        let text = format!("`{}` {condition}", question.output_key());
        Self::of(text, condition.tests.len())
    }
}

pub(super) struct Asked<'a> {
    step: &'a Step,
    /// Whether the conditions of its questions can skip them all, although the step itself runs.
    may_ask_nothing: bool,
    /// The questions whose key does not show which of several was asked.
    shared: HashSet<usize>,
    /// For each node, that a run comes to it.
    arrivals: Vec<Clause>,
}

impl<'a> Asked<'a> {
    pub(super) fn of(step: &'a Step) -> Self {
        let (flow, paths) = (&*step.flow, step.flow.paths());
        let mut first_gates = Vec::from_iter(flow.gates().map(|(node, _)| node));
        first_gates.retain(|&node| {
            paths.comes_before_any_question(node) && !is_ahead_of_step(&step.questions[node])
        });
        let is_gate = |node, _| flow.gate(node).is_some();
        let mut asked = Self {
            may_ask_nothing: paths.has_path(&first_gates, |node| node == flow.end(), is_gate),
            shared: flow.sharers().iter().flatten().copied().collect(),
            arrivals: vec![Clause::Unclear; flow.end()],
            step,
        };

        // The first ways into each node, by the node that they come from.
        let mut ways_in = vec![Vec::new(); flow.end()];
        for node in (0..flow.end()).filter(|&node| paths.is_reachable(node)) {
            for edge in flow.edges(node) {
                if edge.target != flow.end() && !paths.always_precedes(edge.target, node) {
                    ways_in[edge.target].push((node, edge));
                }
            }
        }
        for node in paths.graph().order(flow.entry()) {
            if node != flow.end() {
                asked.arrivals[node] = asked.arrival(node, &ways_in[node]);
            }
        }
        asked
    }

    /// When the key of these sorted questions is null, as a sentence. `None` if it never is.
    pub(super) fn when_null(&self, questions: &[usize]) -> Option<String> {
        if !self.may_ask_nothing && self.step.flow.paths().is_one_always_asked(questions) {
            return None;
        }
        let arrivals = questions.iter().map(|&question| self.arrivals[question].clone());
        Some(match Clause::any(arrivals.collect()) {
            Clause::Simple(text) | Clause::Compound(text) => {
                format!("Asked only if {text}. Otherwise give null.")
            }
            Clause::Always | Clause::Unclear => {
                "Give null if the other answers mean that this is not asked.".into()
            }
        })
    }

    fn arrival(&self, node: usize, ways_in: &[(usize, Edge)]) -> Clause {
        let paths = self.step.flow.paths();
        let Some(before) = paths.last_before(node).filter(|_| node != self.step.flow.entry())
        else {
            return Clause::Always;
        };
        if paths.always_follows(node, before) {
            return match &self.arrivals[before] {
                Clause::Unclear => self.was_asked(before),
                same => same.clone(),
            };
        }
        Clause::any(ways_in.iter().map(|&(from, edge)| self.taking(from, edge)).collect())
    }

    fn has_own_key(&self, node: usize) -> bool {
        self.step.flow.gate(node).is_none() && !self.shared.contains(&node)
    }

    fn was_asked(&self, node: usize) -> Clause {
        let arrival = &self.arrivals[node];
        if matches!(arrival, Clause::Always) || !self.has_own_key(node) {
            return arrival.clone();
        }
        Clause::Simple(format!("`{}` is not null", self.step.questions[node].output_key()))
    }

    /// That a run came to `from`, and left it by this edge.
    fn taking(&self, from: usize, edge: Edge) -> Clause {
        let question = &self.step.questions[from];
        if let Some(gate) = self.step.flow.gate(from) {
            // The schema is that of a step that runs.
            if is_ahead_of_step(question) {
                return Clause::Always;
            }
            let outcome = match (edge.target == gate.yes, edge.target == gate.no) {
                (true, true) => Clause::Always,
                (true, false) => self.holding(question, gate.source),
                (false, _) => self.holding(question, gate.source).negated(),
            };
            return Clause::all(vec![self.was_asked(from), outcome]);
        }

        let own = match question.routes.get(edge.route) {
            Some(route) => Some(Clause::meets(question, &route.condition)),
            None => other_options(question),
        };
        let is_whole = own.is_some() && (edge.share == Share::All || is_select_one(question));
        let mut parts = Vec::new();
        if own.is_none() || !self.has_own_key(from) {
            parts.push(self.was_asked(from));
        }
        parts.extend(own);
        if !is_whole {
            parts.push(self.passing_over_rules(from, edge));
        }
        Clause::all(parts)
    }

    /// That no rule before this edge takes the answer elsewhere.
    fn passing_over_rules(&self, from: usize, edge: Edge) -> Clause {
        if edge.route > MOST_LISTED {
            return Clause::Unclear;
        }
        let question = &self.step.questions[from];
        let mut rivals = Vec::new();
        for earlier in self.step.flow.edges(from).take_while(|earlier| earlier.route < edge.route) {
            // A last answer never takes a rule that asks again.
            if earlier.target != from {
                rivals.push(Clause::meets(question, &question.routes[earlier.route].condition));
            }
        }
        if rivals.is_empty() { Clause::Always } else { Clause::any(rivals).negated() }
    }

    /// That the condition of a gate holds.
    fn holding(&self, question: &Question, source: Source) -> Clause {
        let Some(gate) = question.gate() else { return Clause::Unclear };
        match source {
            Source::Own(read) if self.step.flow.gate(read).is_some() => Clause::Unclear,
            Source::Own(read) => {
                let meets = |condition| Clause::meets(&self.step.questions[read], condition);
                Clause::any(gate.any_of.iter().map(meets).collect())
            }
            Source::Earlier(_) | Source::OtherStep => {
                Clause::of(gate.words(None), gate.any_of.len())
            }
        }
    }
}

fn is_select_one(question: &Question) -> bool {
    question.answer_type == AnswerType::SelectOne
}

/// That the answer to a select-one is an option that no rule names, if those are few.
fn other_options(question: &Question) -> Option<Clause> {
    if !is_select_one(question) || question.routes.is_empty() {
        return None;
    }
    let mut named = HashSet::new();
    for route in &question.routes {
        let [(Comparison::Equals, operand)] = &route.condition.tests[..] else { return None };
        named.extend(operand.as_str());
    }
    let mut others = Vec::new();
    for option in question.options.iter().filter(|option| !named.contains(option.value())) {
        others.push(Clause::meets(question, &Condition::new(Comparison::Equals, option.value())));
    }
    (others.len() <= MOST_LISTED).then(|| Clause::any(others))
}
