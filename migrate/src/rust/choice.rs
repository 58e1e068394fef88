//! Lists of options as enums, each written once.

use std::collections::{HashMap, HashSet};

use cuddler::{Id, Question, Step};

use super::defaults::{self, bare};
use super::module::Module;
use super::names::{self, Names};
use super::plan::{Home, StepItem};
use super::text::{self, literal};

/// Values and labels.
pub(super) type OptionList = Vec<(String, String)>;

pub(super) struct ChoiceItem {
    pub(super) options: OptionList,
    pub(super) home: Home,
    /// What to name it after.
    pub(super) hint: Id,
    pub(super) name: String,
    variants: Vec<String>,
}

pub(super) fn options(question: &Question) -> OptionList {
    question.options().iter().map(|option| (option.value().into(), option.label().into())).collect()
}

/// The lists that a derived step needs, or that several questions have.
pub(super) fn collect(steps: &[StepItem]) -> Vec<ChoiceItem> {
    let mut positions = HashMap::new();
    let mut uses: Vec<Vec<(&StepItem, &Question)>> = Vec::new();
    for item in steps {
        for question in item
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

/// A value such as `1` says nothing, so then the label names the variant.
fn word_for((value, label): &(String, String)) -> Id {
    let slug = Id::slug(if value.starts_with(char::is_alphabetic) { value } else { label });
    Id::slug(slug.as_str().split('-').take(6).collect::<Vec<_>>().join("-"))
}

impl ChoiceItem {
    /// `Enum::Variant` for a value.
    pub(super) fn variant(&self, value: &str, module: &mut Module<'_>) -> Option<String> {
        let index = self.options.iter().position(|option| option.0 == value)?;
        Some(format!("{}::{}", module.refer(&self.name, self.home), self.variants[index]))
    }

    /// Whether Clippy would find the variants' names repetitive. They are the source's, so they stay.
    fn is_repetitive(&self) -> bool {
        let starts = |name: &String| {
            name.match_indices(char::is_uppercase).map(|(at, _)| at).collect::<Vec<_>>()
        };
        let first_words: HashSet<&str> = self
            .variants
            .iter()
            .map(|name| &name[..starts(name).get(1).copied().unwrap_or(name.len())])
            .collect();
        let last_words: HashSet<&str> =
            self.variants.iter().map(|name| &name[starts(name).pop().unwrap_or(0)..]).collect();
        let echoes_enum = self
            .variants
            .iter()
            .any(|name| name.starts_with(&self.name) || name.ends_with(&self.name));
        self.variants.len() >= 3 && (first_words.len() == 1 || last_words.len() == 1 || echoes_enum)
    }
}

pub(super) fn write(choice: &ChoiceItem, module: &mut Module<'_>) {
    let allow = if choice.is_repetitive() { "#[allow(clippy::enum_variant_names)]\n" } else { "" };
    let mut code =
        format!("#[derive(Choice)]\n{allow}{}enum {} {{\n", module.visibility(), choice.name);
    for (option @ (value, label), variant) in choice.options.iter().zip(&choice.variants) {
        let mut settings = Vec::from_iter(
            (!names::implies(variant, value)).then(|| format!("value = {}", literal(value))),
        );
        let word = word_for(option);
        let is_implied = names::implies(variant, word.as_str())
            && *label == names::capitalised(&word.as_str().replace('-', " "));
        if !is_implied && text::fits_paragraph(label) {
            code += &text::docs(label, "    ");
        } else if !is_implied {
            settings.push(format!("label = {}", literal(label)));
        }
        code += &format!("{}    {variant},\n", text::settings(&settings, "    "));
    }
    module.add(code + "}\n");
}
