use cuddler::prelude::*;

pub fn author(workflow: Workflow) {
    let _ = Catalog::builder(id!("a"))
        .description("D")
        .version(version!("1.0.0"))
        .workflow(workflow)
        .build();
}

fn main() {}
