use cuddler::prelude::*;

fn main() {
    let _ = version!("1.0");
}
