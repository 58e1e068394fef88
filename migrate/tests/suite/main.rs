//! Tests through the public API, on sources of our own.

mod again;
mod bpmn;
mod choosing;
mod documents;
mod evidence;
mod flow;
mod golden;
#[cfg(feature = "html")]
mod html;
mod markdown;
mod mermaid;
mod mutations;
mod origin;
mod packages;
#[cfg(feature = "pdf")]
mod pdf;
mod questions;
mod scripts;
mod sheets;
mod support;
mod tables;
mod uipath;
mod unread;
mod word;
mod writing;
mod xlsform;
