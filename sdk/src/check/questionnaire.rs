//! The rules inside one `*.process.json`.

use std::borrow::Cow;
use std::collections::HashSet;

use cuddler_rules::json::{Kind, Node};
use cuddler_rules::routing::{self, Finding, Spot, Test, Value};
use cuddler_rules::suggest;

use super::fault::{fault, quoted};
use super::file::File;
use crate::{AnswerType, Comparison, Gate, Origin, Rule, wire};

/// What the workflow needs to know of a questionnaire.
#[derive(Default)]
pub(super) struct Summary {
    /// Unless it is missing or malformed.
    pub(super) id: Option<String>,
    pub(super) has_our_shape: bool,
    pub(super) gates: Vec<(Gate, Origin)>,
}

pub(super) fn check(file: &mut File<'_>) -> Summary {
    let id =
        file.root.get("questionnaireId").filter(|&id| !file.is_refused(id)).and_then(Node::as_str);
    let mut summary = Summary {
        id: id.map(Cow::into_owned),
        has_our_shape: file.has_our_shape,
        gates: Vec::new(),
    };
    if file.has_our_shape {
        let questions: Vec<Node<'_>> = file.root.list("questions").collect();
        check_routing(file, &questions);
        summary.gates = gates(file, &questions);
    } else {
        check_references(file);
    }
    summary
}

/// The standard's three rules, for a file of any shape.
fn check_references(file: &mut File<'_>) {
    let questions = file.root.list("questions");
    let ids = questions.clone().map(|question| question.get("questionId"));
    file.require_distinct(ids.clone().flatten(), Rule::DuplicateQuestion, "questions");
    // With an id missing or malformed, a route that seems to dangle may well mean that question.
    let names: Option<Vec<_>> =
        ids.map(|id| id.filter(|&id| !file.is_refused(id))?.as_str()).collect();
    let Some(names) = names.filter(|names| !names.is_empty()) else { return };
    let known: HashSet<&str> = names.iter().map(|name| &**name).collect();

    let routing = questions.filter_map(|question| question.get("routing"));
    let objects = routing
        .flat_map(|routing| routing.descendants().chain([routing]))
        .filter(|n| n.kind() == Kind::Object);
    let completes =
        |route: Node<'_>| route.get("complete").is_some_and(|flag| flag.spelling() == "true");
    let targets =
        objects.filter(|&route| !completes(route)).filter_map(|route| route.get("nextQuestionId"));
    let entry = file
        .root
        .get("entryQuestionId")
        .map(|entry| (entry, Rule::UnknownEntry, "the entry question"));
    for (node, rule, what) in entry
        .into_iter()
        .chain(targets.map(|node| (node, Rule::DanglingRoute, "the next question")))
    {
        if let Some(id) = node.as_str().filter(|id| !known.contains(&**id)) {
            let advice = suggest::advice(&id, names.iter().map(|name| &**name));
            file.add(
                node,
                fault(
                    rule,
                    format!("{what} {} is not a question of this step", quoted(&id)),
                    advice,
                ),
            );
        }
    }
}

/// Those three and our own, as the builders check them.
fn check_routing<'a>(file: &mut File<'a>, questions: &[Node<'a>]) {
    let shapes: Vec<_> = questions.iter().copied().map(shape).collect();
    let entry = file.root.text("entryQuestionId").unwrap_or_default();
    let mut lists = None;
    for Finding { rule, spot, first, message, help } in routing::analyse(&entry, &shapes).findings {
        let lists: &Vec<[Vec<Node<'a>>; 2]> = lists.get_or_insert_with(|| {
            questions.iter().map(|&q| [q.list("options").collect(), rules(q).collect()]).collect()
        });
        let node = |spot| match spot {
            Spot::Entry => file.root.get("entryQuestionId"),
            Spot::Question(index) => questions[index].get("questionId"),
            Spot::OutputKey(index) => questions[index].get("outputKey"),
            Spot::Option(index, option) => lists[index][0][option].get("value"),
            Spot::Condition(index, rule) => lists[index][1][rule].get("when"),
            Spot::Target(index, Some(rule)) => lists[index][1][rule].get("nextQuestionId"),
            Spot::Target(index, None) => {
                questions[index].get("routing")?.get("default")?.get("nextQuestionId")
            }
        };
        let (at, first) = (node(spot).unwrap_or(file.root), first.and_then(node));
        file.add_related(at, first, fault(rule, message, help));
    }
}

fn rules(question: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    question.get("routing").unwrap_or(question).list("rules")
}

/// For a question that fits our schema.
pub(super) fn shape(question: Node<'_>) -> routing::Question<'_> {
    let (id, output_key) = (Cow::default(), Cow::default());
    let mut shape = routing::Question {
        id,
        answer: AnswerType::ShortText,
        output_key,
        options: Vec::new(),
        rules: Vec::new(),
        default: None,
    };
    for (key, value) in question.members() {
        match key.as_str().as_deref() {
            Some("questionId") => shape.id = value.as_str().unwrap_or_default(),
            Some("outputKey") => shape.output_key = value.as_str().unwrap_or_default(),
            Some("answerType") => {
                shape.answer = AnswerType::ALL
                    .iter()
                    .copied()
                    .find(|t| value.is(t.as_str()))
                    .unwrap_or(shape.answer)
            }
            Some("options") => {
                shape.options.extend(value.elements().filter_map(|option| option.text("value")))
            }
            Some("routing") => {
                shape.rules.extend(
                    value.list("rules").map(|rule| (tests(rule), rule.text("nextQuestionId"))),
                );
                shape.default = value.get("default").and_then(|route| route.text("nextQuestionId"));
            }
            _ => {}
        }
    }
    shape
}

fn tests(rule: Node<'_>) -> Vec<Test<'_>> {
    let mut tests = Vec::new();
    for (key, operand) in rule.get("when").into_iter().flat_map(Node::members) {
        let Some(&comparison) = Comparison::ALL.iter().find(|each| key.is(each.as_str())) else {
            continue;
        };
        let values = operand.elements().chain([operand]);
        let values = values.filter_map(|node| {
            node.as_f64().map(Value::Number).or_else(|| node.as_str().map(Value::Text))
        });
        tests.extend(values.map(|value| (comparison, value)));
    }
    tests
}

fn gates<'a>(file: &File<'a>, questions: &[Node<'a>]) -> Vec<(Gate, Origin)> {
    let gate = |question: &Node<'a>| {
        let input = question.list("for-ai").next()?.get("input")?;
        let gate = wire::gate::from_input(&input.as_str()?)?;
        cuddler_rules::gate::has_gate_shape(&shape(*question)).then_some((gate, input))
    };
    let gates: Vec<_> = questions.iter().filter_map(gate).collect();
    if gates.is_empty() {
        return Vec::new();
    }
    let origins = file.origins(gates.iter().map(|gate| gate.1));
    gates.into_iter().map(|(gate, input)| (gate, origins[&input.span().start].clone())).collect()
}
