use cuddler::prelude::*;

fn main() {
    let _ = Step::builder(id!("a")).ask(Question::short_text(id!("name"), "Name?")).build();
}
