//! Migrates legacy SOPs to Cuddler Process catalogs, and catalogs to Rust.
//!
//! An [`Importer`] reads documents, spreadsheets, forms and process models into a draft that a
//! script can change, with a [`Report`](report::Report) that accounts for every item of the source.
//! Nothing is guessed: what cannot be decided becomes an `<UNRESOLVED: …>` marker, which `check`
//! warns of and `publish` refuses.
//!
//! ```no_run
//! let import = cuddler_migrate::Importer::new().import(["sops"])?;
//! println!("{}", import.report());
//! import.into_draft()?.build()?.emit("catalogs")?;
//! # Ok::<(), cuddler::Error>(())
//! ```
//!
//! [`Outline`](outline::Outline) and [`Table`](table::Table) read a document and a spreadsheet for a
//! script that knows a house style, and
//! [`Project`](project::Project) writes a catalog as a Cargo project.

mod bpmn;
mod capture;
mod document;
mod flow;
mod formats;
mod ids;
mod import;
mod ledger;
mod markdown_text;
mod mermaid;
pub mod outline;
mod pattern;
mod procedure;
pub mod project;
mod refusal;
pub mod report;
mod rust;
mod show_if;
mod source;
pub mod table;
mod uipath;
mod word_list;
mod workbook;
mod xlsform;

pub use formats::SourceKind;
pub use import::{Import, Importer};
