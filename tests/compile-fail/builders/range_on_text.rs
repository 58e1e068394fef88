use cuddler::prelude::*;

fn main() {
    let _ = Question::short_text(id!("a"), "A question?").range("a");
}
