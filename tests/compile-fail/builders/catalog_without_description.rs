use cuddler::prelude::*;

pub fn author(workflow: Workflow) {
    let _ = Catalog::builder(id!("a"))
        .name("N")
        .version(version!("1.0.0"))
        .workflow(workflow)
        .build();
}

fn main() {}
