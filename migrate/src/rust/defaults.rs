//! What a question says beyond its defaults.

use cuddler::__meaning::Field;
use cuddler::builder::QuestionBuilder;
use cuddler::{AnswerType, Guidance, Message, Next, Question, Route, Text};

pub(super) struct Overrides {
    pub(super) output_key: Option<String>,
    pub(super) conversations: Vec<Vec<Message>>,
    pub(super) for_ai: Option<String>,
    pub(super) guidance: Vec<Guidance>,
}

/// The question with only its id, title and options.
pub(super) fn bare(question: &Question) -> QuestionBuilder {
    let options =
        question.options().iter().map(|option| (option.value(), Text::verbatim(option.label())));
    Question::of_type(
        question.answer_type(),
        question.id().clone(),
        Text::verbatim(question.title()),
    )
    .options(options)
}

fn with_measure(question: &Question) -> Question {
    let mut usual = bare(question);
    if let Some(range) = question.range() {
        usual = usual.range(range.clone());
    }
    if let Some(unit) = question.unit() {
        usual = usual.unit(Text::verbatim(unit));
    }
    if question.is_whole() { usual.whole().into() } else { usual.into() }
}

/// Its routes, less those that its range stands for.
pub(super) fn own_routes(question: &Question) -> &[Route] {
    &question.routes()[question.range().map_or(0, |range| range.comparisons().len())..]
}

impl Overrides {
    pub(super) fn of(question: &Question) -> Self {
        let usual = with_measure(question);
        let (mut guidance, usual_guidance) = (question.guidance().into_owned(), usual.guidance());
        guidance.truncate(guidance.len() - question.hints().len());
        let mut for_ai = None;
        if let ([only], [usual]) = (&guidance[..], &usual_guidance[..])
            && (only.instruction(), only.input()) == (usual.instruction(), usual.input())
        {
            for_ai = (only.output() != usual.output()).then(|| only.output().into());
            guidance.clear();
        }
        let conversations =
            Some(question.conversations()).filter(|own| *own != usual.conversations());
        Self {
            output_key: Some(question.output_key())
                .filter(|key| *key != usual.output_key())
                .map(Into::into),
            conversations: conversations.unwrap_or_default().into_owned(),
            for_ai,
            guidance,
        }
    }

    pub(super) fn texts(&self) -> impl Iterator<Item = &str> {
        let guidance =
            self.guidance.iter().flat_map(|each| [each.instruction(), each.input(), each.output()]);
        self.conversations
            .iter()
            .flatten()
            .map(Message::content)
            .chain(self.for_ai.as_deref())
            .chain(guidance)
    }
}

/// Whether the field at `index` goes on to the next by default, as it would with no route.
pub(super) fn falls_through(fields: &[Field], index: usize) -> bool {
    let next = fields.get(index + 1).map_or(Next::Complete, |next| Next::goto(next.question.id().clone()));
    *fields[index].question.default_route() == next
}

pub(super) fn is_yes_no(question: &Question) -> bool {
    let options = question.options().iter().map(|option| (option.value(), option.label()));
    question.answer_type() == AnswerType::SelectOne && options.eq([("yes", "Yes"), ("no", "No")])
}

/// `system`, `assistant` or `user`.
pub(super) fn role(message: &Message) -> String {
    format!("{:?}", message.role()).to_lowercase()
}
