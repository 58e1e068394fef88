use cuddler::prelude::*;

fn main() {
    let _ = Workflow::builder(id!("w")).step(Step::builder(id!("a")).title("A"));
}
