//! Tests through the public API, on sources of our own.

mod documents;
mod packages;
mod support;
mod tables;
mod word;
