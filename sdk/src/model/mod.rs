//! The data of a catalog, and read access to it.

mod adjunct;
mod assignment;
mod catalog;
mod condition;
mod defaults;
mod gate;
pub(crate) mod measure;
mod prompt;
mod question;
mod route;
mod step;
mod workflow;

pub use adjunct::{Adjunct, AdjunctKind};
pub(crate) use assignment::Assignment;
pub use catalog::Catalog;
pub(crate) use condition::verb;
pub use condition::{Condition, Operand};
pub(crate) use defaults::default_output;
pub use gate::Gate;
pub use prompt::{Guidance, Message, Role};
pub use question::{Question, SelectOption};
pub(crate) use route::Target;
pub use route::{Next, Route};
pub use step::Step;
pub(crate) use workflow::Header;
pub use workflow::Workflow;
