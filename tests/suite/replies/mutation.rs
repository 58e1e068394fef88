//! Random edits to a catalog's files. One may change nothing, or make the catalog invalid.

use cuddler_tests::plan::Dice;
use serde_json::{Value, json};

use super::files::Files;
use super::player::REWORDED;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Mutation {
    RouteTarget,
    Default,
    /// A route's or a bound's.
    Operand,
    Comparison,
    RemoveRoute,
    RouteOrder,
    AddBound,
    Whole,
    Entry,
    GateTest,
    GateSource,
    /// A step's condition, a stop or a question's condition lets everything through.
    BypassGate,
    AddGate,
    SwapLabels,
    /// An option takes another's label in other letters, or its value.
    TakeLabel,
    OptionValue,
    OptionOrder,
    AddOption,
    RemoveOption,
    Key,
    SwapKeys,
    SwapTitles,
    AnswerType,
    QuestionOrder,
    AddQuestion,
    AddCopy,
    StepOrder,
    SwapStepIds,
    RenameStep,
    RemoveStep,
    Title,
    Label,
    Instructions,
}

impl Mutation {
    pub(super) const OF_MEANING: [Self; 30] = [
        Self::RouteTarget,
        Self::Default,
        Self::Operand,
        Self::Comparison,
        Self::RemoveRoute,
        Self::RouteOrder,
        Self::AddBound,
        Self::Whole,
        Self::Entry,
        Self::GateTest,
        Self::GateSource,
        Self::BypassGate,
        Self::AddGate,
        Self::SwapLabels,
        Self::TakeLabel,
        Self::OptionValue,
        Self::OptionOrder,
        Self::AddOption,
        Self::RemoveOption,
        Self::Key,
        Self::SwapKeys,
        Self::SwapTitles,
        Self::AnswerType,
        Self::QuestionOrder,
        Self::AddQuestion,
        Self::AddCopy,
        Self::StepOrder,
        Self::SwapStepIds,
        Self::RenameStep,
        Self::RemoveStep,
    ];
    pub(super) const OF_WORDING: [Self; 3] = [Self::Title, Self::Label, Self::Instructions];

    pub(super) fn keeps_every_result(self) -> bool {
        matches!(self, Self::OptionOrder | Self::AddOption)
    }

    pub(super) fn apply(self, files: &mut Files, dice: &mut Dice) {
        let entries = files.manifest["steps"].as_array_mut().unwrap();
        let (index, other) = (dice.below(entries.len()), dice.below(entries.len()));
        let path = |entry: &Value| entry["questionnairePath"].as_str().unwrap().to_owned();
        let source = files.steps[&path(&entries[other.min(index)])].clone();
        match self {
            Self::StepOrder => entries.swap(index, other),
            Self::RemoveStep if entries.len() > 1 => drop(entries.remove(index)),
            Self::RemoveStep => {}
            Self::RenameStep => {
                let id = entries[index]["id"].clone();
                swap_step_ids(files, &id, &json!("renamed"));
            }
            Self::SwapStepIds => {
                let (one, another) = (entries[index]["id"].clone(), entries[other]["id"].clone());
                entries.swap(index, other);
                swap_step_ids(files, &one, &another);
            }
            // To take a title that nobody was asked is only to be reworded.
            Self::SwapTitles => {
                let path = path(&entries[index]);
                let mut questions = Vec::from_iter(
                    files.steps.get_mut(&path).unwrap()["questions"].as_array_mut().unwrap(),
                );
                questions.retain(|question| files.asked[&path].contains(&question["questionId"]));
                if questions.len() > 1 {
                    let one = questions.remove(dice.below(questions.len()));
                    let another = questions.remove(dice.below(questions.len()));
                    std::mem::swap(&mut one["title"], &mut another["title"]);
                }
            }
            _ => self.in_step(files.steps.get_mut(&path(&entries[index])).unwrap(), &source, dice),
        }
    }

    /// `source` is the same step or an earlier one.
    fn in_step(self, step: &mut Value, source: &Value, dice: &mut Dice) {
        let questions = step["questions"].as_array_mut().unwrap();
        let fitting = Vec::from_iter((0..questions.len()).filter(|&n| self.fits(&questions[n])));
        if fitting.is_empty() {
            return;
        }
        let (index, other) = (fitting[dice.below(fitting.len())], dice.below(questions.len()));
        let (own, another) = (questions[index].clone(), questions[other].clone());
        let target = if dice.one_in(4) { json!({"complete": true}) } else { goto(&another) };
        let read = &source["questions"][dice.below(source["questions"].as_array().unwrap().len())];
        let mut added = own.clone();
        added["questionId"] = format!("added-{}", questions.len()).into();
        match self {
            Self::Entry => step["entryQuestionId"] = another["questionId"].clone(),
            Self::Instructions => step["instructions"] = "Owner: Desk\n\nBe quick.".into(),
            Self::SwapKeys => {
                questions[index]["outputKey"] = another["outputKey"].clone();
                questions[other]["outputKey"] = own["outputKey"].clone();
            }
            Self::QuestionOrder => {
                // Each takes the other's place, with the routes into it.
                let defaults = [&another, &own].map(|each| each["routing"]["default"].clone());
                [questions[index]["routing"]["default"], questions[other]["routing"]["default"]] =
                    defaults;
                swap_targets(step, &own["questionId"], &another["questionId"]);
            }
            Self::Title | Self::Label => {
                // Copies stay copies.
                for question in
                    questions.iter_mut().filter(|it| it["outputKey"] == own["outputKey"])
                {
                    let pointer = if self == Self::Title { "/title" } else { "/options/0/label" };
                    if let Some(Value::String(text)) = question.pointer_mut(pointer) {
                        text.push_str(REWORDED);
                    }
                }
            }
            Self::AddCopy => {
                added["routing"]["default"] = target;
                questions[other]["routing"]["default"] = goto(&added);
                questions.push(added);
            }
            Self::AddQuestion | Self::AddGate => {
                added["title"] = format!("Added {}?", questions.len()).into();
                added["outputKey"] = format!("added{}", questions.len()).into();
                added["answerType"] = "select-one".into();
                added["options"] =
                    json!([{"value": "yes", "label": "Yes"}, {"value": "no", "label": "No"}]);
                added["for-ai"] =
                    json!([{"instruction": "Decide.", "input": "", "output": "yes or no"}]);
                added["routing"] = json!({"default": own["routing"]["default"]});
                if self == Self::AddGate {
                    added["for-ai"][0]["input"] = gate(source, read, dice);
                }
                if self == Self::AddGate || dice.one_in(2) {
                    added["routing"]["rules"] = json!([rule(json!({"equals": "no"}), &target)]);
                }
                questions[index]["routing"]["default"] = goto(&added);
                questions.push(added);
            }
            Self::GateSource => questions[index]["for-ai"][0]["input"] = gate(source, read, dice),
            _ => self.in_question(&mut questions[index], &target, dice),
        }
    }

    fn fits(self, question: &Value) -> bool {
        let is_gate = input(question).is_some();
        match self {
            Self::GateTest | Self::GateSource | Self::BypassGate => is_gate,
            Self::RouteTarget
            | Self::Operand
            | Self::Comparison
            | Self::RemoveRoute
            | Self::RouteOrder => question.pointer("/routing/rules/0").is_some(),
            Self::AddBound | Self::Whole => question["answerType"] == "number",
            Self::SwapLabels
            | Self::TakeLabel
            | Self::OptionValue
            | Self::OptionOrder
            | Self::AddOption
            | Self::RemoveOption
            | Self::Label => !is_gate && question.pointer("/options/1").is_some(),
            Self::Title | Self::AnswerType => !is_gate,
            _ => true,
        }
    }

    fn in_question(self, question: &mut Value, target: &Value, dice: &mut Dice) {
        let own = question.clone();
        let mut rules = own["routing"]["rules"].as_array().cloned().unwrap_or_default();
        let mut options = own["options"].as_array().cloned().unwrap_or_default();
        let index = dice.below(rules.len().max(1));
        match self {
            Self::RouteTarget => rules[index] = rule(rules[index]["when"].clone(), target),
            Self::Default => question["routing"]["default"] = target.clone(),
            Self::Operand => rules[index]["when"] = test(&own, dice),
            Self::Comparison => rules[index]["when"] = other_comparison(&rules[index]["when"]),
            Self::RemoveRoute => drop(rules.remove(index)),
            Self::RouteOrder => rules.reverse(),
            Self::BypassGate => {
                if dice.one_in(3) && !rules.is_empty() {
                    rules[0].as_object_mut().unwrap().remove("when");
                    question["routing"]["default"] = rules[0].clone();
                }
                rules.clear();
            }
            Self::AddBound => rules.insert(0, rule(test(&own, dice), &goto(&own))),
            Self::Whole => {
                let output = own["for-ai"][0]["output"].as_str().unwrap();
                question["for-ai"][0]["output"] = if output.contains("a whole ") {
                    output.replace("a whole ", "a ")
                } else {
                    "Return a JSON number, without a unit. The question asks for a whole number."
                        .into()
                }
                .into();
            }
            Self::GateTest => {
                let mut input = input(&own).unwrap();
                let any_of = &mut input["onlyIf"]["anyOf"];
                let changed = other_comparison(&any_of[0]);
                if dice.one_in(2) {
                    any_of[0] = changed;
                } else {
                    any_of.as_array_mut().unwrap().push(changed);
                }
                question["for-ai"][0]["input"] = input.to_string().into();
            }
            Self::SwapLabels => {
                options[0]["label"] = own["options"][1]["label"].clone();
                options[1]["label"] = own["options"][0]["label"].clone();
            }
            Self::TakeLabel => {
                let name = own["options"][0][["label", "value"][dice.below(2)]].as_str().unwrap();
                options[0]["label"] = "Something else".into();
                options[1]["label"] = name.to_uppercase().into();
            }
            Self::OptionValue => options[0]["value"] = "other".into(),
            Self::OptionOrder => options.reverse(),
            Self::AddOption => {
                options.insert(0, json!({"value": "added", "label": "Added"}));
                if own["answerType"] == "select-one" && dice.one_in(2) {
                    rules.push(rule(json!({"equals": "added"}), target));
                }
            }
            Self::RemoveOption => drop(options.pop()),
            Self::Key => question["outputKey"] = "otherKey".into(),
            Self::AnswerType => {
                question["answerType"] = match own["answerType"].as_str().unwrap() {
                    "select-one" => "select-many",
                    "select-many" => "select-one",
                    "number" => "percentage",
                    _ => "number",
                }
                .into();
            }
            _ => unreachable!("{self:?} is not within one question"),
        }
        question["routing"]["rules"] = rules.into();
        if !options.is_empty() {
            question["options"] = options.into();
        }
    }
}

fn goto(question: &Value) -> Value {
    json!({"nextQuestionId": question["questionId"]})
}

fn rule(when: Value, target: &Value) -> Value {
    let mut rule = target.clone();
    rule["when"] = when;
    rule
}

/// The JSON of a gate.
fn input(question: &Value) -> Option<Value> {
    serde_json::from_str(question["for-ai"][0]["input"].as_str()?).ok()
}

fn gate(step: &Value, source: &Value, dice: &mut Dice) -> Value {
    let (step, question) = (&step["questionnaireId"], &source["questionId"]);
    let only_if = json!({"stepId": step, "questionId": question, "anyOf": [test(source, dice)]});
    json!({"onlyIf": only_if}).to_string().into()
}

/// A condition that suits the question.
fn test(question: &Value, dice: &mut Dice) -> Value {
    let options = question["options"].as_array().map_or(1, Vec::len);
    let value = &question["options"][dice.below(options)]["value"];
    let bound = ["greaterThan", "atLeast", "lessThan", "atMost"][dice.below(4)];
    match question["answerType"].as_str().unwrap() {
        "select-one" => json!({"equals": value}),
        "select-many" => json!({"includes": [value]}),
        "number" | "percentage" => json!({bound: dice.below(4)}),
        "date" => json!({bound: "0100-01-01"}),
        _ => json!({"equals": format!("v {}", dice.below(3))}),
    }
}

/// A condition that is nearly the same.
fn other_comparison(when: &Value) -> Value {
    let swaps = [
        ("greaterThan", "atLeast"),
        ("atLeast", "greaterThan"),
        ("lessThan", "atMost"),
        ("atMost", "lessThan"),
        ("\"v0\"", "\"v1\""),
        ("\"v1\"", "\"v0\""),
        ("\"a\"", "\"b\""),
        ("\"b\"", "\"c\""),
        ("\"yes\"", "\"no\""),
        ("\"no\"", "\"yes\""),
    ];
    let text = when.to_string();
    let swap = swaps.iter().find(|(from, _)| text.contains(from));
    swap.map_or(when.clone(), |(from, to)| text.replace(from, to).parse().unwrap())
}

fn swap(value: Option<&mut Value>, one: &Value, another: &Value) {
    match value {
        Some(value) if value == one => *value = another.clone(),
        Some(value) if value == another => *value = one.clone(),
        _ => {}
    }
}

fn swap_targets(step: &mut Value, one: &Value, another: &Value) {
    swap(step.get_mut("entryQuestionId"), one, another);
    for question in step["questions"].as_array_mut().unwrap() {
        swap(question.pointer_mut("/routing/default/nextQuestionId"), one, another);
        let id = question["questionId"].clone();
        let rules = question.pointer_mut("/routing/rules").and_then(Value::as_array_mut);
        // A question keeps its bounds.
        for rule in rules.into_iter().flatten().filter(|rule| rule["nextQuestionId"] != id) {
            swap(rule.get_mut("nextQuestionId"), one, another);
        }
    }
}

/// Gates follow.
fn swap_step_ids(files: &mut Files, one: &Value, another: &Value) {
    for entry in files.manifest["steps"].as_array_mut().unwrap() {
        swap(entry.get_mut("id"), one, another);
    }
    for step in files.steps.values_mut() {
        swap(step.get_mut("questionnaireId"), one, another);
        for question in step["questions"].as_array_mut().unwrap() {
            if let Some(mut input) = input(question) {
                swap(input.pointer_mut("/onlyIf/stepId"), one, another);
                question["for-ai"][0]["input"] = input.to_string().into();
            }
        }
    }
}
