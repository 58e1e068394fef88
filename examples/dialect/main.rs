//! Takes a catalog of another shape through load, edit, emit and publish, and reads it back from
//! the feed. It writes to `out/`, or to the folder given.

pub mod dialect;

use std::path::{Path, PathBuf};

use cuddler::feed::Index;
use cuddler::prelude::*;

/// The folder of this example, with its `schemas` and `catalogs`.
pub const HERE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/dialect");

fn main() -> Result<(), cuddler::Error> {
    run(&std::env::args_os().nth(1).map_or("out".into(), PathBuf::from))
}

pub fn run(out: &Path) -> Result<(), cuddler::Error> {
    let theirs = dialect::dialect(Path::new(HERE).join("schemas"))?;
    let feed = Feed::at(out.join("dialect-feed")).dialect(&theirs).deny_warnings(true);

    let first = Catalog::load_in(Path::new(HERE).join("catalogs/support"), &theirs)?;
    println!("{}", feed.publish(&first)?);

    let mut draft = first.into_builder();
    let triage = draft.workflow_mut("triage")?;
    triage.edit(|workflow| workflow.version(version!("2.0.0")));
    let sort = triage.step_mut("sort")?;
    sort.question_mut("kind")?.rename_option("billing", "invoice");
    let manager = Question::short_text(id!("manager"), "Which manager was told?");
    sort.question_mut("share")?.edit(|share| share.when(50.0.., manager));
    let second = draft.version(version!("2.0.0")).build()?;
    println!("{}", second.emit_in(out.join("catalogs"), &theirs, EmitMode::Safe)?);
    println!("{}", feed.publish(&second)?);

    let latest = Index::open_in(out.join("dialect-feed"), &theirs)?.latest("support")?.load()?;
    assert_eq!(latest, second);
    Ok(())
}
