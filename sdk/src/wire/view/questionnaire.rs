//! A `*.process.json`, as the rules see it, and the way back from their findings to its values.

use std::borrow::Cow;

use cuddler_rules::flow::view::{Choice, Operand, Question, Rule, Step, Test};
use cuddler_rules::json::{Kind, Node};
use cuddler_rules::lint::{GateFlaw, Spot};

use crate::wire::gate::{self, Reading};
use crate::{AnswerType, Comparison};

const QUESTION_ID: &str = "questionId";
const OUTPUT_KEY: &str = "outputKey";
const OPTIONS: &str = "options";
const ROUTING: &str = "routing";
const FOR_AI: &str = "for-ai";
const NEXT: &str = "nextQuestionId";

pub(crate) struct Questionnaire<'a> {
    root: Node<'a>,
    questions: Vec<Node<'a>>,
}

/// A `for-ai` input that was meant to make a gate.
pub(crate) struct MalformedGate<'a> {
    pub(crate) input: Node<'a>,
    pub(crate) flaw: GateFlaw,
}

/// The values of one question that a finding can point at.
pub(crate) struct Places<'a> {
    question: Node<'a>,
    options: Vec<Node<'a>>,
    /// Its rules, and then its default.
    routes: Vec<Node<'a>>,
}

impl<'a> Questionnaire<'a> {
    pub(crate) fn new(root: Node<'a>) -> Self {
        Self { root, questions: root.list("questions").collect() }
    }

    pub(crate) fn id(&self) -> Option<Node<'a>> {
        self.root.get("questionnaireId")
    }

    pub(crate) fn entry(&self) -> Option<Node<'a>> {
        self.root.get("entryQuestionId")
    }

    pub(crate) fn question_ids(&self) -> impl Iterator<Item = Option<Node<'a>>> {
        self.questions.iter().map(|question| question.get(QUESTION_ID))
    }

    /// For a file that fits our schema.
    pub(crate) fn step(&self, malformed: &mut Vec<MalformedGate<'a>>) -> Step<'a> {
        let questions = self.questions.iter().map(|&node| question(node, malformed));
        Step::new(text(self.id()), text(self.entry()), questions.collect())
    }

    /// For a file of any shape: only the ids, with a rule for each id that a question routes to.
    pub(crate) fn references(&self) -> Step<'a> {
        let mut questions = Vec::new();
        for &node in &self.questions {
            let mut question = Question::new(text(node.get(QUESTION_ID)), AnswerType::ShortText);
            for route in routes_of_any_shape(node) {
                question.rules.push(Rule { tests: Vec::new(), target: route.text(NEXT) });
            }
            questions.push(question);
        }
        Step::new(text(self.id()), text(self.entry()), questions)
    }

    /// The places of a question of [`step`](Self::step), or else of [`references`](Self::references).
    pub(crate) fn places(&self, index: usize, has_our_shape: bool) -> Places<'a> {
        let question = self.questions[index];
        let routes = match question.get(ROUTING) {
            Some(routing) if has_our_shape => {
                routing.list("rules").chain(routing.get("default")).collect()
            }
            _ => routes_of_any_shape(question),
        };
        Places { question, options: question.list(OPTIONS).collect(), routes }
    }

    /// Where a gate has its JSON.
    pub(crate) fn gate_input(&self, index: usize) -> Option<Node<'a>> {
        inputs(self.questions[index].get(FOR_AI)?).next()
    }
}

impl<'a> Places<'a> {
    pub(crate) fn node(&self, spot: Spot) -> Option<Node<'a>> {
        match spot {
            Spot::Entry => None,
            Spot::Question(_) => self.question.get(QUESTION_ID),
            Spot::OutputKey(_) => self.question.get(OUTPUT_KEY),
            Spot::Option { option, .. } => self.options.get(option)?.get("value"),
            Spot::Condition { rule, .. } => self.routes.get(rule)?.get("when"),
            Spot::Target { route, .. } => self.routes.get(route)?.get(NEXT),
        }
    }
}

fn text(node: Option<Node<'_>>) -> Cow<'_, str> {
    node.and_then(Node::as_str).unwrap_or_default()
}

/// Every object under `routing` that names a next question, and does not complete the step.
fn routes_of_any_shape(question: Node<'_>) -> Vec<Node<'_>> {
    let Some(routing) = question.get(ROUTING) else { return Vec::new() };
    let mut routes = Vec::new();
    for node in routing.descendants().chain([routing]) {
        let completes = node.get("complete").is_some_and(|flag| flag.spelling() == "true");
        if node.kind() == Kind::Object && !completes && node.get(NEXT).is_some() {
            routes.push(node);
        }
    }
    routes
}

fn inputs(for_ai: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    for_ai.elements().filter_map(|entry| entry.get("input"))
}

fn question<'a>(node: Node<'a>, malformed: &mut Vec<MalformedGate<'a>>) -> Question<'a> {
    let mut question = Question::new(Cow::default(), AnswerType::ShortText);
    let mut for_ai = node;
    // One pass over the members is faster than looking each of them up.
    for (key, value) in node.members() {
        match key.as_str().as_deref() {
            Some(QUESTION_ID) => question.id = text(Some(value)),
            Some("title") => question.title = text(Some(value)),
            Some(OUTPUT_KEY) => question.output_key = text(Some(value)),
            Some("answerType") => {
                if let Some(&named) = AnswerType::ALL.iter().find(|each| value.is(each.as_str())) {
                    question.answer_type = named;
                }
            }
            Some(OPTIONS) => {
                for option in value.elements() {
                    let (value, label) = (text(option.get("value")), text(option.get("label")));
                    question.options.push(Choice { value, label });
                }
            }
            Some(ROUTING) => {
                for rule in value.list("rules") {
                    question.rules.push(Rule { tests: tests(rule), target: rule.text(NEXT) });
                }
                question.default = value.get("default").and_then(|route| route.text(NEXT));
            }
            Some(FOR_AI) => for_ai = value,
            _ => {}
        }
    }
    match gate::read(inputs(for_ai).filter_map(Node::as_str), || question.is_yes_no()) {
        Reading::Ordinary => {}
        Reading::Gate(gate) => question.gate = Some(Box::new(gate.view().into_owned())),
        Reading::Malformed { entry, flaw } => {
            malformed
                .push(MalformedGate { input: inputs(for_ai).nth(entry).unwrap_or(node), flaw });
        }
    }
    question
}

fn tests(rule: Node<'_>) -> Vec<Test<'_>> {
    let mut tests = Vec::new();
    for (key, value) in rule.get("when").into_iter().flat_map(Node::members) {
        let Some(&comparison) = Comparison::ALL.iter().find(|each| key.is(each.as_str())) else {
            continue;
        };
        // `includes` has a list of operands, and the others have one.
        for node in value.elements().chain([value]) {
            if let Some(number) = node.as_f64() {
                tests.push(Test { comparison, operand: Operand::Number(number) });
            } else if let Some(text) = node.as_str() {
                tests.push(Test { comparison, operand: Operand::Text(text) });
            }
        }
    }
    tests
}
