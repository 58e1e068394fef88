//! Migrates legacy SOPs to Cuddler Process catalogs, and catalogs to Rust.
//!
//! An [`Importer`] reads documents, spreadsheets, forms and process models into a draft that a
//! script can change, with a [`Report`](report::Report) that accounts for every item of the source.
//! Nothing is guessed: what cannot be decided becomes an `<UNRESOLVED: …>` marker, which `check`
//! warns of and `publish` refuses.
//!
//! ```
//! # let out = tempfile::tempdir()?;
//! let sop = "\
//! 1. Inspect the parcel. If it is undamaged, go to step 3.
//! 2. Photograph the damage.
//! 3. Sign for the parcel.";
//! let import = cuddler_migrate::Importer::new().import_bytes([("receiving.md", sop)])?;
//! println!("{}", import.report());
//! let catalog = import.into_draft()?.build()?;
//!
//! // The jump has become a question in step 1, and a gate that can skip step 2.
//! let photograph = &catalog.workflows()[0].steps()[1];
//! assert_eq!(photograph.questions()[0].gate().unwrap().step(), "inspect-the-parcel");
//! catalog.emit(&out)?;
//! # Ok::<(), cuddler::Error>(())
//! ```
//!
//! # Where to look
//!
//! | To | See |
//! |---|---|
//! | import files, folders or bytes | [`Importer`]; [`SourceKind`] lists the formats |
//! | learn what became of each item | [`report`] |
//! | settle the markers of a draft | [`CatalogBuilder::markers`](cuddler::builder::CatalogBuilder::markers) |
//! | follow a house style, or add a format | [`outline`] |
//! | read a spreadsheet's rows | [`table`] |
//! | write a catalog as a Cargo project | [`project`] |
//!
//! # Features
//!
//! `html` reads web pages, and `pdf` reads PDF files. Both are on by default. Without one, such a
//! file is refused by name.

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
