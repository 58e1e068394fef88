use cuddler::prelude::*;

fn main() {
    let _ = Question::date(id!("a"), "A question?").unit("kg");
}
