use cuddler::prelude::*;

pub fn author(workflow: Workflow) {
    let _ = Catalog::builder(id!("a"))
        .name("N")
        .description("D")
        .workflow(workflow)
        .build();
}

fn main() {}
