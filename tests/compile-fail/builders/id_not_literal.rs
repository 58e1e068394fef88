use cuddler::prelude::*;

fn main() {
    let name = "lead-intake";
    let _ = id!(name);
}
