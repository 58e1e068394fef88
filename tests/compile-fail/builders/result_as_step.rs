use cuddler::prelude::*;

pub fn author(step: cuddler::builder::StepBuilder) {
    let _ = Workflow::builder(id!("w")).step(step.build());
}

fn main() {}
