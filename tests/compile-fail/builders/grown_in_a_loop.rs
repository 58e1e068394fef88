use cuddler::prelude::*;

fn main() {
    let mut step = Step::builder(id!("intake")).title("Intake");
    for name in ["a", "b"] {
        step = step.ask(Question::short_text(Id::slug(name), "A question?"));
    }
}
