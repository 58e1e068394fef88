use cuddler::prelude::*;

#[derive(Choice)]
enum Service {
    Other(String),
}

fn main() {}
