use cuddler::prelude::*;

fn main() {
    let _ = Question::number(id!("n"), "How many?").when("many", Next::Complete);
}
