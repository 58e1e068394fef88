//! Random workflows with loops, copies and gates, in a form so plain that a test can say what each
//! one means.

use cuddler::builder::{CatalogBuilder, QuestionBuilder};
use cuddler::prelude::*;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::sample::{self, id};

/// The questions of each step of one workflow.
#[derive(Debug, Clone)]
pub struct Plan(pub Vec<Vec<Ask>>);

/// A question. An answer to it is a small number, which [`Kind::spell`] turns into JSON.
#[derive(Debug, Clone)]
pub struct Ask {
    pub kind: Kind,
    pub title: usize,
    pub key: usize,
    pub rules: Vec<Route>,
    /// A question, or `None` to complete the step.
    pub default: Option<usize>,
}

#[derive(Debug, Clone, Copy)]
pub struct Route {
    pub test: usize,
    pub target: Option<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Choice { options: usize },
    Many,
    Number,
    Gate { step: usize, question: usize, test: usize },
}

impl Kind {
    /// How many answers there are, and how many tests.
    pub fn answers(self) -> usize {
        match self {
            Self::Choice { options } => options,
            Self::Many | Self::Number => 4,
            Self::Gate { .. } => 2,
        }
    }

    pub fn passes(self, test: usize, answer: usize) -> bool {
        match self {
            Self::Choice { .. } | Self::Gate { .. } => answer == test,
            Self::Many => answer >> (test % 2) & 1 == 1,
            Self::Number => answer > test % 3,
        }
    }

    pub fn spell(self, answer: usize) -> Value {
        match self {
            Self::Choice { .. } => json!(format!("v{answer}")),
            Self::Many => {
                (0..2).filter(|n| answer >> n & 1 == 1).map(|n| format!("v{n}")).collect()
            }
            Self::Number => json!(answer),
            Self::Gate { .. } => json!(["no", "yes"][answer]),
        }
    }

    /// The test as the files write it.
    fn when(self, test: usize) -> Value {
        match self {
            Self::Choice { .. } | Self::Gate { .. } => json!({"equals": self.spell(test)}),
            Self::Many => json!({"includes": [format!("v{}", test % 2)]}),
            Self::Number => json!({"greaterThan": test % 3}),
        }
    }

    fn condition(self, test: usize) -> Condition {
        match self {
            Self::Choice { .. } | Self::Gate { .. } => {
                Condition::new(Comparison::Equals, self.spell(test).as_str().unwrap())
            }
            Self::Many => Condition::new(Comparison::Includes, format!("v{}", test % 2)),
            Self::Number => Condition::new(Comparison::GreaterThan, test % 3),
        }
    }
}

impl Ask {
    pub fn is_copy_of(&self, other: &Self) -> bool {
        let are_gates = matches!([self.kind, other.kind], [Kind::Gate { .. }, Kind::Gate { .. }]);
        self.key == other.key && self.title == other.title && (self.kind == other.kind || are_gates)
    }

    pub fn output_key(&self) -> String {
        format!("k{}", self.key)
    }
}

/// Random numbers that shrink towards zero, and so towards a plain plan.
#[derive(Debug, Clone)]
pub struct Dice(Vec<u8>);

pub fn dice() -> impl Strategy<Value = Dice> {
    proptest::collection::vec(any::<u8>(), 300).prop_map(Dice)
}

impl Dice {
    pub fn below(&mut self, limit: usize) -> usize {
        usize::from(self.0.pop().unwrap_or(0)) % limit
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == count - 1
    }

    /// Mostly the next question or a later one; sometimes the end, or back.
    fn target(&mut self, from: usize, count: usize, back_one_in: usize) -> Option<usize> {
        if self.one_in(back_one_in) {
            return Some(self.below(from + 1));
        }
        Some(from + 1 + self.below(count - from)).filter(|&target| target < count)
    }
}

impl Plan {
    pub fn roll(dice: &mut Dice) -> Self {
        let mut plan = Self(Vec::new());
        for step in 0..=dice.below(3) {
            plan.0.push(Vec::new());
            let count = 1 + dice.below(7);
            for index in 0..count {
                let ask = plan.roll_question(dice, step, index, count);
                plan.0[step].push(ask);
            }
        }
        plan
    }

    fn roll_question(&self, dice: &mut Dice, step: usize, index: usize, count: usize) -> Ask {
        let mut ask =
            Ask { kind: Kind::Number, title: index, key: index, rules: Vec::new(), default: None };
        let (source_step, roll) =
            (step - dice.below(3).saturating_sub(1).min(step), dice.below(12));
        let sources = &self.0[source_step];
        match roll {
            0..3 => ask.kind = Kind::Choice { options: 2 + dice.below(2) },
            3 => ask.kind = Kind::Many,
            5..10 if !sources.is_empty() => {
                let question = dice.below(sources.len());
                let test = dice.below(sources[question].kind.answers());
                ask.kind = Kind::Gate { step: source_step, question, test };
            }
            10.. if index > 0 => {
                let earlier = &self.0[step][dice.below(index)];
                (ask.kind, ask.title, ask.key) = (earlier.kind, earlier.title, earlier.key);
                // The same key does not make a copy.
                if dice.one_in(4) {
                    ask.title = index;
                }
            }
            _ => {}
        }
        let is_gate = matches!(ask.kind, Kind::Gate { .. });
        for _ in 0..if is_gate { 1 } else { dice.below(3) } {
            let test = dice.below(ask.kind.answers());
            ask.rules.push(Route { test, target: dice.target(index, count, 4) });
        }
        ask.default = Some(index + 1).filter(|&next| next < count);
        if dice.one_in(4) {
            ask.default = dice.target(index, count, 6);
        }
        ask
    }

    /// Changes one thing about one question, or nothing.
    pub fn change(&mut self, dice: &mut Dice) {
        let step = dice.below(self.0.len());
        let questions = &mut self.0[step];
        let count = questions.len();
        let (index, other) = (dice.below(count), dice.below(count));
        let ask = &mut questions[index];
        match (dice.below(7), ask.rules.first_mut()) {
            (1, _) => ask.title += 100,
            (2, _) => ask.default = dice.target(index, count, 6),
            (3, Some(rule)) => rule.test = dice.below(ask.kind.answers()),
            (4, Some(rule)) => std::mem::swap(&mut rule.target, &mut ask.default),
            (5, _) => {
                let key = ask.key;
                questions[index].key = std::mem::replace(&mut questions[other].key, key);
            }
            (6, _) => {
                if let Kind::Gate { test, .. } = &mut ask.kind {
                    *test = usize::from(*test == 0);
                }
            }
            _ => {}
        }
    }

    /// The catalog `ops` with the workflow `flow`, allowed to break every rule that it may.
    pub fn draft(&self) -> CatalogBuilder {
        let mut steps = Vec::new();
        for (step, asks) in self.0.iter().enumerate() {
            let questions =
                asks.iter().enumerate().map(|(index, ask)| self.question(step, index, ask));
            steps.push(sample::empty_step(&format!("s{step}")).ask_all(questions));
        }
        let mut catalog = sample::catalog([sample::workflow("flow", steps)]);
        for &rule in Rule::ALL {
            catalog = catalog.allow(rule);
        }
        catalog
    }

    fn question(&self, step: usize, index: usize, ask: &Ask) -> QuestionBuilder {
        let start =
            |answer| Question::of_type(answer, id(format!("q{index}")), format!("T{}?", ask.title));
        let options = |count| (0..count).map(|n| (format!("v{n}"), format!("V{n}")));
        let mut question = match ask.kind {
            Kind::Choice { options: count } => start(AnswerType::SelectOne).options(options(count)),
            Kind::Many => start(AnswerType::SelectMany).options(options(2)),
            Kind::Number => start(AnswerType::Number),
            Kind::Gate { step, question, test } => {
                let any_of = [self.0[step][question].kind.when(test)];
                let (step, question) = (format!("s{step}"), format!("q{question}"));
                let input =
                    json!({"onlyIf": {"stepId": step, "questionId": question, "anyOf": any_of}});
                start(AnswerType::SelectOne)
                    .options([("yes", "Yes"), ("no", "No")])
                    .guidance(Guidance::new("Do not ask the user.", input.to_string(), "yes or no"))
            }
        };
        let next = |target: Option<usize>| match target {
            Some(index) => Next::goto(id(format!("q{index}"))),
            None => Next::Complete,
        };
        for rule in &ask.rules {
            question = question.when(ask.kind.condition(rule.test), next(rule.target));
        }
        question
            .origin(format!("s{step} q{index}"))
            .output_key(ask.output_key())
            .otherwise(next(ask.default))
    }
}
