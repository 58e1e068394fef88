use cuddler::prelude::*;

fn main() {
    let _ = Question::short_text(id!("name"), "Name?").option("a", "A");
}
