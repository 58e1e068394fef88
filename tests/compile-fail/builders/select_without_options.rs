use cuddler::prelude::*;

fn main() {
    let _ = Step::builder(id!("a")).ask(Question::select_one(id!("pick"), "Which?"));
}
