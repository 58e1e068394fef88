//! What a worker reads, and what its output means.

use serde_json::{Value, json};

use super::Session;
use super::attempt::{Attempt, Outcome};
use crate::answers;
use crate::{AnswerType, Guidance, Message, Question, Role, SelectOption, Step};

pub(super) fn to_json(
    session: &Session<'_>,
    step: &Step,
    question: &Question,
    failed: &[Attempt],
) -> String {
    let message = |message: &Message| {
        let role = match message.role() {
            Role::System => "system",
            Role::Assistant => "assistant",
            Role::User => "user",
        };
        json!({"role": role, "content": message.content()})
    };
    let option = |each: &SelectOption| json!({"value": each.value(), "label": each.label()});
    let turns = |turns: &Vec<Message>| json!({"messages": list(turns, message)});
    let guidance = |each: &Guidance| json!({"instruction": each.instruction(), "input": each.input(), "output": each.output()});
    let attempt = |each: &Attempt| {
        let output = String::from_utf8_lossy(&each.output);
        json!({"outcome": each.outcome, "reason": each.reason, "output": output})
    };
    let request = json!({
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
        "failedAttempts": list(failed, attempt),
    });
    format!("{request}\n")
}

fn list<T>(items: &[T], to_json: impl Fn(&T) -> Value) -> Value {
    items.iter().map(to_json).collect()
}

/// The answer as JSON, or as bare text where that is a string; or `{"cannotAnswer": reason}`.
pub(super) fn read_output(question: &Question, output: &[u8]) -> Result<Value, (Outcome, String)> {
    let text =
        str::from_utf8(output).map_err(|_| (Outcome::Rejected, "it is not UTF-8".to_owned()))?;
    let text = text.trim_start_matches('\u{feff}').trim();
    if text.is_empty() {
        return Err((Outcome::NoOutput, "print the answer on stdout".into()));
    }
    let wants_string = !matches!(
        question.answer_type(),
        AnswerType::Number | AnswerType::Percentage | AnswerType::SelectMany
    );
    let value = match serde_json::from_str::<Value>(text) {
        Ok(Value::Object(members)) if members.contains_key("cannotAnswer") => {
            let reason = &members["cannotAnswer"];
            return Err((
                Outcome::Declined,
                reason.as_str().map_or_else(|| reason.to_string(), String::from),
            ));
        }
        // An option may be called `1`, and a name may be all digits.
        Ok(Value::Number(_) | Value::Bool(_)) if wants_string => text.into(),
        Ok(value) => value,
        Err(cause) if text.starts_with(['{', '[', '"']) || text.starts_with("```") => {
            return Err((Outcome::Rejected, format!("it is neither JSON nor plain text: {cause}")));
        }
        Err(_) => text.into(),
    };
    answers::value::check(question, &value)
        .map_err(|cause| (Outcome::Rejected, format!("it {cause}")))?;
    Ok(value)
}
