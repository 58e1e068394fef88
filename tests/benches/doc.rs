//! Times what `cuddler doc` does for 1,000 steps: load, render and write.

use std::time::Instant;

use cuddler::doc::{Format, Site};
use cuddler::prelude::*;
use cuddler_tests::files::scratch;
use cuddler_tests::sample;

/// No two steps are alike, as the digits of a step's number set the lengths of its texts.
/// One question in every `period` can end the step early.
fn all_different(period: usize) -> Catalog {
    let step = |n: usize| {
        let question = |q: usize| {
            let title = "Is this part in order? ".repeat(1 + (n >> q & 1));
            let label = |digit: u32| "x".repeat(1 + n / 10_usize.pow(digit) % 10);
            let question = Question::select_one(sample::id(format!("q{q}")), title.trim())
                .options([("go", label(if q < 5 { 0 } else { 1 })), ("stop", label(2))]);
            if q % period == 1 % period && q < 9 {
                question.when("stop", Next::Complete)
            } else {
                question
            }
        };
        (0..10).fold(sample::empty_step(&format!("step-{n}")), |step, q| step.ask(question(q)))
    };
    let workflow =
        |w: usize| sample::workflow(&format!("flow-{w}"), (w * 100..w * 100 + 100).map(step));
    sample::catalog((0..10).map(workflow)).build().unwrap()
}

fn main() {
    let catalogs = [
        ("one shape, 5 questions", sample::large("big", 10, 100, "")),
        ("all different, 10 questions, 2 branching", all_different(4)),
        ("all different, 10 questions, 9 branching", all_different(1)),
    ];
    for (name, catalog) in catalogs {
        let out = scratch();
        let folder = catalog.emit(&out).unwrap().folder().to_owned();
        for format in [Format::Html, Format::Markdown] {
            let mut times: [_; 5] = std::array::from_fn(|run| {
                let (start, site) = (Instant::now(), out.path().join(format!("{format:?}-{run}")));
                Site::from_path(&folder, format).unwrap().emit(site).unwrap();
                start.elapsed()
            });
            times.sort();
            println!("1,000 steps ({name}) as {format:?}: {:.2?}", times[2]);
        }
    }
}
