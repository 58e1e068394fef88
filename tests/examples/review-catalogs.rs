//! Writes the catalogs whose pages `.ci/pages` opens, into the folder given.

use cuddler::prelude::*;
use cuddler_tests::awkward;
use cuddler_tests::example::GuestSpeakers;
use cuddler_tests::purchasing::Purchasing;

fn main() -> Result<(), cuddler::Error> {
    let out = std::env::args_os().nth(1).expect("a folder to write to");
    for catalog in [GuestSpeakers::catalog(), Purchasing::catalog(), awkward::catalog()] {
        catalog.emit(&out)?;
    }
    Ok(())
}
