//! What a catalog means, in words for those who review it.
//!
//! None of these words is emitted, so they are free to improve. Those in a catalog's own files
//! belong to `model`. Users' text is left as it is: whoever shows it makes it harmless.

mod conditions;
mod phrase;
mod prompts;
mod reach;
mod routes;

pub(crate) use conditions::{StepConditions, of_questions, of_steps, of_steps_in_both};
pub(crate) use phrase::{Piece, phrase, quoted};
pub(crate) use prompts::{Prompt, own_guidance, own_messages, speaker};
pub(crate) use reach::{Formula, Test, TestedBy, always, is_always};
pub(crate) use routes::{Range, Way, ways_out};
