use cuddler::prelude::*;

fn main() {
    let _ = Question::yes_no(id!("a"), "A?").when(true, Question::select_many(id!("b"), "Which?"));
}
