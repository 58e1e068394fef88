use cuddler::prelude::*;

fn main() {
    let _ = date!("2026-02-30");
}
