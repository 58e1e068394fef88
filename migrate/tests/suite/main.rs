//! Tests through the public API, on sources of our own.

mod bpmn;
mod documents;
mod packages;
mod support;
mod tables;
mod uipath;
mod word;
mod xlsform;
