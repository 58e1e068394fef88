use cuddler::prelude::*;

fn build(steps: Vec<Step>) {
    let mut workflow = Workflow::builder(id!("a")).name("A").description("B").version(version!("1.0.0"));
    for step in steps {
        workflow = workflow.step(step);
    }
}

fn main() {
    build(Vec::new());
}
