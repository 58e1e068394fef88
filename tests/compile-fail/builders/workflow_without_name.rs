use cuddler::prelude::*;

pub fn author(step: Step) {
    let _ = Workflow::builder(id!("a"))
        .description("D")
        .version(version!("1.0.0"))
        .step(step)
        .build();
}

fn main() {}
