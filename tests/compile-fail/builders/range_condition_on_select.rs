use cuddler::prelude::*;

fn main() {
    let _ = Question::yes_no(id!("a"), "A?").when(50.0.., Next::Complete);
}
