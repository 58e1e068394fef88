//! A list of options as an enum.

use std::collections::HashSet;

use super::module::Module;
use super::names::{self, word_for};
use super::plan::ChoiceItem;
use super::text::{self, literal};

/// `Enum::Variant` for a value.
pub(super) fn variant(choice: &ChoiceItem, value: &str, module: &mut Module<'_>) -> Option<String> {
    let index = choice.options.iter().position(|option| option.0 == value)?;
    Some(format!("{}::{}", module.refer(&choice.name, choice.home), choice.variants[index]))
}

/// Whether Clippy would find the variants' names repetitive. They are the source's, so they stay.
fn is_repetitive(choice: &ChoiceItem) -> bool {
    let starts = |name: &String| {
        name.match_indices(char::is_uppercase).map(|(at, _)| at).collect::<Vec<_>>()
    };
    let first_words: HashSet<&str> = choice
        .variants
        .iter()
        .map(|name| &name[..starts(name).get(1).copied().unwrap_or(name.len())])
        .collect();
    let last_words: HashSet<&str> =
        choice.variants.iter().map(|name| &name[starts(name).pop().unwrap_or(0)..]).collect();
    let echoes_enum = choice
        .variants
        .iter()
        .any(|name| name.starts_with(&choice.name) || name.ends_with(&choice.name));
    choice.variants.len() >= 3 && (first_words.len() == 1 || last_words.len() == 1 || echoes_enum)
}

pub(super) fn write(choice: &ChoiceItem, module: &mut Module<'_>) {
    let allow = if is_repetitive(choice) { "#[allow(clippy::enum_variant_names)]\n" } else { "" };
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
