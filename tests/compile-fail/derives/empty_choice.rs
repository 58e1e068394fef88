use cuddler::prelude::*;

#[derive(Choice)]
enum Service {}

fn main() {}
