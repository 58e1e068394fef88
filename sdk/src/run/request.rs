//! What a worker reads.

use serde_json::{Value, json};

use super::Session;
use super::exchange::Asking;
use crate::answers;
use crate::{Guidance, Message, Question, Role, SelectOption, Step};

const HOW_TO_ANSWER: &str = "Reply with the answer alone, as JSON that fits `schema`.";
const HOW_TO_DECLINE: &str =
    r#"If you cannot answer, reply {"cannotAnswer": "why"}. Do not guess."#;

pub(super) fn to_json(
    session: &Session<'_>,
    step: &Step,
    question: &Question,
    asking: Asking,
) -> Value {
    let option = |each: &SelectOption| json!({"value": each.value(), "label": each.label()});
    let turns = |turns: &Vec<Message>| json!({"messages": list(turns, message)});
    let guidance = |each: &Guidance| json!({"instruction": each.instruction(), "input": each.input(), "output": each.output()});
    let mut request = json!({
        "workflow": {"id": session.workflow().id(), "name": session.workflow().name()},
        "step": {
            "id": step.id(),
            "title": step.title(),
            "summary": step.summary(),
            "instructions": step.instructions(),
        },
        "question": {
            "questionId": question.id(),
            "title": question.title(),
            "answerType": question.answer_type().as_str(),
            "outputKey": question.output_key(),
            "options": list(question.options(), option),
        },
        "conversation": list(&question.conversations(), turns),
        "guidance": list(&question.guidance(), guidance),
        "answers": session.outputs(),
        "schema": answers::schema::bounded(question),
        "failedAttempts": session.exchange.failed_as_json(),
        "howToReply": {
            "answer": HOW_TO_ANSWER,
            "decline": HOW_TO_DECLINE,
            "ask": how_to_ask(asking),
            "asksLeft": if let Asking::Allowed { times } = asking { times } else { 0 },
        },
    });
    if let Some(cause) = session.why_asked_again() {
        request["askedAgain"] = cause.into();
    }
    if !session.transcript().is_empty() {
        request["transcript"] = list(session.transcript(), message);
    }
    request
}

fn how_to_ask(asking: Asking) -> &'static str {
    match asking {
        Asking::Allowed { .. } => {
            r#"If `transcript` does not hold the answer, reply {"ask": "your question to the user"}."#
        }
        Asking::NobodyListens => "You cannot ask the user: this is not a conversation.",
        Asking::UsedUp => "You cannot ask the user again: answer from `transcript`, or decline.",
    }
}

fn message(message: &Message) -> Value {
    let role = match message.role() {
        Role::System => "system",
        Role::Assistant => "assistant",
        Role::User => "user",
    };
    json!({"role": role, "content": message.content()})
}

fn list<T>(items: &[T], to_json: impl Fn(&T) -> Value) -> Value {
    items.iter().map(to_json).collect()
}
