use cuddler::prelude::*;

pub fn author(step: Step) {
    let _ = Workflow::builder(id!("a"))
        .name("N")
        .version(version!("1.0.0"))
        .step(step)
        .build();
}

fn main() {}
