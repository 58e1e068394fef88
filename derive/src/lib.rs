//! The macros of the `cuddler` crate. Use them through that crate.
//!
//! Each derive reads its input into a model that keeps the author's tokens, proves what tokens
//! alone can prove, and expands to builder calls. What depends on types or on other items becomes
//! a `const` that `cargo check` evaluates. After an error it still expands, so that no follow-on
//! errors appear.

mod catalog;
mod choice;
mod condition;
mod container;
mod context;
mod docs;
mod literal;
mod pattern;
mod settings;
mod step;
mod text;
mod tokens;
mod workflow;
mod written_type;

use proc_macro::TokenStream;

/// Makes an enum the options of a select question.
///
/// A variant's value is its name in kebab-case. Its label is the first paragraph of its doc
/// comment, or else its name in sentence case. `#[cuddler(value = "…", label = "…")]` overrides
/// them.
#[proc_macro_derive(Choice, attributes(cuddler))]
pub fn derive_choice(input: TokenStream) -> TokenStream {
    context::run(input, "Choice", choice::expand, None)
}

/// Makes a struct a step, with a question for each field. The struct is also the type of the
/// step's answers.
///
/// The first paragraph of a doc comment is the title; on the struct, the rest is the summary.
///
/// | Field type | Answer |
/// |---|---|
/// | `String`, `LongText` | short or long text |
/// | `f64` or an integer, `Percentage`, `Date` | number, percentage, date |
/// | `bool`, or an enum with `Choice` | select-one |
/// | `Vec<E>` | select-many |
/// | a type that implements `cuddler::Answer` | as its base type |
/// | `Option<T>` | as `T`; required exactly when some path skips the question |
///
/// `#[route(pattern => target, …)]` on a field reads like `match`. A target is a field or
/// `complete`.
///
/// `#[cuddler(…)]` on the struct takes `id`, `title`, `summary`, `instructions`, `owner`, `due` and
/// `script`. On a field it takes:
///
/// | Setting | Means |
/// |---|---|
/// | `only_if(rented = true, not(…), any(…))` | ask it only if all of these hold |
/// | `optional = "Is there one?"` | ask this yes/no question first |
/// | `range = 1..=10`, `unit = "kg"` | ask again until it is in bounds, and say so |
/// | `hint = "…"` | something to know while answering |
/// | `flatten` | the field is a step, which is asked in place |
/// | `repeat(max = 3, again = "Another?")` | the field is a `Vec` of a step, asked in rounds |
/// | `id`, `title`, `output_key` | replace the defaults |
/// | `for_ai`, `conversation(assistant = …, user = …)`, `guidance(instruction = …, input = …, output = …)` | replace the default prompts |
#[proc_macro_derive(Step, attributes(cuddler, route))]
pub fn derive_step(input: TokenStream) -> TokenStream {
    context::run(input, "Step", step::expand, Some(step::stub))
}

/// Makes a struct a workflow whose fields are its steps, in order.
///
/// The first paragraph of its doc comment is the name, and the rest is the description.
/// `#[cuddler(…)]` must give a `version`, and may give `id`, `name` and `description`. On a field it
/// takes:
///
/// | Setting | Means |
/// |---|---|
/// | `only_if(report.rented = true)` | run the step only if this holds |
/// | `stop_if(review.approved = false)` | end the workflow after the step if this holds |
/// | `id`, `title` | those of this use of the step, so that one type can serve twice |
///
/// A step that may be skipped is an `Option`.
#[proc_macro_derive(Workflow, attributes(cuddler))]
pub fn derive_workflow(input: TokenStream) -> TokenStream {
    context::run(input, "Workflow", workflow::expand, None)
}

/// Makes a struct a catalog whose fields are its workflows.
///
/// The first paragraph of its doc comment is the name, and the rest is the description.
/// `#[cuddler(…)]` must give a `version`, and may give `id`, `name`, `description`,
/// `source_repository`, `exported_at`, `source_plugin`, `plugin_manifest`, `skill_manifest` and
/// `exec_workflow`.
#[proc_macro_derive(Catalog, attributes(cuddler))]
pub fn derive_catalog(input: TokenStream) -> TokenStream {
    context::run(input, "Catalog", catalog::expand, None)
}

/// Checks the literal of `id!`.
#[doc(hidden)]
#[proc_macro]
pub fn id_text(input: TokenStream) -> TokenStream {
    literal::id(input.into()).into()
}

/// Turns the literal of `version!` into three numbers.
#[doc(hidden)]
#[proc_macro]
pub fn version_numbers(input: TokenStream) -> TokenStream {
    literal::version(input.into()).into()
}

/// Turns the literal of `date!` into three numbers.
#[doc(hidden)]
#[proc_macro]
pub fn date_numbers(input: TokenStream) -> TokenStream {
    literal::date(input.into()).into()
}
