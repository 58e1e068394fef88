//! Conditions on earlier answers, as attributes and as builder calls.

use cuddler::__meaning::{Logic, Test};

use super::module::Module;
use super::plan::Read;
use super::{builder, derived};

/// What goes in the parentheses of `only_if` or `stop_if`. `name` spells each answer that is read.
pub(super) fn attribute<'a>(
    conditions: &[Logic<Test>],
    module: &mut Module<'a>,
    name: &impl Fn(&Test, &mut Module<'a>) -> Option<(String, Read<'a>)>,
) -> String {
    let mut parts = Vec::new();
    for condition in conditions {
        parts.push(match condition {
            Logic::All(inner) => format!("all({})", attribute(inner, module, name)),
            Logic::Any(inner) => format!("any({})", attribute(inner, module, name)),
            Logic::Test { test, holds } => {
                let Some((name, read)) = name(test, module) else { continue };
                let patterns = test.any_of.iter().map(|each| derived::pattern(read.question, each, module));
                let test = format!("{name} = {}", Vec::from_iter(patterns).join(" | "));
                if *holds { test } else { format!("not({test})") }
            }
        });
    }
    parts.join(", ")
}

/// The two methods that take a condition.
pub(super) struct Methods {
    /// For one test, and whether it also takes the id of a step.
    pub(super) plain: &'static str,
    pub(super) names_step: bool,
    /// For a `When`.
    pub(super) general: &'static str,
}

pub(super) fn call<'a>(
    methods: &Methods,
    condition: &Logic<Test>,
    module: &mut Module<'_>,
    read: &impl Fn(&Test) -> Option<Read<'a>>,
) -> String {
    match condition {
        Logic::Test { test, holds: true } if test.step.is_some() == methods.names_step => {
            format!("{}({})", methods.plain, arguments(test, module, read))
        }
        _ => {
            module.import("cuddler::When");
            format!("{}({})", methods.general, when(condition, module, read))
        }
    }
}

fn when<'a>(condition: &Logic<Test>, module: &mut Module<'_>, read: &impl Fn(&Test) -> Option<Read<'a>>) -> String {
    let (function, parts) = match condition {
        Logic::All(parts) => ("all", parts),
        Logic::Any(parts) => ("any", parts),
        Logic::Test { test, holds } => {
            let not = if *holds { "" } else { "!" };
            let function = if test.step.is_some() { "answer_in" } else { "answer" };
            return format!("{not}When::{function}({})", arguments(test, module, read));
        }
    };
    let parts: Vec<String> = parts.iter().map(|part| when(part, module, read)).collect();
    format!("When::{function}([{}])", parts.join(", "))
}

fn arguments<'a>(test: &Test, module: &mut Module<'_>, read: &impl Fn(&Test) -> Option<Read<'a>>) -> String {
    let question = read(test).map(|read| read.question);
    let any_of = builder::any_of(question, &Vec::from_iter(&test.any_of), module);
    let step = test.step.as_ref().map(|id| format!("id!(\"{id}\"), ")).unwrap_or_default();
    format!("{step}id!(\"{}\"), {any_of}", test.question)
}
