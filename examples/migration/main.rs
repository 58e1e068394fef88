//! A migration script: imports a spreadsheet and a Markdown SOP, adjusts the draft, and emits it to
//! `out/catalogs/`, or under the folder given.

use std::path::{Path, PathBuf};

use cuddler::prelude::*;
use cuddler_migrate::Importer;

/// Get approval
///
/// Money leaves the company only after a second person has agreed.
#[derive(Step)]
struct Approval {
    /// Who approves it?
    approver: String,
    /// On what date?
    approved_on: Date,
}

fn main() -> Result<(), cuddler::Error> {
    let sops = Path::new(env!("CARGO_MANIFEST_DIR")).join("migration/sops");
    let import = Importer::new().id(id!("back-office")).import([sops])?;
    println!("{}", import.report());

    let mut draft = import.into_draft()?.description("How we handle money going out.");
    draft.rename_workflow("new-supplier", id!("suppliers"))?;
    draft
        .workflow_mut("suppliers")?
        .rename_step("create-the-supplier-in-the-ledger", id!("create"))?;
    for workflow in draft.workflows_mut() {
        workflow.insert_step(Position::First, Approval::step())?;
    }

    let out = std::env::args_os().nth(1).map_or("out".into(), PathBuf::from);
    println!("{}", draft.build()?.emit(out.join("catalogs"))?);
    Ok(())
}
