use cuddler::prelude::*;

pub fn author(step: Step) {
    let _ = Workflow::builder(id!("a"))
        .name("N")
        .description("D")
        .step(step)
        .build();
}

fn main() {}
