//! The texts that we write for the author. They are emitted bytes, so they never change.

use std::borrow::Cow;

use cuddler_rules::known::KnownType;

use crate::{AnswerType, Condition, Gate, Guidance, Message, Question, Role};

/// # Its prompts
impl Question {
    /// The question's conversations as they are written: the ones that were set, or else the
    /// default.
    pub fn conversations(&self) -> Cow<'_, [Vec<Message>]> {
        match self.conversations.as_slice() {
            [] => vec![vec![Message::default_for(self)]].into(),
            own => own.into(),
        }
    }

    /// The question's `for-ai` entries as they are written.
    pub fn guidance(&self) -> Cow<'_, [Guidance]> {
        let has_default = self.for_ai.is_some() || self.guidance.is_empty();
        if !has_default && self.hints.is_empty() {
            return self.guidance.as_slice().into();
        }
        let mut entries = Vec::new();
        if has_default {
            entries.push(Guidance::default_for(self));
        }
        entries.extend_from_slice(&self.guidance);
        for hint in &self.hints {
            let (instruction, output) = (format!("{HINT}{hint}"), entries[0].output.clone());
            entries.push(Guidance { instruction, input: String::new(), output });
        }
        entries.into()
    }

    /// The question's hints, each of which is one of the last `for-ai` entries.
    pub fn hints(&self) -> &[String] {
        &self.hints
    }
}

const HINT: &str = "Hint: ";

impl Message {
    pub(crate) fn default_for(question: &Question) -> Self {
        let mut content = question.title.clone();
        if let Some(words) = question.measure.words(question.answer_type) {
            let is_date = question.answer_type == AnswerType::Date;
            let year = if is_date { ", including the year" } else { "" };
            content.extend(["\n\nAnswer with ", &words, year, "."]);
            return Self { role: Role::Assistant, content };
        }
        content.push_str(match question.answer_type.known() {
            KnownType::SelectOne => "\n\nChoose one:",
            KnownType::SelectMany => "\n\nChoose all that apply:",
            KnownType::Number => "\n\nAnswer with a number.",
            KnownType::Percentage => "\n\nAnswer with a percentage from 0 to 100.",
            KnownType::Date => "\n\nAnswer with a date, including the year.",
            KnownType::ShortText | KnownType::LongText => "",
        });
        for option in &question.options {
            content.extend(["\n- ", &option.label]);
        }
        Self { role: Role::Assistant, content }
    }
}

impl Guidance {
    /// The hint that it was made from, if it follows `first` in the way that one does.
    #[cfg(feature = "check")]
    pub(crate) fn hint(&self, first: &Self) -> Option<&str> {
        let hint = self.instruction.strip_prefix(HINT)?;
        let is_blank = cuddler_rules::syntax::is_blank(hint);
        (self.input.is_empty() && self.output == first.output && !is_blank).then_some(hint)
    }

    pub(crate) fn default_for(question: &Question) -> Self {
        let instruction = [
            "Find the user's answer to \"",
            &question.title,
            "\" in the conversation. Use only what they said; if they have not answered, ask again \
             instead of guessing.",
        ];
        let output = question.for_ai.clone().unwrap_or_else(|| default_output(question));
        Self { instruction: instruction.concat(), input: String::new(), output }
    }
}

impl Gate {
    /// The condition in words, with titles and labels where the `source` is known.
    pub(crate) fn words(&self, source: Option<(&str, &Question)>) -> String {
        let (step, question) = match source {
            Some((step_title, question)) => (step_title, question.title()),
            None => (self.step.as_str(), self.question.as_str()),
        };
        let options = source.map_or(&[][..], |(_, question)| question.options());
        let labelled = |condition: &Condition| {
            let mut condition = condition.clone();
            for (_, operand) in &mut condition.tests {
                if let Some(option) = options.iter().find(|o| operand.as_str() == Some(o.value())) {
                    *operand = option.label().into();
                }
            }
            condition.to_string()
        };
        let tests: Vec<String> = self.any_of.iter().map(labelled).collect();
        format!("the answer to \"{question}\" in the step \"{step}\" {}", tests.join(" or "))
    }
}

pub(crate) fn default_output(question: &Question) -> String {
    if let Some(words) = question.measure.words(question.answer_type) {
        let form = match question.answer_type {
            AnswerType::Date => "the date as YYYY-MM-DD",
            AnswerType::Percentage => "a JSON number, without a percent sign",
            _ => "a JSON number, without a unit",
        };
        return format!("Return {form}. The question asks for {words}.");
    }
    let mut output = String::from(match question.answer_type.known() {
        KnownType::SelectOne => "Return the value of exactly one option:",
        KnownType::SelectMany => "Return a JSON array with the value of every option that applies:",
        KnownType::Number => "Return a JSON number, without a unit.",
        KnownType::Percentage => "Return a JSON number from 0 to 100, without a percent sign.",
        KnownType::Date => "Return the date as YYYY-MM-DD.",
        KnownType::LongText => "Return the whole answer as text, in the user's own words.",
        KnownType::ShortText => "Return the answer as one line of text.",
    });
    for (index, option) in question.options.iter().enumerate() {
        let end = if index + 1 == question.options.len() { ")." } else { ")," };
        output.extend([" \"", &option.value, "\" (", &option.label, end]);
    }
    output
}
