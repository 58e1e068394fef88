use cuddler::prelude::*;

fn main() {
    let _ = Catalog::builder(id!("a"))
        .name("N")
        .description("D")
        .version(version!("1.0.0"))
        .build();
}
