use crate::{Condition, Id, Question};

/// The condition of an `only_if`: a step runs only after a certain answer in an earlier step.
///
/// The standard has no routing between steps, so the condition is written as the step's first
/// question: a yes/no question whose "no" completes the step.
#[derive(Debug, Clone)]
pub struct Gate {
    pub(crate) step: Id,
    pub(crate) question: Id,
    pub(crate) any_of: Vec<Condition>,
    /// The condition in words, as last generated. Texts made from it follow a change; others stay.
    pub(crate) wording: Option<String>,
    /// A workflow has resolved the reference.
    pub(crate) is_bound: bool,
}

impl Gate {
    /// The earlier step.
    pub fn step(&self) -> &Id {
        &self.step
    }

    /// The question of that step whose answer is tested.
    pub fn question(&self) -> &Id {
        &self.question
    }

    /// The answer must meet at least one of these. A question that was not asked meets none.
    pub fn conditions(&self) -> &[Condition] {
        &self.any_of
    }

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
