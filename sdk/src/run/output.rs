//! What a worker's output means.

use serde_json::{Map, Value};

use super::attempt::{Attempt, Outcome, Verdict};
use super::exchange::{Asking, MOST_ASKS, MOST_BYTES};
use super::spelling;
use crate::{AnswerType, Question, answers};

const ASK: &str = "ask";
const DECLINE: &str = "cannotAnswer";

/// What a worker's output is held against.
#[derive(Clone, Copy)]
pub(super) struct Expected<'a> {
    pub(super) question: &'a Question,
    pub(super) asking: Asking,
}

impl Expected<'_> {
    pub(super) fn attempt(self, output: String) -> Attempt {
        Attempt::new(self.judge(output.as_bytes()), output.into_bytes())
    }

    /// The answer as JSON, as bare text where that is a string, or under its output key; or
    /// `{"ask": question}`; or `{"cannotAnswer": reason}`.
    pub(super) fn judge(self, output: &[u8]) -> Verdict {
        if output.len() > MOST_BYTES {
            return rejected("it is past the limit of 1 MiB");
        }
        let Ok(text) = str::from_utf8(output) else { return rejected("it is not UTF-8") };
        let text = text.trim_start_matches('\u{feff}').trim();
        if text.is_empty() {
            return Verdict::fault(Outcome::NoOutput, "print the answer on stdout");
        }
        let wants_string = !matches!(
            self.question.answer_type(),
            AnswerType::Number | AnswerType::Percentage | AnswerType::SelectMany
        );
        match serde_json::from_str::<Value>(text) {
            Ok(Value::Object(members)) => self.judge_object(members),
            // An option may be called `1`, and a name may be all digits.
            Ok(Value::Number(_) | Value::Bool(_)) if wants_string => self.answer(text.into()),
            Ok(value) => self.answer(value),
            Err(cause) if text.starts_with(['{', '[', '"']) || text.starts_with("```") => {
                rejected(format!("it is neither JSON nor plain text: {cause}"))
            }
            Err(_) => self.answer(text.into()),
        }
    }

    fn judge_object(self, mut members: Map<String, Value>) -> Verdict {
        // A model that is held to a strict schema gives `null` for each key that it has no use for.
        if members.values().any(|value| !value.is_null()) {
            members.retain(|_, value| !value.is_null());
        }
        if let Some(reason) = members.get(DECLINE) {
            let reason = reason.as_str().map_or_else(|| reason.to_string(), String::from);
            return Verdict::fault(Outcome::Declined, reason);
        }
        let key = self.question.output_key();
        // An output key may itself be `ask`. In a conversation, that word is taken.
        let is_ask_taken = key != ASK || self.asking != Asking::NobodyListens;
        match (members.get(ASK).filter(|_| is_ask_taken), members.get(&*key)) {
            (Some(_), Some(_)) if key != ASK => rejected("it both answers and asks; do one"),
            (Some(ask), _) => self.ask(ask),
            (None, Some(value)) if members.len() == 1 => self.answer(value.clone()),
            (None, _) => self.answer(members.into()),
        }
    }

    fn ask(self, ask: &Value) -> Verdict {
        let Some(text) = ask.as_str().map(str::trim).filter(|text| !text.is_empty()) else {
            return rejected(format!("`{ASK}` is {ask}, but must be a question for the user"));
        };
        match self.asking {
            Asking::Allowed { .. } => Verdict::Ask(text.into()),
            Asking::NobodyListens => rejected(format!(
                "it asks the user, who takes part only in a conversation (`--converse`, or \
                 `Session::say`); answer, or reply {{\"{DECLINE}\": \"why\"}}"
            )),
            Asking::UsedUp => Verdict::fault(
                Outcome::AskedTooOften,
                format!("the limit is {MOST_ASKS} follow-up questions for one answer"),
            ),
        }
    }

    fn answer(self, value: Value) -> Verdict {
        if self.asking != Asking::NobodyListens
            && let Err(cause) = spelling::check_whole(self.question, &value)
        {
            return rejected(cause);
        }
        match answers::value::check(self.question, &value) {
            Ok(()) => Verdict::Answer(value),
            Err(cause) => rejected(format!("it {cause}")),
        }
    }
}

fn rejected(reason: impl Into<String>) -> Verdict {
    Verdict::fault(Outcome::Rejected, reason)
}
