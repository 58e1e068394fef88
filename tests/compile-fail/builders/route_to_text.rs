use cuddler::prelude::*;

fn main() {
    let _ = Question::yes_no(id!("a"), "A?").when(true, "notes");
}
