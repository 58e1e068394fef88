//! Writes one gate, and tells which written questions are gates.

use super::QuestionBuilder;
use super::kind::AnyAnswer;
use super::notes::GateNotes;
use super::when::Test;
use crate::model::Target;
use crate::wire::gate::Reading;
use crate::{Comparison, Condition, Guidance, Id, Next, Question, Route, Step, wire};

/// What a gate decides. Its texts say so, and they are emitted bytes, so they never change.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// Its step runs only if it holds.
    Precondition,
    /// With others, or negated, it decides whether its step runs.
    Step,
    /// An earlier step may have ended the workflow.
    Stop,
    /// It decides whether some questions are asked.
    Question,
}

impl Purpose {
    pub(super) const ALL: [Self; 4] = [Self::Precondition, Self::Step, Self::Stop, Self::Question];

    /// `None` for a gate in someone else's words, and for any other question.
    pub(super) fn of(question: &Question) -> Option<Self> {
        let entry = question.guidance.first().filter(|_| question.gate.is_some())?;
        Self::ALL.into_iter().find(|purpose| entry.instruction.starts_with(purpose.opening()))
    }

    fn opening(self) -> &'static str {
        match self {
            Self::Precondition => "Do not ask the user. This step applies only if ",
            Self::Step => "Do not ask the user. Whether this step applies depends on whether ",
            Self::Stop => "Do not ask the user. Whether the workflow has ended depends on whether ",
            Self::Question => "Do not ask the user. What is asked next depends on whether ",
        }
    }

    pub(super) fn title(self, words: &str) -> String {
        match self {
            Self::Precondition => format!("Does this step apply? It does only if {words}."),
            Self::Step | Self::Stop | Self::Question => format!("Is it true that {words}?"),
        }
    }

    pub(super) fn instruction(self, words: &str) -> String {
        format!(
            "{}{words}. The input states that as JSON; it does not hold if that question was not asked.",
            self.opening()
        )
    }
}

/// A gate in the making.
pub(super) struct Draft<'a> {
    pub(super) id: Id,
    pub(super) purpose: Purpose,
    pub(super) test: &'a Test,
    pub(super) yes: Target,
    pub(super) no: Target,
}

impl Draft<'_> {
    pub(super) fn into_question(self, step: &Id) -> Question {
        let Self { id, purpose, test, yes, no } = self;
        let gate = test.gate(step);
        let words = test.notes.wording.clone().unwrap_or_else(|| gate.words(None));
        let guidance = Guidance {
            instruction: purpose.instruction(&words),
            input: wire::gate::to_input(&gate).unwrap_or_default(),
            output: "Return \"yes\" if the condition holds, and \"no\" if it does not.".into(),
        };
        let mut question: Question = Question::yes_no(id, "").guidance(guidance).into();
        question.title = purpose.title(&words);
        question.routes.push(on_no(no));
        question.default = yes;
        question.origin = test.origin.clone();
        question.gate = Some(Box::new(gate));
        question.notes.is_placed = true;
        question.notes.allowed = test.allowed;
        question.notes.gate = GateNotes { wording: Some(words), ..test.notes.clone() };
        question
    }
}

/// A gate on a question of `step`, with no routes yet. Unlike `only_if`, it can lead anywhere.
pub fn unrouted(id: Id, step: Id, question: Id, any_of: Vec<Condition>) -> QuestionBuilder {
    let test = &Test::new(Some(step.clone()), question, any_of);
    let (yes, no) = (Next::Continue.into(), Next::Continue.into());
    let mut gate = Draft { id, purpose: Purpose::Question, test, yes, no }.into_question(&step);
    gate.notes.is_placed = false;
    QuestionBuilder::<AnyAnswer>::around(gate).clear_routes()
}

/// The one rule of each yes/no question that we generate.
pub(super) fn on_no(target: Target) -> Route {
    Route { condition: Condition::new(Comparison::Equals, "no"), target }
}

/// Marks the questions that are written as gates, whoever wrote them.
pub(super) fn recognise(step: &mut Step) {
    for question in &mut step.questions {
        if question.gate.is_some() {
            // An edit can make it an ordinary question again.
            if question.for_ai.is_some() || !question.view().is_yes_no() {
                question.gate = None;
                question.notes.gate = GateNotes::default();
            }
        } else if let Reading::Gate(gate) = reading(question) {
            question.gate = Some(Box::new(gate));
        }
    }
}

/// What its `for-ai` entries make of a question.
pub(super) fn reading(question: &Question) -> Reading {
    // `for_ai` puts a generated entry, which has no input, ahead of the written ones.
    let generated = question.for_ai.as_ref().map(|_| "");
    let inputs = generated.into_iter().chain(question.guidance.iter().map(Guidance::input));
    wire::gate::read(inputs, || question.view().is_yes_no())
}

/// Whether it is a gate whose rules end the step, and whose default goes on.
pub(super) fn skips_step(question: &Question) -> bool {
    question.gate.is_some()
        && !question.routes.is_empty()
        && question.routes.iter().all(|route| *route.next() == Next::Complete)
        && question.default_route().id().is_some()
}

/// Whether we wrote it. Release 0.1.0 took nothing else for a gate, so a fault in any other is only
/// a warning.
pub(super) fn is_ours(question: &Question) -> bool {
    if Purpose::of(question).is_some_and(|purpose| purpose != Purpose::Precondition) {
        return true;
    }
    let (Some(gate), [route]) = (question.gate(), question.routes()) else { return false };
    skips_step(question)
        && route.condition == Condition::new(Comparison::Equals, "no")
        && question.options[0].value == "yes"
        && wire::gate::to_input(gate).as_deref() == question.guidance.first().map(Guidance::input)
}

/// Whether it is one of our gates that decide whether their step runs at all.
pub(crate) fn is_ahead_of_step(question: &Question) -> bool {
    Purpose::of(question).is_some_and(|purpose| purpose != Purpose::Question)
}

/// Whether `stop_if` wrote it.
pub(crate) fn is_stop(question: &Question) -> bool {
    Purpose::of(question) == Some(Purpose::Stop)
}

/// Whether we wrote its first `for-ai` entry.
pub(crate) fn has_our_guidance(question: &Question) -> bool {
    Purpose::of(question).is_some()
}

/// Whether its title only repeats its condition, in the words of that entry.
pub(crate) fn has_our_title(question: &Question) -> bool {
    let Some(purpose) = Purpose::of(question) else { return false };
    let instruction = &question.guidance[0].instruction;
    let words = instruction[purpose.opening().len()..].rsplit_once(". The input states");
    words.is_some_and(|(words, _)| question.title == purpose.title(words))
}
