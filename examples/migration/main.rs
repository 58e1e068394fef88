//! A migration script for a house style that the rules do not know. It emits to `out/catalogs/`, or
//! under the folder given.
//!
//! A work instruction is a line `code|title`, and then a line `number|role|action` for each step.

use std::error::Error;
use std::path::{Path, PathBuf};

use cuddler::prelude::*;
use cuddler_migrate::Importer;
use cuddler_migrate::outline::{Block, Outline};
use cuddler_migrate::report::Place;

fn work_instruction(bytes: &[u8]) -> Result<Outline, Box<dyn Error + Send + Sync>> {
    let mut outline = Outline::default();
    for (line, text) in (1..).zip(str::from_utf8(bytes)?.lines()) {
        let place = Place::line(line);
        match text.split('|').collect::<Vec<_>>()[..] {
            [code, title] => outline.title = Some(format!("{title} ({code})")),
            [number, role, action] => outline.blocks.extend([
                Block::paragraph(place.clone(), format!("Step {number}: {action}")),
                Block::paragraph(place, format!("Owner: {role}")),
            ]),
            _ => return Err(format!("line {line} is not `number|role|action`").into()),
        }
    }
    outline.choose_steps(|block| block.text().is_some_and(|text| text.plain().starts_with("Step")));
    Ok(outline)
}

fn main() -> Result<(), Box<dyn Error>> {
    let sops = Path::new(env!("CARGO_MANIFEST_DIR")).join("migration/house-style");
    let importer = Importer::new().id(id!("warehouse")).reader("wi", work_instruction);
    let mut draft = importer.import([sops])?.into_draft()?;

    // The source does not say what follows a refusal, but the house rule is to stop.
    for marker in draft.markers() {
        println!("settling {marker}");
        let (Some(workflow), Some(step)) = (marker.workflow(), marker.step()) else { continue };
        let step = draft.workflow_mut(workflow)?.step_mut(step)?;
        step.edit(|step| step.stop_if(id!("buyers-approval"), "not-approved"));
        draft.settle(&marker, "Without approval, the goods go back.")?;
    }

    let out = std::env::args_os().nth(1).map_or("out".into(), PathBuf::from);
    println!("{}", draft.build()?.emit(out.join("catalogs"))?);
    Ok(())
}
