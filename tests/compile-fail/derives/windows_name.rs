use cuddler::prelude::*;

/// Con
#[derive(Step)]
struct Con {
    /// A question?
    notes: String,
}

fn main() {}
