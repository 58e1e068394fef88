use cuddler::prelude::*;

#[derive(Choice)]
enum Service {
    Support,
    #[cuddler(value = "support")]
    Help,
}

fn main() {}
