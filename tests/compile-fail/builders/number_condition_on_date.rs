use cuddler::prelude::*;

fn main() {
    let _ = Question::date(id!("d"), "When?").when(2026, Next::Complete);
}
