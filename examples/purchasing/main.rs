//! Writes the purchasing catalog to `out/`, or to the folder given, and reads one run back as a struct.
//!
//! To answer it yourself: `cuddler run out/catalogs/purchasing purchase`.

mod catalog;

use std::path::PathBuf;

use catalog::{Purchase, Purchasing};
use cuddler::prelude::*;

const RUN: &str = r#"{
  "request": {
    "needs": ["hardware"],
    "lines1Article": "Label printer",
    "lines1Quantity": 2,
    "lines1Again": "no",
    "knownSupplier": "yes",
    "hasNeededBy": "no"
  },
  "approve": {"total": 640, "decision": "rejected", "reason": "The warehouse has two spare."}
}"#;

fn main() -> Result<(), cuddler::Error> {
    let out = std::env::args_os().nth(1).map_or("out".into(), PathBuf::from);
    println!("{}", Purchasing::catalog().emit(out.join("catalogs"))?);

    let purchase = Purchase::from_outputs(RUN)?;
    for line in &purchase.request.lines {
        println!("{} × {}", line.quantity, line.article);
    }
    match purchase.order {
        Some(order) => println!("ordered as {}", order.number),
        None => println!("not ordered: {:?}", purchase.approve.decision),
    }
    Ok(())
}
