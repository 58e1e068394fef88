//! A list of options as an enum.

use super::module::Module;
use super::names;
use super::plan::ChoiceItem;
use super::text::{self, literal};

/// `Enum::Variant` for a value.
pub(super) fn variant(choice: &ChoiceItem, value: &str, module: &mut Module<'_>) -> Option<String> {
    let index = choice.options.iter().position(|option| option.0 == value)?;
    Some(format!("{}::{}", module.refer(&choice.name, choice.home), choice.variants[index]))
}

pub(super) fn write(choice: &ChoiceItem, module: &mut Module<'_>) {
    let mut code = format!(
        "/// A list of options: `{}`.\n#[derive(Choice, Debug, Clone, Copy, PartialEq, Eq)]\npub enum {} {{\n",
        choice.hint, choice.name
    );
    for ((value, label), variant) in choice.options.iter().zip(&choice.variants) {
        let mut settings = Vec::from_iter(
            (!names::implies(variant, value)).then(|| format!("value = {}", literal(value))),
        );
        if text::fits_paragraph(label) {
            code += &text::docs(label, "    ");
        } else {
            code += "    /// The option with the label below.\n";
            settings.push(format!("label = {}", literal(label)));
        }
        code += &format!("{}    {variant},\n", text::settings(&settings, "    "));
    }
    module.add(code + "}\n");
}
