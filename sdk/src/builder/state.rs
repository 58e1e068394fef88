//! Whether a builder has a required part. You rarely need to name these.

use super::sealed::Sealed;

/// The part has been given.
#[derive(Debug, Clone, Copy)]
pub enum Set {}

/// The part is still missing.
pub type Unset = Unset_so_call_dynamic_before_a_loop;

/// A builder that grows in a loop is a type mismatch, and only a type's name can add to that error.
#[doc(hidden)]
#[allow(non_camel_case_types)]
#[derive(Debug, Clone, Copy)]
pub enum Unset_so_call_dynamic_before_a_loop {}

impl Sealed for Set {}

macro_rules! required_parts {
    ($($name:ident: $part:literal, $message:literal, $label:literal;)*) => {$(
        #[doc = concat!("A builder has its ", $part, ".")]
        #[diagnostic::on_unimplemented(message = $message, label = $label)]
        pub trait $name: Sealed {}

        #[diagnostic::do_not_recommend]
        impl $name for Set {}
    )*};
}

required_parts! {
    HasOptions: "options", "this select question has no options", "add `.option(value, label)`";
    HasTitle: "title", "this step has no title", "add `.title(…)` first";
    HasQuestions: "questions", "this step has no questions", "add `.ask(…)` first";
    HasWorkflowName: "name", "this workflow has no name", "add `.name(…)` first";
    HasWorkflowDescription: "description", "this workflow has no description", "add `.description(…)` first";
    HasWorkflowVersion: "version", "this workflow has no version", "add `.version(version!(\"1.0.0\"))` first";
    HasSteps: "steps", "this workflow has no steps", "add `.step(…)` first";
    HasCatalogName: "name", "this catalog has no name", "add `.name(…)` first";
    HasCatalogDescription: "description", "this catalog has no description", "add `.description(…)` first";
    HasCatalogVersion: "version", "this catalog has no version", "add `.version(version!(\"1.0.0\"))` first";
    HasWorkflows: "workflows", "this catalog has no workflows", "add `.workflow(…)` first";
}
