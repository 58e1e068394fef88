//! Writes a derived catalog, its package and a feed to `out/`, or to the folder given.

mod catalog;

use std::path::PathBuf;

use catalog::GuestSpeakers;
use cuddler::prelude::*;

fn main() -> Result<(), cuddler::Error> {
    let out = std::env::args_os().nth(1).map_or("out".into(), PathBuf::from);
    let catalog = GuestSpeakers::catalog();
    println!("{}", catalog.emit(out.join("catalogs"))?);
    println!("{}", Feed::at(out.join("feed")).publish(&catalog)?);
    Ok(())
}
