use cuddler::prelude::*;

fn main() {
    let _ = Step::builder(id!("a")).title("A").build();
}
