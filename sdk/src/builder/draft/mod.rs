//! Reading and changing what a builder already holds. An id that names nothing is an error.

mod catalog;
mod options;
mod question;
mod step;
mod workflow;
