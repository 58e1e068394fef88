//! Finds the lists of options that become enums, each once.

use std::collections::HashMap;

use cuddler::{Id, Question, Step};

use super::defaults::{self, bare};
use super::names::{Names, word_for};
use super::plan::{ChoiceItem, StepItem, options};
use super::text;

/// The lists that a derived step needs, or that several questions have.
pub(super) fn collect(steps: &[StepItem]) -> Vec<ChoiceItem> {
    let mut positions = HashMap::new();
    let mut uses: Vec<Vec<(&StepItem, &Question)>> = Vec::new();
    for item in steps {
        for question in item
            .source
            .step
            .questions()
            .iter()
            .filter(|each| each.answer_type().has_options() && !defaults::is_yes_no(each))
        {
            let position = *positions.entry(options(question)).or_insert(uses.len());
            uses.resize_with(uses.len().max(position + 1), Vec::new);
            uses[position].push((item, question));
        }
    }
    let item = |uses: Vec<(&StepItem, &Question)>| {
        let (first_step, first) = uses[0];
        let options = options(first);
        let is_needed =
            uses.iter().any(|(step, _)| step.is_derived) || (uses.len() > 1 && can_be_enum(first));
        let home = uses.iter().fold(first_step.home, |home, (step, _)| home.and(step.home));
        // A list that many questions share is better known by its options than by any one of them.
        let is_general =
            uses.iter().any(|(_, question)| question.output_key() != first.output_key());
        let by_options = Id::slug(
            options
                .iter()
                .take(2)
                .map(|option| word_for(option).to_string())
                .collect::<Vec<_>>()
                .join(" or "),
        );
        let hint = if is_general && by_options.as_str().len() <= 30 {
            by_options
        } else {
            first.id().clone()
        };
        let mut names = Names::default();
        let variants =
            options.iter().map(|option| names.upper(&word_for(option), "Option")).collect();
        is_needed.then_some(ChoiceItem { options, home, hint, name: String::new(), variants })
    };
    uses.into_iter().filter_map(item).collect()
}

fn can_be_enum(question: &Question) -> bool {
    let alone =
        Step::builder(cuddler::id!("step")).title("Step").ask(bare(question).title("Question"));
    alone.build().is_ok()
        && !question.options().iter().any(|option| text::is_verbatim(option.label()))
}
