//! From a questionnaire that fits our schema to a step.
//!
//! Questionnaires are nearly all of a catalog, so they do not go through the wire types, which would
//! copy and check each value again. Whatever is missed here shows when `load` writes the step back.

use cuddler_rules::json::Node;

use crate::model::Target;
use crate::wire::prompts;
use crate::{
    AnswerType, Comparison, Condition, Error, Guidance, Id, Message, Next, Operand, Origin,
    Question, Role, Route, SelectOption, Step,
};

/// Fills in all that the file says of the step, apart from its id.
pub(super) fn read(file: Node<'_>, step: &mut Step) -> Result<(), Error> {
    step.title = text(file, "title");
    step.summary = file.text("summary").map(String::from);
    step.instructions = file.text("instructions").map(String::from);
    step.writes_format = file.get("format").is_some();
    let questions = file.list("questions");
    step.questions.reserve_exact(questions.clone().count());
    for node in questions {
        step.questions.push(question(node, &step.origin)?);
    }
    let entry = file.text("entryQuestionId").filter(|id| id != step.entry().as_str());
    step.entry = entry.map(Id::new).transpose()?;
    Ok(())
}

#[inline(always)]
fn text(object: Node<'_>, key: &str) -> String {
    object.text(key).unwrap_or_default().into_owned()
}

fn question(node: Node<'_>, origin: &Origin) -> Result<Question, Error> {
    let type_name = node.text("answerType").unwrap_or_default();
    let answer_type = AnswerType::ALL.iter().copied().find(|each| each.as_str() == type_name);
    let mut question = Question::new(
        Id::new(text(node, "questionId"))?,
        text(node, "title"),
        answer_type.unwrap_or(AnswerType::ShortText),
        origin.clone(),
    );
    let output_key = node.text("outputKey").filter(|key| *key != question.output_key());
    question.output_key = output_key.map(String::from);
    for option in node.list("options") {
        let (value, label) = (text(option, "value"), text(option, "label"));
        question.options.push(SelectOption { value, label, origin: None });
    }

    if let Some(routing) = node.get("routing") {
        for rule in routing.list("rules") {
            question.routes.push(Route { condition: condition(rule)?, target: target(rule)? });
        }
        question.writes_empty_rules = question.routes.is_empty() && routing.get("rules").is_some();
        if let Some(default) = routing.get("default") {
            question.default = target(default)?;
        }
    }

    let conversations = node.list("conversation").map(conversation).collect();
    prompts::adopt(&mut question, conversations, node.list("for-ai").map(guidance).collect());
    Ok(question)
}

fn target(route: Node<'_>) -> Result<Target, Error> {
    Ok(match route.text("nextQuestionId") {
        Some(id) => Next::Goto(Id::new(id)?).into(),
        None => Next::Complete.into(),
    })
}

fn condition(rule: Node<'_>) -> Result<Condition, Error> {
    let (when, mut tests) = (rule.get("when"), Vec::new());
    for &comparison in Comparison::ALL {
        let Some(value) = when.and_then(|when| when.get(comparison.as_str())) else { continue };
        if comparison == Comparison::Includes {
            for each in value.elements() {
                tests.push((comparison, operand(each)?));
            }
        } else {
            tests.push((comparison, operand(value)?));
        }
    }
    Ok(Condition { tests })
}

fn operand(value: Node<'_>) -> Result<Operand, Error> {
    match value.as_str() {
        Some(text) => Ok(text.into_owned().into()),
        None => Operand::spelled(value.spelling()),
    }
}

fn conversation(record: Node<'_>) -> Vec<Message> {
    let mut messages = Vec::new();
    for message in record.list("messages") {
        let role = match message.text("role").as_deref() {
            Some("system") => Role::System,
            Some("user") => Role::User,
            _ => Role::Assistant,
        };
        messages.push(Message { role, content: text(message, "content") });
    }
    messages
}

fn guidance(entry: Node<'_>) -> Guidance {
    Guidance {
        instruction: text(entry, "instruction"),
        input: text(entry, "input"),
        output: text(entry, "output"),
    }
}
