//! Tests through the public API, on sources of our own.

mod bpmn;
mod documents;
mod golden;
mod mutations;
mod packages;
mod sheets;
mod support;
mod tables;
mod uipath;
mod word;
mod writing;
mod xlsform;
